package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.congestion.CongestionControlTable;
import io.ibmad.congestion.CongestionInfo;
import io.ibmad.congestion.CongestionLog;
import io.ibmad.congestion.SwitchCongestionSetting;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.Outcome;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CongestionControlTest {
    private static final long KEY = 0x1122334455667788L;

    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();

    @AutoClose
    private final Fabric fabric =
            Fabric.builder().allowWrites().mKey(7).ccKey(KEY).open(sim.port());

    private final Topology topology = fabric.discover();
    private final List<Port> endPorts =
            topology.nodes().stream().flatMap(node -> node.endPorts().stream()).toList();

    @Test
    void theSurveyReadsEachSwitchsOwnSettingAndAsksNoAdapter() {
        for (Node node : topology.switches()) {
            Lid lid = node.port(0).lid();
            SwitchCongestionSetting setting = SwitchCongestionSetting.TYPE
                    .builder()
                    .set(SwitchCongestionSetting.MARKING_RATE, lid.value())
                    .build();
            fabric.raw()
                    .call(
                            lid,
                            Mad.request(
                                            ManagementClass.CONGESTION_CONTROL,
                                            Method.SET,
                                            setting.type().id(),
                                            0)
                                    .withData(setting.encode()));
        }

        Readings<SwitchCongestionSetting> settings =
                fabric.survey(topology).get(SwitchCongestionSetting.TYPE, endPorts);

        assertThat(settings.answered())
                .hasSameSizeAs(topology.switches())
                .allSatisfy((port, setting) ->
                        assertThat(setting.markingRate()).isEqualTo(port.lid().value()));
        assertThat(endPorts)
                .filteredOn(Port::isHost)
                .isNotEmpty()
                .allMatch(host -> settings.get(host).kind() == Outcome.Kind.NOT_APPLICABLE);
    }

    @Test
    void theLivingGiveTheirLogsWhenMostHostsDieInMidRun() {
        List<SimulatedNode> dying = sim.adapters().subList(2, 8);
        sim.clock().after(Duration.ofNanos(1), () -> dying.forEach(node -> sim.set(NodeFault.silent(node))));
        dying.forEach(node -> sim.set(MadFault.lost().at(node).times(1)));

        Readings<CongestionLog> logs = fabric.survey(topology).get(CongestionLog.TYPE, endPorts);

        assertThat(logs.failures().keySet())
                .extracting(port -> port.node().guid())
                .containsExactlyInAnyOrderElementsOf(
                        dying.stream().map(SimulatedNode::guid).toList());
        assertThat(logs.answered()).hasSize(endPorts.size() - dying.size()).allSatisfy((port, log) -> {
            assertThat(log.ofSwitch().isPresent()).isEqualTo(port.node().isSwitch());
            assertThat(log.ofAdapter().isPresent()).isEqualTo(port.isHost());
        });
    }

    @Test
    void aReadOnlyFabricNeverAsksForTheLogSinceThatResetsItsCount() {
        try (Fabric readOnly = Fabric.open(sim.node(2).open())) {
            sim.log().clear();
            Mad get = Mad.request(ManagementClass.CONGESTION_CONTROL, Method.GET, CongestionLog.TYPE.id(), 0);

            assertThatThrownBy(() -> readOnly.raw().call(new Lid(3), get)).hasMessageContaining("allowWrites");
            assertThatThrownBy(() -> readOnly.raw().get(CongestionLog.TYPE, new Lid(3), 0))
                    .hasMessageContaining("allowWrites");
            Readings<CongestionLog> logs = readOnly.survey(readOnly.discover()).get(CongestionLog.TYPE, endPorts);
            assertThat(logs.values()).isNotEmpty().allMatch(log -> log.kind() == Outcome.Kind.NOT_ASKED);
            assertThat(sim.log().mads())
                    .noneMatch(sent -> sent.managementClass().equals(ManagementClass.CONGESTION_CONTROL));
        }
    }

    @Test
    void eachClassCarriesOnlyItsOwnKey() {
        sim.log().clear();
        fabric.raw().get(CongestionInfo.TYPE, new Lid(2), 0);
        fabric.subnet().get(NodeInfo.TYPE, new Lid(2));
        fabric.raw().generalInfo(new Lid(2));

        assertThat(sim.log().mads())
                .extracting(sent -> ByteBuffer.wrap(sent.bytes()).getLong(24))
                .containsExactly(KEY, 7L, 0L);
    }

    @Test
    void aBlockPastTheEndOfTheTableIsRefused() {
        assertThatThrownBy(() -> fabric.raw()
                        .get(
                                CongestionControlTable.TYPE,
                                sim.adapters().getLast().lid(),
                                99))
                .isInstanceOf(MadStatusException.class);
    }

    @Test
    void theLowestBitOfAMasksLastByteIsPort0() {
        byte[] wire = new byte[SwitchCongestionSetting.TYPE.size()];
        wire[35] = 0b101;
        wire[4] = 0x40;

        assertThat(SwitchCongestionSetting.TYPE.decode(wire).victimMask()).containsExactly(0, 2, 254);
    }
}
