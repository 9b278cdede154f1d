package io.ibmad.cli.pma;

import io.ibmad.SweepResult;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.Json;
import io.ibmad.cli.support.Table;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import java.time.Instant;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Presents one sweep. */
final class SweepView {
    private SweepView() {}

    static Table table(SweepResult result) {
        Table table = new Table(
                "LID", "PORT", "XMIT_BYTES", "RCV_BYTES", "XMIT_PACKETS", "RCV_PACKETS", "XMIT_WAIT", "ERRORS ");
        for (int index = 0; index < result.ports().size(); index++) {
            LidPort port = result.ports().get(index);
            switch (result.get(index)) {
                case Outcome.Success<PerfCounters>(PerfCounters counters) ->
                    table.add(
                            port.lid(),
                            port.port(),
                            cell(counters.xmitBytes()),
                            cell(counters.rcvBytes()),
                            cell(counters.xmitPackets()),
                            cell(counters.rcvPackets()),
                            cell(counters.get(Counter.XMIT_WAIT)),
                            errors(counters));
                case Outcome.Failure<PerfCounters>(IbmadException cause) ->
                    table.add(port.lid(), port.port(), "?", "?", "?", "?", "?", "not read: " + cause.problem());
            }
        }
        return table;
    }

    static Map<String, @Nullable Object> json(Instant time, SweepResult result) {
        return Json.object(
                "time",
                time,
                "ports",
                IntStream.range(0, result.ports().size()).mapToObj(index -> json(result, index)));
    }

    private static Map<String, @Nullable Object> json(SweepResult result, int index) {
        LidPort port = result.ports().get(index);
        Map<String, @Nullable Object> row = Json.object("lid", port.lid(), "port", port.port());
        switch (result.get(index)) {
            case Outcome.Success<PerfCounters>(PerfCounters counters) -> {
                Map<String, @Nullable Object> values = Json.object();
                for (Counter counter : Counter.values()) {
                    values.put(counter.specName(), counters.get(counter));
                }
                row.putAll(Json.object(
                        "xmitBytes", counters.xmitBytes(), "rcvBytes", counters.rcvBytes(), "counters", values));
            }
            case Outcome.Failure<PerfCounters>(IbmadException cause) -> row.put("failure", cause);
        }
        return row;
    }

    private static String errors(PerfCounters counters) {
        StringJoiner errors = new StringJoiner(" ").setEmptyValue("none");
        for (Counter counter : Counter.values()) {
            if (counter.isError() && counters.get(counter).lowerBound().orElse(0) != 0) {
                errors.add(counter.specName() + "=" + counters.get(counter));
            }
        }
        return errors.toString();
    }

    private static String cell(CounterValue value) {
        return value instanceof CounterValue.Unsupported ? "-" : value.toString();
    }
}
