package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Topology;

/** Discovers the fabric, and reads the counters of every port that is up. */
final class SweepFabric {
    void main(String[] args) {
        try (Fabric fabric = Arguments.of(args).openFabric()) {
            Topology topology = fabric.discover();
            topology.gaps().forEach(IO::println);
            fabric.perfCounters(topology)
                    .forEach((port, outcome) -> IO.println(port + ": "
                            + switch (outcome) {
                                case Outcome.Success<PerfCounters>(PerfCounters counters) ->
                                    counters.xmitBytes() + " bytes sent";
                                case Outcome.Failure<PerfCounters>(IbmadException cause) -> cause.problem();
                            }));
        }
    }
}
