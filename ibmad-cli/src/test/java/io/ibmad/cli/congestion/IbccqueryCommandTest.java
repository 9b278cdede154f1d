package io.ibmad.cli.congestion;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.testkit.SimulatedFabric;
import org.junit.jupiter.api.Test;

class IbccqueryCommandTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(4).build();

    @Test
    void theLogIsReadOnlyWhenItsResetIsAllowed() {
        Run refused = Run.on(sim.host(), "ibccquery", "CL", "2");
        assertThat(refused.err()).contains("resets the node's count", "-r");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(sim.log().count()).isZero();

        Run allowed = Run.on(sim.host(), "ibccquery", "-r", "CL", "2");
        assertThat(allowed.out()).contains("ThresholdEventCounter");
        assertThat(allowed.status()).isZero();
    }
}
