package io.ibmad.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.NodeType;
import org.junit.jupiter.api.Test;

class TopologyTest {
    private static final Guid LEAF = new Guid(0x50);
    private static final Guid HOST = new Guid(0x10);

    private final TopologyBuilder builder = Topology.builder();
    private final NodeBuilder host = builder.add(NodeType.CHANNEL_ADAPTER, HOST, 2);
    private final NodeBuilder leaf = builder.add(NodeType.SWITCH, LEAF, 8);

    @Test
    void keepsDownPortsAndCountsEachCableOnce() {
        host.port(1).connect(leaf.port(3), LinkWidth.X4, LinkSpeed.HDR).width(LinkWidth.X2);
        leaf.port(7).connect(leaf.port(8));
        Topology topology = builder.build();

        assertThat(topology.nodes()).extracting(Node::guid).containsExactly(LEAF, HOST);
        assertThat(topology.ports())
                .hasSize(10)
                .allMatch(port -> topology.ports().get(port.index()) == port);
        assertThat(topology.ports().stream().filter(Port::isUp)).hasSize(4);
        assertThat(topology.links()).hasSize(2);
        Link cable = topology.links().getFirst();
        assertThat(cable.first().peer().map(Port::id)).contains(new PortId(HOST, 1));
        assertThat(cable.width()).contains(LinkWidth.X2);
        assertThat(cable.speed()).contains(LinkSpeed.HDR);
    }

    @Test
    void findsPortsByEveryLidTheyOwn() {
        leaf.port(0).lid(new Lid(1), 0);
        host.port(2).lid(new Lid(8), 2);
        Topology topology = builder.build();

        assertThat(topology.port(new Lid(11)).map(Port::id)).contains(new PortId(HOST, 2));
        assertThat(topology.port(new Lid(1)).map(Port::id)).contains(new PortId(LEAF, 0));
        assertThat(topology.port(new Lid(12))).isEmpty();
        assertThat(topology.port(Lid.NONE)).isEmpty();
        assertThat(topology.port(new PortId(LEAF, 5)).flatMap(Port::address)).contains(LidPort.of(1, 5));
        assertThat(topology.port(new PortId(HOST, 0))).isEmpty();
    }

    @Test
    void aMisalignedLidOwnsTheBlockThatHoldsIt() {
        host.port(1).lid(new Lid(9), 2);
        host.port(2).lid(new Lid(1), 1);
        Topology topology = builder.build();
        Port port = topology.port(new Lid(8)).orElseThrow();

        assertThat(port.lids().stream().map(Lid::value)).containsExactly(8, 9, 10, 11);
        assertThat(port.lids().contains(new Lid(12))).isFalse();
        assertThat(topology.port(new Lid(12))).isEmpty();
        assertThat(port.node().port(2).lids()).hasToString("1");
        assertThat(port.node().port(2).lids().contains(Lid.NONE)).isFalse();
        assertThat(topology.switches().getFirst().port(0).lids().stream()).isEmpty();
    }

    @Test
    void findsPortsByPerformanceAddressAndByDirectedRoute() {
        leaf.port(0).lid(new Lid(1), 0);
        host.port(1).lid(new Lid(2), 0).connect(leaf.port(3));
        host.port(2).connect(leaf.port(4));
        Topology topology = builder.origin(host.port(1)).build();
        Port leafPort = topology.port(LidPort.of(1, 3)).orElseThrow();

        assertThat(leafPort.id()).isEqualTo(new PortId(LEAF, 3));
        assertThat(leafPort.endPort().id()).isEqualTo(new PortId(LEAF, 0));
        assertThat(topology.ports().stream().filter(Port::isHost)).hasSize(2).allMatch(port -> port.endPort() == port);
        assertThat(topology.port(LidPort.of(1, 9))).isEmpty();
        assertThat(topology.port(DirectedRoute.LOCAL)).isEqualTo(topology.origin());
        assertThat(topology.port(DirectedRoute.of(1))).contains(leafPort);
        assertThat(topology.port(DirectedRoute.of(1, 4)).map(Port::id)).contains(new PortId(HOST, 2));
        assertThat(topology.port(DirectedRoute.of(4).startingAt(new Lid(1))).map(Port::id))
                .contains(new PortId(HOST, 2));
        assertThat(topology.port(DirectedRoute.of(2))).as("not the local port").isEmpty();
        assertThat(topology.port(DirectedRoute.of(1, 4, 2)))
                .as("through a host")
                .isEmpty();
        assertThat(topology.port(DirectedRoute.of(1, 9))).isEmpty();
    }

    @Test
    void givesAContestedLidToNobody() {
        host.port(1).lid(new Lid(4), 1);
        host.port(2).lid(new Lid(5), 0);
        Topology topology = builder.build();

        assertThat(topology.port(new Lid(4))).isPresent();
        assertThat(topology.port(new Lid(5))).isEmpty();
    }

    @Test
    void keepsNodesWithOneDescriptionApart() {
        host.description("factory\nname");
        leaf.description("factory name");

        assertThat(builder.build().nodesNamed("factory name")).hasSize(2);
    }

    @Test
    void reportsADuplicatePortGuidOnce() {
        host.port(1).guid(LEAF);

        assertThat(builder.build().toBuilder().build().gaps())
                .containsExactly(new Gap.DuplicateGuid(new PortId(HOST, 1), LEAF, new PortId(LEAF, 0)));
    }

    @Test
    void refusesWhatNoFabricCanBe() {
        host.port(1).connect(leaf.port(1));

        assertThatIllegalArgumentException().isThrownBy(() -> host.port(2).connect(leaf.port(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> host.port(2).connect(leaf.port(0)));
        assertThatIllegalArgumentException().isThrownBy(() -> host.port(2).connect(host.port(2)));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.add(NodeType.ROUTER, HOST, 1));
    }

    @Test
    void doesNotFollowItsBuilder() {
        Topology before = builder.build();
        host.description("later").port(1).connect(leaf.port(1));

        assertThat(before.links()).isEmpty();
        assertThat(before.adapters().getFirst().description()).isEmpty();
    }
}
