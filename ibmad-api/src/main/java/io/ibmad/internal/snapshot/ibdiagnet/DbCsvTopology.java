package io.ibmad.internal.snapshot.ibdiagnet;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.discovery.Assembly;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the topology from the tables of a db_csv file, which leaves out the ports that are down. */
final class DbCsvTopology {
    /** A speed's cell has PortInfo's LinkSpeed in its low byte, and LinkSpeedExt in the next. */
    private static final int EXTENDED_SHIFT = 8;

    private static final int KNOWN_SPEED_BITS = 16;

    private final TopologyBuilder topology = Topology.builder();
    private final Map<Guid, NodeInfo> nodes = new HashMap<>();
    private final Map<PortId, PortInfo> ports = new LinkedHashMap<>();
    private final Map<PortId, MellanoxExtendedPortInfo> mellanox = new HashMap<>();
    private final Set<PortId> ofOtherSpeed = new HashSet<>();
    private final Set<PortId> cabled = new HashSet<>();

    private DbCsvTopology() {}

    static Topology read(Tables tables) {
        DbCsvTopology reader = new DbCsvTopology();
        tables.forEach("NODES", reader::addNode);
        tables.forEach(
                "SWITCHES",
                row -> reader.topology
                        .node(row.node())
                        .switchInfo(row.fill(Columns.SWITCH).build()));
        tables.forEach("PORTS", reader::addPort);
        tables.forEach(
                "EXTENDED_PORT_INFO",
                row -> reader.mellanox.put(
                        row.port(), row.fill(Columns.MELLANOX_PORT).build()));
        tables.forEach("LINKS", reader::addLink);
        reader.ports.forEach(reader::finishPort);
        return reader.topology.build();
    }

    private void addNode(Row row) {
        NodeInfo info = row.fillAll(Columns.NODE).build();
        NodeBuilder node = topology.add(
                        NodeType.of(row.number("NodeType", 0xff)), row.node(), row.number("NumPorts", LidPort.MAX_PORT))
                .nodeInfo(info, null)
                .description(row.text("NodeDesc"));
        // ibdiagnet lists the nodes as it finds them, so the first is the one that it ran on.
        if (nodes.isEmpty()) {
            topology.origin(node.port(info.isSwitch() ? 0 : info.localPortNum()));
        }
        nodes.put(row.node(), info);
    }

    private void addPort(Row row) {
        PortId id = row.port();
        port(id).guid(new Guid(row.number("PortGUID")));
        // The other columns may be missing from the files of other versions, and no check rests on them.
        Stream.of("LID", "CapMsk", "PortState", "PortPhyState", "LinkWidthActv", "LinkWidthSup", "LinkWidthEn")
                .forEach(row::number);
        AttributeBuilder<PortInfo> info = row.fill(Columns.PORT);
        setSpeeds(info, row.number("LinkSpeedActv"), PortInfo.LINK_SPEED_ACTIVE, PortInfo.LINK_SPEED_EXT_ACTIVE);
        setSpeeds(info, row.number("LinkSpeedSup"), PortInfo.LINK_SPEED_SUPPORTED, PortInfo.LINK_SPEED_EXT_SUPPORTED);
        setSpeeds(info, row.number("LinkSpeedEn"), PortInfo.LINK_SPEED_ENABLED, PortInfo.LINK_SPEED_EXT_ENABLED);
        if (row.number("LinkSpeedActv") >>> KNOWN_SPEED_BITS != 0) {
            ofOtherSpeed.add(id);
        }
        ports.put(id, info.build());
    }

    private static void setSpeeds(
            AttributeBuilder<PortInfo> info, long cell, Field<PortInfo> legacy, Field<PortInfo> extended) {
        info.set(legacy, cell & 0xff).set(extended, (cell >>> EXTENDED_SHIFT) & 0xff);
    }

    private void addLink(Row row) {
        PortId first = new PortId(new Guid(row.number("NodeGuid1")), row.number("PortNum1", LidPort.MAX_PORT));
        PortId second = new PortId(new Guid(row.number("NodeGuid2")), row.number("PortNum2", LidPort.MAX_PORT));
        port(first).connect(port(second));
        cabled.addAll(List.of(first, second));
    }

    private void finishPort(PortId id, PortInfo info) {
        PortInfo endPort = requireNonNull(nodes.get(id.node())).isSwitch() ? ports.get(new PortId(id.node(), 0)) : info;
        LinkStatus link = Assembly.status(info, endPort, mellanox.get(id), false);
        // What the higher bits of a speed mean is not published. Only FDR10 shows in another table.
        boolean unknown = ofOtherSpeed.contains(id) && !link.speed().equals(LinkSpeed.FDR10);
        port(id).portInfo(info, unknown ? link.withUnknownSpeed() : link);
        if (id.number() != 0 && info.isUp() && !cabled.contains(id)) {
            topology.gap(new Gap.Unrecorded(id, Gap.Unknown.PEER));
        }
    }

    private PortBuilder port(PortId id) {
        return topology.node(id.node()).port(id.number());
    }
}
