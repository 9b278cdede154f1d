package io.ibmad.oracles.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.SubnetAdministration;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.file.TextFile;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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

    @Test
    void theAdministratorAnswersAsOpenSmDoes() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .devices(DeviceProfile.DDR)
                .fatTree(4, 4)
                .build();

        try (Fabric fabric = Fabric.builder().allowWrites().open(sim.port());
                Ibsim ibsim = Ibsim.ofText(TopologyText.full(sim.topology()), Map.of())) {
            Command onTheSameHost = ibsim.attach(Command.java(Questions.class))
                    .with(Map.of(
                            "SIM_HOST", "H-%016x".formatted(sim.node(1).guid().value())));

            assertThat(Questions.ask(fabric)).isEqualTo(onTheSameHost.run().output());
        }
    }

    /** Questions whose answers fit the one MAD that ibsim carries. */
    static final class Questions {
        private Questions() {}

        static void main() {
            try (Fabric fabric = Fabric.builder().allowWrites().open()) {
                System.out.print(ask(fabric));
            }
        }

        static String ask(Fabric fabric) {
            SubnetAdministration sa = fabric.administration();
            Gid broadcast = Gid.parse("ff12:401b:ffff::ffff:ffff");
            Lid here = new Lid(1);
            List<Supplier<?>> questions = List.of(
                    () -> sa.get(PathRecord.between(here, new Lid(4))),
                    () -> sa.get(PathRecord.between(here, here)),
                    () -> sa.get(PathRecord.between(here, new Lid(99))),
                    () -> sa.getTable(PathRecord.between(fabric.localPort().gid(), new Gid(Gid.DEFAULT_PREFIX, 99))),
                    () -> sa.get(SaQuery.of(NodeRecord.TYPE)),
                    () -> sa.getTable(SaQuery.of(LinkRecord.TYPE).where(LinkRecord.FROM_LID, 5)),
                    () -> sa.getTable(PKeyTableRecord.TYPE),
                    () -> sa.getTable(McMemberRecord.TYPE),
                    () -> sa.join(broadcast),
                    () -> sa.getTable(McMemberRecord.TYPE),
                    () -> sa.join(sa.membership(broadcast).where(McMemberRecord.Q_KEY, 1)),
                    () -> sa.join(sa.membership(Gid.parse("ff12::7"))));
            return questions.stream().map(Questions::answer).collect(Collectors.joining("\n"));
        }

        private static String answer(Supplier<?> question) {
            try {
                return question.get().toString();
            } catch (IbmadException e) {
                return e.getClass().getSimpleName() + ": " + e.problem();
            }
        }
    }

    private static List<String> nodeRecords(String file) {
        return List.of(file.strip().split("\n\n", -1)).stream().skip(1).sorted().toList();
    }
}
