package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.file.TextFile;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Link;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Topology text tells what each link runs at, and not what its ports support. */
class TwinAbilitiesTest {
    private final SimulatedFabric cluster =
            SimulatedFabric.builder().devices(DeviceProfile.NDR).fatTree(32, 8).build();

    @Test
    void aHealthyFabricHasNoDegradedLink() {
        assertThat(degradedInTwin()).isEmpty();
    }

    @Test
    void aNarrowHostLinkAndSlowLinksStayDegraded() {
        cluster.set(CableFault.degraded(cluster.node(5).port(1), LinkWidth.X2));
        cluster.set(CableFault.degraded(cluster.node(9).port(1), LinkSpeed.EDR));
        cluster.set(CableFault.degraded(cluster.node("spine0001").port(2), LinkSpeed.HDR));

        assertThat(degradedInTwin()).containsExactlyInAnyOrder("2x NDR", "4x EDR", "4x HDR");
    }

    @Test
    void manyAdaptersOfOneLesserSpeedAndWidthAreAModelOfTheirOwn() {
        for (SimulatedNode host : cluster.adapters().subList(0, 8)) {
            cluster.set(CableFault.degraded(host.port(1), LinkWidth.X2));
            cluster.set(CableFault.degraded(host.port(1), LinkSpeed.HDR));
        }

        assertThat(degradedInTwin()).isEmpty();
    }

    private List<String> degradedInTwin() {
        Topology saved = TopologyFile.read(TextFile.of("saved", TopologyText.standard(cluster.topology())));
        return SimulatedFabric.twinOf(saved).topology().links().stream()
                .filter(Link::isDegraded)
                .map(link -> link.width().orElseThrow() + " " + link.speed().orElseThrow())
                .toList();
    }
}
