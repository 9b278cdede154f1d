package io.ibmad.internal.smp;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.Guid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.NodePort;
import io.ibmad.address.PKey;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.Outcome;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.GuidInfo;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Finds the size of a table, reads its blocks at once, and joins them. */
public final class Tables {
    private static final String READ_P_KEYS = "read the P_Keys of";

    private final SmpClient client;

    /** Reads through this client. */
    public Tables(SmpClient client) {
        this.client = client;
    }

    /** Where a table of {@code size} entries lies: block {@code n} has the modifier that the function gives. */
    private record Extent(NodeAddress node, int size, int entriesPerBlock, IntUnaryOperator modifier) {
        List<SmpTarget> blocks() {
            return IntStream.range(0, Math.ceilDiv(size, entriesPerBlock))
                    .mapToObj(block -> new SmpTarget(node, modifier.applyAsInt(block)))
                    .toList();
        }

        /** The last block is padded past the table's end. */
        <A, T> List<T> join(List<A> blocks, Function<A, List<T>> entries) {
            return blocks.stream()
                    .flatMap(block -> entries.apply(block).stream())
                    .limit(size)
                    .toList();
        }
    }

    /** Reads an end port's GUIDs. */
    public List<Guid> guids(NodeAddress node) {
        NodeAddress address = client.resolve(node);
        int size = client.get(PortInfo.TYPE, address, 0).guidCap();
        return read(GuidInfo.TYPE, new Extent(address, size, GuidInfo.ENTRIES, block -> block), GuidInfo::guids);
    }

    /** Reads a port's lanes for each input port. */
    public List<SlToVlTable> slToVl(NodePort port) {
        NodeAddress address = client.resolve(port.node());
        NodeInfo node = nodeOf("read the SL to VL tables of", port, address);
        Extent extent = node.isSwitch()
                ? new Extent(address, node.numPorts() + 1, 1, input -> SlToVlTable.modifier(input, port.port()))
                : new Extent(address, 1, 1, _ -> 0);
        return read(SlToVlTable.TYPE, extent, List::of);
    }

    /** Reads a port's two arbitration tables. */
    public VlArbitration vlArbitration(NodePort port) {
        NodeAddress address = client.resolve(port.node());
        NodeInfo node = nodeOf("read the VL arbitration of", port, address);
        if (node.isSwitch()
                && port.port() == 0
                && !client.get(SwitchInfo.TYPE, address, 0).enhancedPort0()) {
            return new VlArbitration(List.of(), List.of());
        }
        PortInfo info = client.get(PortInfo.TYPE, address, port.port());
        return new VlArbitration(
                turns(address, port.port(), VlArbitrationBlock.FIRST_LOW_BLOCK, info.vlArbitrationLowCap()),
                turns(address, port.port(), VlArbitrationBlock.FIRST_HIGH_BLOCK, info.vlArbitrationHighCap()));
    }

    private List<VlArbitration.Turn> turns(NodeAddress node, int port, int firstBlock, int capacity) {
        // Whatever the port claims, a table has two blocks; a third would be the other table's.
        int size = Math.min(capacity, 2 * VlArbitrationBlock.ENTRIES);
        Extent extent = new Extent(
                node, size, VlArbitrationBlock.ENTRIES, block -> VlArbitrationBlock.modifier(port, firstBlock + block));
        return read(VlArbitrationBlock.TYPE, extent, VlArbitrationBlock::turns);
    }

    /** Reads a port's P_Keys. */
    public List<PKey> pKeys(NodePort port) {
        return pKeys(List.of(port)).getFirst().orElseThrow();
    }

    /** Reads many ports' P_Keys in three rounds: the nodes, the switches among them, and every block. */
    public List<Outcome<List<PKey>>> pKeys(List<NodePort> ports) {
        Map<NodeAddress, Outcome<NodeAddress>> addresses =
                client.resolveAll(ports.stream().map(NodePort::node));
        Function<NodeAddress, Outcome<List<SmpTarget>>> once =
                node -> at(addresses, node).map(address -> List.of(new SmpTarget(address, 0)));
        Map<NodeAddress, Outcome<List<NodeInfo>>> nodes = client.getEach(NodeInfo.TYPE, addresses.keySet(), once);
        Function<NodePort, Outcome<NodeInfo>> nodeOf =
                port -> at(nodes, port.node()).map(List::getFirst);
        List<NodeAddress> enforcing = ports.stream()
                .filter(port ->
                        nodeOf.apply(port).map(node -> isExternal(port, node)).orElse(false))
                .map(NodePort::node)
                .toList();
        Map<NodeAddress, Outcome<List<SwitchInfo>>> switches = client.getEach(SwitchInfo.TYPE, enforcing, once);
        Function<NodePort, Outcome<Extent>> extentOf = port -> nodeOf.apply(port)
                .flatMap(node -> pKeyCount(port, node, switches))
                .map(size -> new Extent(
                        at(addresses, port.node()).orElseThrow(),
                        size,
                        PKeyBlock.ENTRIES,
                        block -> PKeyBlock.modifier(port.port(), block)));
        Map<NodePort, Outcome<List<PKeyBlock>>> blocks = client.getEach(
                PKeyBlock.TYPE, ports, port -> extentOf.apply(port).map(Extent::blocks));
        return ports.stream()
                .map(port -> at(blocks, port)
                        .map(read -> extentOf.apply(port).orElseThrow().join(read, PKeyBlock::keys)))
                .toList();
    }

    private static Outcome<Integer> pKeyCount(
            NodePort port, NodeInfo node, Map<NodeAddress, Outcome<List<SwitchInfo>>> switches) {
        return Ports.obstacle(READ_P_KEYS, port, node)
                .<Outcome<Integer>>map(Outcome.Failure::new)
                .orElseGet(() -> isExternal(port, node)
                        ? at(switches, port.node()).map(info -> info.getFirst().partitionEnforcementCap())
                        : new Outcome.Success<>(node.partitionCap()));
    }

    private static <K, V> V at(Map<K, V> map, K key) {
        return requireNonNull(map.get(key));
    }

    private static boolean isExternal(NodePort port, NodeInfo node) {
        return node.isSwitch() && port.port() != 0;
    }

    private NodeInfo nodeOf(String operation, NodePort port, NodeAddress address) {
        NodeInfo node = client.get(NodeInfo.TYPE, address, 0);
        Ports.requireReachable(operation, port, node);
        return node;
    }

    private <A extends SmpAttribute<A>, T> List<T> read(
            AttributeType<A> type, Extent extent, Function<A, List<T>> entries) {
        return extent.join(
                client.getAll(type, extent.blocks()).stream()
                        .map(Outcome::orElseThrow)
                        .toList(),
                entries);
    }
}
