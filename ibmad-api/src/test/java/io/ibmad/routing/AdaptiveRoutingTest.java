package io.ibmad.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.MellanoxCapabilities;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AdaptiveRoutingTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();

    @AutoClose
    private final Fabric fabric = Fabric.builder().open(sim.port());

    private Trace trace() {
        return Tracer.live(fabric)
                .trace(sim.adapters().getFirst().lid(), sim.adapters().getLast().lid());
    }

    private RouteAnalysis analysis() {
        Topology topology = fabric.discover();
        return RouteAnalysis.of(
                topology, new TableReader(fabric).unicast(topology).tables());
    }

    @Test
    void aTraceNamesOnlyTheAdaptiveSwitchesOnItsWay() {
        Trace before = trace();
        List<Guid> onTheWay = before.hops().stream()
                .map(Trace.Hop::to)
                .filter(Waypoint::isSwitch)
                .map(Waypoint::nodeGuid)
                .toList();
        sim.switches().stream()
                .filter(node -> !node.guid().equals(onTheWay.getLast()))
                .forEach(node -> node.setAdaptiveRouting(true));

        Trace after = trace();

        assertThat(before.adaptiveRouting().caveat()).isEmpty();
        assertThat(after.hops()).isEqualTo(before.hops());
        assertThat(after.adaptiveRouting().enabled())
                .containsExactlyInAnyOrderElementsOf(onTheWay.subList(0, onTheWay.size() - 1));
        assertThat(after.toString()).endsWith("on one route of many");
    }

    @Test
    void silenceIsNotTakenForOffAndSpoilsNoTrace() {
        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == AdaptiveRoutingInfo.TYPE.id()));

        Trace trace = trace();

        assertThat(trace.arrived()).isTrue();
        assertThat(trace.adaptiveRouting().unknown()).hasSize(trace.hops().size() - 1);
        assertThat(trace.adaptiveRouting().caveat().orElseThrow()).contains("could not be read");
    }

    @Test
    void theLivingAreReadWhenMostSwitchesDieAfterTheirTablesWereRead() {
        RouteAnalysis analysis = analysis();
        SimulatedNode leaf = sim.node(trace().hops().getFirst().to().nodeGuid());
        sim.switches().forEach(node -> node.setAdaptiveRouting(true));
        sim.switches().stream().filter(node -> !node.equals(leaf)).forEach(node -> sim.set(NodeFault.silent(node)));

        AdaptiveRouting found = analysis.adaptiveRouting(fabric);

        assertThat(found.enabled()).containsExactly(leaf.guid());
        assertThat(found.unknown()).hasSize(sim.switches().size() - 1);
    }

    @Test
    void anOlderSwitchThatLacksItGivesNoCaveat() {
        sim.switches().forEach(node -> node.setProfile(DeviceProfile.QDR));

        assertThat(trace().adaptiveRouting().caveat()).isEmpty();
        assertThat(analysis().adaptiveRouting(fabric).caveat()).isEmpty();
        assertThat(sim.log().mads())
                .anyMatch(mad -> mad.attributeId() == MellanoxCapabilities.TYPE.id())
                .noneMatch(mad -> mad.attributeId() == AdaptiveRoutingInfo.TYPE.id());
    }

    @Test
    void anotherVendorsSwitchIsNotAsked() {
        sim.switches().forEach(node -> node.setProfile(node.profile().withDevice(0x1175, 0x7320)));

        trace();
        analysis().adaptiveRouting(fabric);

        assertThat(sim.log().mads()).isNotEmpty().noneMatch(mad -> mad.attributeId() == MellanoxCapabilities.TYPE.id());
    }

    /** The masks are those that ibdiagnet printed for a real Quantum-2 and a real ConnectX-7. */
    @Test
    void realCapabilityMasksAreUnderstood() {
        assertThat(MellanoxCapabilities.TYPE
                        .decode(ByteBuffer.allocate(16).putInt(0xa02d3775).array())
                        .hasAdaptiveRouting())
                .isTrue();
        assertThat(MellanoxCapabilities.TYPE
                        .decode(ByteBuffer.allocate(16).putInt(0x434b8770).array())
                        .hasAdaptiveRouting())
                .isFalse();
    }

    @Test
    void switchesThatIgnoreTheQuestionCostATracerOneTimeout() {
        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == MellanoxCapabilities.TYPE.id()));
        Tracer tracer = Tracer.live(fabric);
        Instant start = fabric.clock().instant();

        for (int i = 0; i < 3; i++) {
            Trace trace = tracer.trace(
                    sim.adapters().getFirst().lid(), sim.adapters().getLast().lid());
            assertThat(trace.arrived()).isTrue();
            assertThat(trace.adaptiveRouting().unknown()).hasSize(3);
        }

        assertThat(Duration.between(start, fabric.clock().instant()))
                .isBetween(Duration.ofSeconds(1), Duration.ofMillis(1500));
    }
}
