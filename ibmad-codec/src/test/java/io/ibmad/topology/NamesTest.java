package io.ibmad.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.Guid;
import io.ibmad.smp.NodeType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    private static final int QUANTUM = 0xd2f0;
    private static final int QUANTUM_2 = 0xd2f2;

    private final TopologyBuilder builder = Topology.builder();
    private int guids;

    private NodeBuilder adapter(String description, int ports) {
        return builder.add(NodeType.CHANNEL_ADAPTER, new Guid(++guids), ports).description(description);
    }

    private NodeBuilder chip(String description, int device, int ports) {
        return builder.add(NodeType.SWITCH, new Guid(++guids), ports)
                .description(description)
                .device(0x2c9, device);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu01 mlx5_0                            | gpu01      | mlx5_0
            'cache-04  mlx5_bond_0 '                | cache-04   | mlx5_bond_0
            node7 HCA-1                             | node7      | HCA-1
            x ibp75s0f0                             | x          | ibp75s0f0
            n1.example qib0 (rack 3)                | n1.example | qib0
            node7                                   | node7      |
            MT4123 ConnectX6   Mellanox Technologies|            |
            Mellanox Technologies Aggregation Node  |            |
            QLogic Infiniband HCA                   |            |
            localhost mlx5_0                        |            |
            localhost.localdomain HCA-1             |            |
            (none) HCA-1                            |            |
            ' mlx5_0'                               |            |
            ''                                      |            |
            """)
    void anAdapterNamesItsHost(String description, String host, String adapter) {
        adapter(description, 1);
        Node node = builder.build().nodes().getFirst();
        assertThat(node.hostName().orElse(null)).isEqualTo(host);
        assertThat(node.adapterName().orElse(null)).isEqualTo(adapter);
        assertThat(node.switchName()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MF0;leaf1:MQM9700/U1            | leaf1   |        | leaf1
            MF0;core1:MCS8500/L16/U2        | core1   | L16/U2 | core1/L16/U2
            ' edge 4 '                      | edge 4  |        | edge 4
            Quantum-2 Mellanox Technologies |         |        | Quantum-2 Mellanox Technologies
            """)
    void aSwitchHasItsOwnName(String description, String name, String chip, String shortName) {
        chip(description, QUANTUM, 41);
        Node node = builder.build().nodes().getFirst();
        assertThat(node.switchName().orElse(null)).isEqualTo(name);
        assertThat(node.chip().orElse(null)).isEqualTo(chip);
        assertThat(node.shortName()).isEqualTo(shortName);
        assertThat(node.hostName()).isEmpty();
    }

    @Test
    void theNameMapOverridesDescriptions() {
        adapter("old mlx5_0", 1).name("new mlx5_0");
        adapter("new mlx5_0", 1).name("spare mlx5_0");
        adapter("disk1 mlx5_0", 1).name("Rack 3, top");
        Names names = builder.build().names();
        assertThat(names.hosts().keySet()).containsExactly("disk1", "new", "spare");
        assertThat(names.node("new mlx5_0").guid()).isEqualTo(new Guid(1));
        assertThat(names.node("old mlx5_0").guid()).isEqualTo(new Guid(1));
        assertThat(names.node("rack 3,  top").guid()).isEqualTo(new Guid(3));
    }

    @Test
    void anAmbiguousNameListsItsCandidates() {
        adapter("gpu01 mlx5_10", 1);
        adapter("gpu01 mlx5_2", 1);
        adapter("login.example mlx5_0", 1);
        Names names = builder.build().names();
        assertThat(names.node("GPU01  mlx5_2").guid()).isEqualTo(new Guid(2));
        assertThat(names.adaptersOf(List.of("login", "gpu01"))).hasSize(3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> names.node("gpu01"))
                .withMessage(
                        "'gpu01' could be any of 2 nodes: \"gpu01 mlx5_2\" (0x0000000000000002), \"gpu01 mlx5_10\" (0x0000000000000001)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> names.node("gpu0"))
                .withMessage("no node is named 'gpu0'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> names.adaptersOf(HostList.parse("gpu[01-03]")))
                .withMessage("no adapter is named after gpu[02-03]");
    }

    @ParameterizedTest
    @CsvSource({
        "0xd2f0, 41, 17, 17", "0xd2f0, 41, 41,", "0xd2f0, 81, 79, 40/1", "0xd2f0, 81, 81,", "0xd2f2, 65, 3, 2/1",
        "0xd2f2, 65, 64, 32/2", "0xd2f2, 65, 65,", "0xd2f2, 129, 8, 2/2/2", "0xd2f4, 145, 3,", "0, 36, 3,"
    })
    void labelsFollowFromTheChip(int device, int ports, int number, String label) {
        chip("leaf", device, ports);
        Topology topology = builder.build();
        assertThat(topology.nodes().getFirst().port(number).label().orElse(null))
                .isEqualTo(label);
        for (Port port : topology.ports()) {
            assertThat(topology.names().port("leaf", port.label().orElse("" + port.number())))
                    .isSameAs(port);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "leaf1, Port 03, 1, 3",
        "leaf1, 2/1, 1, 3",
        "leaf1, 1/2/1, 1, 3",
        "leaf1, 1/2, 1, 2",
        "CORE1, Blade 6_Port 2/20, 3, 20",
        "core1, L06/U1/20, 2, 20",
        "core1/L06/U2, 20, 3, 20",
        "gpu01, mlx5_1, 5, 2",
        "gpu01, GPU01 mlx5_0, 4, 1",
        "gpu01, mlx5_1/1, 5, 1",
        "gpu01 mlx5_0, '', 4, 1",
        "gpu01 mlx5_1, 1, 5, 1"
    })
    void aPortIsFoundAsPeopleWriteIt(String device, String port, long guid, int number) {
        assertThat(room().port(device, port).id()).isEqualTo(new PortId(new Guid(guid), number));
    }

    @Test
    void aPortIsNeverGuessed() {
        Names names = room();
        assertThat(names.ports("core1", "20")).hasSize(2);
        assertThat(names.ports("gpu01", "1")).hasSize(2);
        for (String absent : List.of("66", "0", "33/1", "2/3", "2/2/1", "x", "", "99999999999999999999")) {
            assertThat(names.ports("leaf1", absent)).as(absent).isEmpty();
        }
        assertThat(names.ports("gpu01", "mlx5_2")).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> names.port("leaf1", "66"))
                .withMessage("no port is named 'leaf1 66'");
    }

    private Names room() {
        NodeBuilder leaf = chip("MF0;leaf1:MQM9700/U1", QUANTUM_2, 65);
        chip("MF0;core1:MCS8500/L06/U1", QUANTUM, 41);
        chip("MF0;core1:MCS8500/L06/U2", QUANTUM, 41);
        adapter("gpu01 mlx5_0", 1).port(1).connect(leaf.port(1));
        adapter("gpu01 mlx5_1", 2).port(2).connect(leaf.port(2));
        return builder.build().names();
    }

    @Test
    void aLeafWithoutHostsAndASpineWithOneKeepTheirTiers() {
        List<NodeBuilder> spines = List.of(chip("spine1", 0, 8), chip("spine2", 0, 8));
        adapter("manager", 1).port(1).connect(spines.getFirst().port(8));
        for (int i = 1; i <= 3; i++) {
            NodeBuilder leaf = chip("leaf" + i, 0, 8);
            leaf.port(7).connect(spines.get(0).port(i));
            leaf.port(8).connect(spines.get(1).port(i));
            for (int host = 1; host <= 4 && i < 3; host++) {
                adapter("node" + i + host, 1).port(1).connect(leaf.port(host));
            }
        }
        chip("island", 0, 8);
        Topology topology = builder.build();
        assertThat(topology.tiers().all().stream()
                        .map(tier ->
                                HostList.format(tier.stream().map(Node::name).toList())))
                .containsExactly("island,leaf[1-3]", "spine[1-2]");
        assertThat(topology.tiers().of(topology.names().node("manager"))).isZero();
        assertThat(topology.tiers().uplinks(topology.names().node("leaf1")))
                .extracting(Port::number)
                .containsExactly(7, 8);
    }
}
