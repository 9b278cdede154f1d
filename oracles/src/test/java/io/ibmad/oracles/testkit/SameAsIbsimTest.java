package io.ibmad.oracles.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.testkit.DeviceProfile;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.text.TextFile;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One topology in the test kit and in ibsim: the C tool finds there what the library finds here. */
class SameAsIbsimTest {
    @Test
    void aFabricOfEveryKindOfNodeAndCableIsDiscoveredAlike() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .fatTree(16, 6)
                .devices(DeviceProfile.EDR)
                .addSwitch("storage", 12)
                .cable("storage", 1, "leaf0005", 2)
                .cable("storage", 2, "leaf0005", 3)
                .cable("storage", 11, "storage", 12)
                .addAdapter("two ports", 2)
                .cable("two ports", 1, "storage", 3)
                .cable("two ports", 2, "storage", 4)
                .devices(DeviceProfile.QDR.withEnhancedPort0(false))
                .addSwitch("old", 8)
                .cable("old", 8, "storage", 5)
                .addAdapter("half cabled", 2)
                .cable("half cabled", 2, "old", 1)
                .addRouter("gateway", 1)
                .cable("gateway", 1, "old", 2)
                .build();

        try (Fabric fabric = Fabric.open(sim.port());
                Ibsim ibsim = Ibsim.ofText(TopologyText.full(sim.topology()), Map.of())) {
            Topology ours = fabric.discover();
            String theirs = ibsim.tool("ibnetdiscover").output();

            assertThat(ours.nodes()).hasSameSizeAs(sim.nodes());
            assertThat(Difference.between(TopologyFile.read(TextFile.of("ibsim", theirs)), ours))
                    .isEmpty();
            assertThat(nodeRecords(TopologyText.standard(ours))).isEqualTo(nodeRecords(theirs));
        }
    }

    private static List<String> nodeRecords(String file) {
        return List.of(file.strip().split("\n\n", -1)).stream().skip(1).sorted().toList();
    }
}
