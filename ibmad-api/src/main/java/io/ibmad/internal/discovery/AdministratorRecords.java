package io.ibmad.internal.discovery;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.transport.LocalPort;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a topology from the subnet administrator's tables, which needs no SMP. The administrator hides ports of other
 * partitions, and the fabric may change between two tables. Whatever does not fit is left out, and shows as a gap.
 */
final class AdministratorRecords {
    private final TopologyBuilder topology = Topology.builder();
    private final Map<Guid, RecordedNode> nodes = new LinkedHashMap<>();

    /** The other tables name a node by LID alone, so they cannot be used for a LID that two nodes have. */
    private final Map<Lid, Optional<RecordedNode>> byLid = new HashMap<>();

    private static final class RecordedNode {
        final NodeInfo info;
        final NodeBuilder builder;

        /** The ports that should have a PortInfo: all of a switch, and those of an end node that have a NodeRecord. */
        final BitSet listed = new BitSet();

        final BitSet cabled = new BitSet();
        final Map<Integer, PortInfo> ports = new HashMap<>();

        RecordedNode(NodeInfo info, NodeBuilder builder) {
            this.info = info;
            this.builder = builder;
        }
    }

    private AdministratorRecords() {}

    static Topology read(Engine engine, IbmadException whyNoSmps) {
        SaClient administrator = new SaClient(engine);
        AdministratorRecords records = new AdministratorRecords();
        administrator.getTable(SaQuery.of(NodeRecord.TYPE)).forEach(records::addNode);
        if (records.nodes.isEmpty()) {
            throw new NotFoundException(
                    "get every NodeRecord from",
                    engine.targets().administrator().toString(),
                    "it lists no node",
                    "");
        }
        administrator
                .getTable(SaQuery.of(PortInfoRecord.TYPE).where(PortInfoRecord.OPTIONS, PortInfoRecord.EXTENDED_SPEEDS))
                .forEach(port -> records.owner(port.endPortLid(), port.portNum())
                        .ifPresent(node -> node.ports.put(port.portNum(), port.portInfo())));
        administrator
                .getTable(SaQuery.of(SwitchInfoRecord.TYPE))
                .forEach(record ->
                        records.owner(record.lid(), 0).ifPresent(node -> node.builder.switchInfo(record.switchInfo())));
        administrator.getTable(SaQuery.of(LinkRecord.TYPE)).forEach(records::addLink);
        records.nodes.values().forEach(records::addPorts);
        records.setOrigin(engine.targets().localPort());
        return records.topology.withoutSmps(whyNoSmps).build();
    }

    private void addNode(NodeRecord record) {
        NodeInfo info = record.nodeInfo();
        int number = info.isSwitch() ? 0 : info.localPortNum();
        if (!info.hasPort(number)) {
            throw malformed(record, "a node has port " + number + " of " + info.numPorts());
        }
        RecordedNode node = nodes.computeIfAbsent(
                info.nodeGuid(),
                guid -> new RecordedNode(
                        info,
                        topology.add(info.nodeType(), guid, info.numPorts())
                                .nodeInfo(info, null)
                                .description(record.description().text())));
        if (node.info.nodeType() != info.nodeType() || node.info.numPorts() != info.numPorts()) {
            throw malformed(record, "two different nodes have GUID " + info.nodeGuid());
        }
        node.builder.port(number).guid(info.portGuid()).lid(record.lid(), 0);
        node.listed.set(number, (info.isSwitch() ? info.numPorts() : number) + 1);
        byLid.merge(record.lid(), Optional.of(node), (a, b) -> a.equals(b) ? a : Optional.empty());
    }

    private Optional<RecordedNode> owner(Lid lid, int port) {
        return byLid.getOrDefault(lid, Optional.empty()).filter(node -> node.listed.get(port));
    }

    /** Each cable has a record for each direction, and the second finds its ports taken. */
    private void addLink(LinkRecord link) {
        RecordedNode from = freeEnd(link.fromLid(), link.fromPort());
        RecordedNode to = freeEnd(link.toLid(), link.toPort());
        if (from != null && to != null && (from != to || link.fromPort() != link.toPort())) {
            from.builder.port(link.fromPort()).connect(to.builder.port(link.toPort()));
            from.cabled.set(link.fromPort());
            to.cabled.set(link.toPort());
        }
    }

    private @Nullable RecordedNode freeEnd(Lid lid, int port) {
        return owner(lid, port)
                .filter(node -> port != 0 && !node.cabled.get(port))
                .orElse(null);
    }

    private void addPorts(RecordedNode node) {
        node.listed.stream().forEach(number -> {
            PortBuilder port = node.builder.port(number);
            PortInfo info = node.ports.get(number);
            if (info == null) {
                boolean isKnownUp = number == 0 || node.cabled.get(number);
                topology.gap(new Gap.Unrecorded(port.id(), isKnownUp ? Gap.Unknown.DETAILS : Gap.Unknown.STATE));
                return;
            }
            // No record holds the vendor's attribute that tells FDR10 from QDR.
            PortInfo endPort = node.info.isSwitch() ? node.ports.get(0) : info;
            port.portInfo(info, Assembly.status(info, endPort, null, MellanoxExtendedPortInfo.isKnownTo(node.info)));
            if (number != 0 && info.isUp() && !node.cabled.get(number)) {
                topology.gap(new Gap.Unrecorded(port.id(), Gap.Unknown.PEER));
            }
        });
    }

    /** The local port is looked up by LID, since a virtual function has a GUID that no NodeRecord lists. */
    private void setOrigin(LocalPort local) {
        owner(local.lid(), local.number()).ifPresent(node -> topology.origin(node.builder.port(local.number())));
    }

    private static MalformedMadException malformed(NodeRecord record, String problem) {
        return new MalformedMadException("use the NodeRecord of", "LID " + record.lid(), problem);
    }
}
