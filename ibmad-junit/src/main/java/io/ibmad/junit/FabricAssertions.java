package io.ibmad.junit;

import io.ibmad.health.HealthReport;
import io.ibmad.pma.PerfCounters;
import io.ibmad.testkit.MadLog;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.topology.Topology;
import org.assertj.core.api.Assertions;

/** Assertions about fabrics. It extends AssertJ's, so one static import of {@code assertThat} brings both kinds. */
public final class FabricAssertions extends Assertions {
    private FabricAssertions() {}

    /** Starts checking what was sent. */
    public static MadLogAssert assertThat(MadLog log) {
        return new MadLogAssert(log);
    }

    /** Starts checking that a fault struck. */
    public static PlantedFaultAssert assertThat(PlantedFault fault) {
        return new PlantedFaultAssert(fault);
    }

    /** Starts checking the cabling. */
    public static TopologyAssert assertThat(Topology topology) {
        return new TopologyAssert(topology);
    }

    /** Starts checking findings. */
    public static HealthReportAssert assertThat(HealthReport report) {
        return new HealthReportAssert(report);
    }

    /** Starts checking a port's counters. */
    public static PerfCountersAssert assertThat(PerfCounters counters) {
        return new PerfCountersAssert(counters);
    }
}
