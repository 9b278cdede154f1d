package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Link;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PortInfo says QDR of an FDR10 link, so the speed hangs on one more question, which may go unanswered. */
class Fdr10Test {
    private static final Lid LEAF = new Lid(9);

    private final SimulatedFabric sim = SimulatedFabric.builder()
            .devices(DeviceProfile.FDR10)
            .addAdapter("here")
            .addSwitch("leaf", 4)
            .lid(LEAF.value())
            .cable("here", 1, "leaf", 1)
            .build();
    private final Fabric fabric = Fabric.builder().allowWrites().open(sim.port());

    @AfterEach
    void close() {
        fabric.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutAnAnswerTheSpeedIsUnknownLiveAndSaved(boolean busy, @TempDir Path directory) throws IOException {
        Topology before = fabric.discover();
        sim.set(onTheQuestion(busy ? MadFault.busy() : MadFault.lost()));
        Topology live = fabric.discover();
        TopologyFile.write(live, directory.resolve("saved"));
        Link saved = TopologyFile.read(directory.resolve("saved")).links().getFirst();

        assertThat(fabric.subnet().link(LEAF, 1)).hasToString("4x unknown Active/LinkUp");
        assertThat(live.links().getFirst().speed()).isEmpty();
        assertThat(saved.speed()).isEmpty();
        assertThat(saved.width()).contains(LinkWidth.X4);
        assertThat(Difference.between(before, live))
                .noneMatch(difference -> difference.toString().contains("slower"));
        assertThatThrownBy(() -> fabric.subnet().setSpeeds(LEAF, 2, Set.of(LinkSpeed.SDR)))
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContaining("did not say whether it has FDR10");
    }

    @Test
    void oneEndsAnswerGivesTheLinksSpeedButNotItsBest() {
        sim.set(onTheQuestion(MadFault.lost()).at(sim.node("leaf")));

        assertThat(fabric.discover().links().getFirst())
                .returns(Optional.of(LinkSpeed.FDR10), Link::speed)
                .returns(Optional.empty(), Link::bestSpeed)
                .returns(false, Link::isDegraded);
    }

    @Test
    void aRefusalMeansQdr() {
        sim.set(onTheQuestion(MadFault.refused(MadStatus.UNSUPPORTED_ATTRIBUTE)));

        assertThat(fabric.subnet().link(LEAF, 1).speed()).isSameAs(LinkSpeed.QDR);
        assertThat(fabric.discover().links().getFirst().speed()).containsSame(LinkSpeed.QDR);
    }

    private static MadFault onTheQuestion(MadFault fault) {
        return fault.matching(mad -> mad.attributeId() == MellanoxExtendedPortInfo.TYPE.id());
    }
}
