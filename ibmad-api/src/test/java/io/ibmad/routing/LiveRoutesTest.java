package io.ibmad.routing;

import static io.ibmad.routing.TracerTest.brief;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.link.PortState;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LiveRoutesTest {
    private static final int SMP_DATA = ManagementClass.SUBNET.dataOffset();
    private static final Lid A = new Lid(1);
    private static final Lid B = new Lid(2);
    private static final Lid TOP = new Lid(128);

    /** Hosts a and b on switch left, and c, whose LID starts a block, on switch right. */
    private final SimulatedFabric sim = SimulatedFabric.builder()
            .addAdapter("a")
            .lid(1)
            .addAdapter("b")
            .lid(2)
            .addAdapter("c")
            .lid(128)
            .addSwitch("left", 16)
            .lid(10)
            .addSwitch("right", 16)
            .lid(11)
            .cable("a", 1, "left", 1)
            .cable("b", 1, "left", 2)
            .cable("left", 16, "right", 15)
            .cable("c", 1, "right", 16)
            .build();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.port());

    private final TableReader reader = new TableReader(fabric);
    private final Tracer tracer = Tracer.live(fabric);

    @Test
    void readsATableUpToAndIncludingItsTop() {
        UnicastTable table = reader.unicast(new Lid(10));
        assertThat(table.top()).isEqualTo(TOP);
        assertThat(List.of(1, 2, 3, 10, 128, 129)).map(table::exitPort).containsExactly(1, 2, 255, 0, 16, 255);
        assertThat(reader.unicast(DirectedRoute.of(1))).isEqualTo(table);
        assertThatThrownBy(() -> reader.unicast(B)).isInstanceOf(NotSupportedException.class);
    }

    @Test
    void needsNothingButDirectedRoutes() {
        assertThat(reader.unicast(fabric.discover()).tables().unicast()).hasSize(2);
        assertThat(brief(tracer.trace(B, TOP))).isEqualTo("1>left[2] 16>right[15] 16>c[1] ARRIVED");
        assertThat(sim.log().mads()).allMatch(mad -> mad.route().isPresent());
    }

    @Test
    void liveAndSavedTracesAgreeForEveryPair() {
        Topology topology = fabric.discover();
        Tracer saved = Tracer.saved(topology, reader.unicast(topology).tables());
        List<Lid> lids = List.of(A, B, TOP, new Lid(10), new Lid(11));
        for (Lid from : lids) {
            assertThat(lids).allSatisfy(to -> assertThat(tracer.trace(from, to)).isEqualTo(saved.trace(from, to)));
        }
        Guid guid = sim.node("c").port(1).guid();
        assertThat(tracer.trace(guid, DirectedRoute.of(1, 2))).isEqualTo(saved.trace(TOP, B));
        assertThat(tracer.trace(B, new Gid(Gid.DEFAULT_PREFIX, guid.value()))).isEqualTo(saved.trace(B, TOP));
    }

    @Test
    void followsAGroupThroughTheLastPortOfASwitch() {
        Lid group = sim.subnetManager()
                .join(
                        Gid.parse("ff12:401b:ffff::ffff:ffff"),
                        List.of(sim.node("b").port(1), sim.node("c").port(1)));
        assertThat(reader.multicast(new Lid(10)).exitPorts(group)).containsExactly(2, 16);
        assertThat(reader.multicast(fabric.discover()).tables().multicast()).hasSize(2);
        assertThat(brief(tracer.traceMulticast(TOP, B, group))).isEqualTo("1>right[16] 15>left[16] 2>b[1] ARRIVED");
        assertThat(tracer.traceMulticast(TOP, A, group).ending()).isEqualTo(Ending.NO_ROUTE);
    }

    @Test
    void aSilentHopEndsTheTraceWithItsCause() {
        sim.set(NodeFault.silent(sim.node("right")));
        Trace trace = tracer.trace(B, TOP);
        assertThat(brief(trace)).isEqualTo("1>left[2] SILENT");
        assertThat(trace.blockedPort()).hasValue(16);
        assertThat(trace.cause()).containsInstanceOf(MadTimeoutException.class);
        assertThatThrownBy(() -> tracer.trace(TOP, B))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("no answer");
    }

    @Test
    void aLinkThatIsNotActiveCarriesNothing() {
        sim.set(CableFault.stuck(sim.node("left").port(2), PortState.INIT));
        assertThat(brief(tracer.trace(DirectedRoute.of(1, 2), A))).isEqualTo(" LINK_DOWN");
    }

    @Test
    void findsAPlantedLoopLiveAndInTheTables() {
        sim.set(SubnetFault.misrouted(sim.node("right"), TOP, 15));
        assertThat(brief(tracer.trace(A, TOP))).isEqualTo("1>left[1] 16>right[15] 15>left[16] LOOP");
        Topology topology = fabric.discover();
        assertThat(RouteAnalysis.of(topology, reader.unicast(topology).tables()))
                .hasToString("6 pairs: 2 unreachable, 0 unchecked, 1 routing loops, 0 possible credit loops");
    }

    @Test
    void aSwitchThatLosesABlockIsMissedWhole() {
        Topology topology = fabric.discover();
        sim.set(MadFault.lost()
                .at(sim.node("right"))
                .matching(mad -> mad.attributeId() == LinearForwardingBlock.TYPE.id()
                        && mad.header().attributeModifier() == 1));
        TableSweep sweep = reader.unicast(topology);
        assertThat(sweep.tables().unicast())
                .map(UnicastTable::switchGuid)
                .containsExactly(sim.node("left").guid());
        assertThat(sweep.missed().get(sim.node("right").guid())).isInstanceOf(MadTimeoutException.class);
    }

    @Test
    void aLidThatHasMovedIsNotTakenForItsOldSwitch() {
        Topology saved = sim.topology();
        assertThat(reader.unicast(saved).missed()).isEmpty();
        sim.set(SubnetFault.lidsSwapped(
                sim.node("left").port(0), sim.node("right").port(0)));
        assertThat(reader.unicast(saved).missed().values())
                .hasSize(2)
                .allMatch(cause -> cause.problem().contains("now leads to port GUID"));
    }

    @Test
    void tracesBetweenTwoAdaptersBackToBack() {
        SimulatedFabric pair = SimulatedFabric.builder()
                .addAdapter("a")
                .lid(1)
                .addAdapter("b")
                .lid(2)
                .cable("a", 1, "b", 1)
                .build();
        try (Fabric two = Fabric.open(pair.port())) {
            assertThat(brief(Tracer.live(two).trace(B, A))).isEqualTo("1>a[1] ARRIVED");
            assertThat(new TableReader(two).unicast(two.discover()).tables().unicast())
                    .isEmpty();
        }
    }

    @Test
    void aNodeThatNamesAnImpossiblePortFailsTheTraceAsMalformed() {
        sim.set(rewriting(NodeInfo.TYPE.id(), mad -> NodeInfo.LOCAL_PORT_NUM.set(mad, SMP_DATA, 0))
                .at(sim.node("a")));
        assertThatThrownBy(() -> tracer.trace(A, B))
                .isInstanceOf(MalformedMadException.class)
                .hasMessageContaining("port 0 of 1");
    }

    @Test
    void aSwitchThatTakesAnothersNodeGuidKeepsItsOwnTable() {
        Topology topology = fabric.discover();
        ForwardingTables before = reader.unicast(topology).tables();
        long left = sim.node("left").guid().value();
        sim.set(rewriting(NodeInfo.TYPE.id(), mad -> NodeInfo.NODE_GUID.set(mad, SMP_DATA, left))
                .at(sim.node("right")));
        assertThat(reader.unicast(topology).tables()).isEqualTo(before);
    }

    @Test
    void aPortThatIsActiveWithoutALinkEndsItsRoutes() {
        sim.set(SubnetFault.misrouted(sim.node("left"), TOP, 2));
        ForwardingTables tables = reader.unicast(fabric.discover()).tables();
        sim.set(rewriting(PortInfo.TYPE.id(), mad -> {
                    if ((MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0) & 0xff) == 2) {
                        PortInfo.PHYSICAL_STATE.set(mad, SMP_DATA, 2);
                    }
                })
                .at(sim.node("left")));
        assertThat(Tracer.saved(fabric.discover(), tables).trace(A, TOP).ending())
                .isEqualTo(Ending.SILENT);
    }

    private static MadFault rewriting(int attribute, Consumer<byte[]> change) {
        return MadFault.rewritten(mad -> {
            if (MadHeader.ATTRIBUTE_ID.get(mad, 0) == attribute) {
                change.accept(mad);
            }
            return mad;
        });
    }
}
