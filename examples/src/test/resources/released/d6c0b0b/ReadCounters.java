package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;

/** Reads one port's counters: {@code ReadCounters [LID [PORT]]}. */
final class ReadCounters {
    void main(String[] args) {
        Arguments arguments = Arguments.of(args);
        try (Fabric fabric = arguments.openFabric()) {
            PerfCounters counters = fabric.perfCounters(arguments.number(0, 2), arguments.number(1, 1));
            IO.println("Sent " + counters.xmitBytes() + " bytes, received " + counters.rcvBytes());
            IO.println(
                    switch (counters.get(Counter.XMIT_WAIT)) {
                        case CounterValue.Exact ticks -> "Waited " + ticks + " ticks for credit";
                        case CounterValue.Saturated _ -> "PortXmitWait is stuck at its top";
                        case CounterValue.Unsupported _ -> "This device does not count PortXmitWait";
                    });
        }
    }
}
