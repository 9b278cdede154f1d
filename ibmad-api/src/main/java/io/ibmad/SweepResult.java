package io.ibmad;

import io.ibmad.address.LidPort;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PerfCounters;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What one run of a {@link CounterSweep} read: for every port, its counters or why they are missing. Immutable. */
public final class SweepResult {
    private final List<LidPort> ports;
    private final CounterTable table;

    SweepResult(List<LidPort> ports, CounterTable table) {
        this.ports = ports;
        this.table = table;
    }

    /** The ports that were asked for, in order. */
    public List<LidPort> ports() {
        return ports;
    }

    /** The outcome for the port at this index of {@link #ports}. */
    public Outcome<PerfCounters> get(int index) {
        return table.get(index);
    }

    /** Passes each port that was read, with its counters, in order. */
    public void forEach(BiConsumer<LidPort, PerfCounters> action) {
        for (int row = 0; row < ports.size(); row++) {
            if (table.get(row) instanceof Outcome.Success<PerfCounters>(PerfCounters counters)) {
                action.accept(ports.get(row), counters);
            }
        }
    }

    /** Each port that could not be read, with the reason, in order. */
    public Map<LidPort, IbmadException> failures() {
        Map<LidPort, IbmadException> failures = new LinkedHashMap<>();
        for (int row = 0; row < ports.size(); row++) {
            LidPort port = ports.get(row);
            table.failure(row).ifPresent(failure -> failures.put(port, failure));
        }
        return Collections.unmodifiableMap(failures);
    }

    @Override
    public String toString() {
        return "SweepResult[" + ports.size() + " ports, " + failures().size() + " failed]";
    }
}
