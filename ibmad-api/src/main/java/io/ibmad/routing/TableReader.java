package io.ibmad.routing;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.SubnetManagement;
import io.ibmad.Survey;
import io.ibmad.address.Guid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.MulticastTable;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Gatherers;

/** Reads forwarding tables from switches. It keeps nothing between calls, and any thread may use it. */
public final class TableReader {
    /** Enough to keep any window full, while the requests for the largest tables still fit in memory. */
    private static final int SWITCHES_AT_ONCE = 512;

    private interface Assembler<B, T> {
        T assemble(SwitchBlocks from, List<Integer> modifiers, List<B> blocks);
    }

    private record Kind<B extends SmpAttribute<B>, T>(
            AttributeType<B> block, Function<SwitchBlocks, List<Integer>> modifiers, Assembler<B, T> assembler) {}

    private static final Kind<LinearForwardingBlock, UnicastTable> UNICAST =
            new Kind<>(LinearForwardingBlock.TYPE, SwitchBlocks::unicastModifiers, SwitchBlocks::unicast);
    private static final Kind<MulticastForwardingBlock, MulticastTable> MULTICAST =
            new Kind<>(MulticastForwardingBlock.TYPE, SwitchBlocks::multicastModifiers, SwitchBlocks::multicast);

    private final Fabric fabric;

    /** Reads through an open fabric. */
    public TableReader(Fabric fabric) {
        this.fabric = fabric;
    }

    /**
     * Reads one switch's unicast table.
     *
     * @throws NotSupportedException if the node is not a switch
     */
    public UnicastTable unicast(NodeAddress node) {
        return readOne(UNICAST, node);
    }

    /**
     * Reads the unicast tables of all switches of a topology: by directed route if it was discovered, else by LID. A
     * switch counts as missed if another node now answers there.
     */
    public TableSweep unicast(Topology topology) {
        return unicast(topology, topology.switches());
    }

    /** Reads the unicast tables of chosen switches of a topology, as {@link #unicast(Topology)} does. */
    public TableSweep unicast(Topology topology, List<Node> switches) {
        SortedMap<Guid, IbmadException> missed = new TreeMap<>();
        return sweep(ForwardingTables.of(readAll(UNICAST, topology, switches, missed), List.of()), missed);
    }

    /**
     * Reads one switch's multicast table.
     *
     * @throws NotSupportedException if the node is not a switch
     */
    public MulticastTable multicast(NodeAddress node) {
        return readOne(MULTICAST, node);
    }

    /** Reads the multicast tables of all switches, as {@link #unicast(Topology)} does. */
    public TableSweep multicast(Topology topology) {
        SortedMap<Guid, IbmadException> missed = new TreeMap<>();
        return sweep(ForwardingTables.of(List.of(), readAll(MULTICAST, topology, topology.switches(), missed)), missed);
    }

    private TableSweep sweep(ForwardingTables tables, SortedMap<Guid, IbmadException> missed) {
        return new TableSweep(fabric.source().simulated() ? tables.asSimulated() : tables, missed);
    }

    private <B extends SmpAttribute<B>, T> T readOne(Kind<B, T> kind, NodeAddress node) {
        SubnetManagement subnet = fabric.subnet();
        NodeInfo identity = subnet.get(NodeInfo.TYPE, node);
        if (!identity.isSwitch()) {
            throw new NotSupportedException(
                    "read the forwarding table of", "node " + identity.nodeGuid(), "it is not a switch", "");
        }
        SwitchBlocks from =
                new SwitchBlocks(identity.nodeGuid(), identity.numPorts(), subnet.get(SwitchInfo.TYPE, node));
        List<Integer> modifiers = kind.modifiers().apply(from);
        List<SmpTarget> targets = modifiers.stream()
                .map(modifier -> new SmpTarget(node, modifier))
                .toList();
        return kind.assembler()
                .assemble(
                        from,
                        modifiers,
                        subnet.getAll(kind.block(), targets).stream()
                                .map(Outcome::orElseThrow)
                                .toList());
    }

    private <B extends SmpAttribute<B>, T> List<T> readAll(
            Kind<B, T> kind, Topology topology, List<Node> switches, Map<Guid, IbmadException> missed) {
        Survey survey = fabric.survey(topology);
        // Each switch is asked anew where its tables end, since the topology may be old.
        Readings<SwitchInfo> infos = survey.get(
                SwitchInfo.TYPE, switches.stream().map(node -> node.port(0)).toList());
        noteMissed(infos, missed);
        Function<Port, SwitchBlocks> layout = port -> new SwitchBlocks(
                port.node().guid(),
                port.node().portCount(),
                requireNonNull(infos.get(port)).orElseThrow());
        Function<Port, List<Integer>> modifiers = layout.andThen(kind.modifiers());
        List<T> tables = new ArrayList<>();
        infos.answered().keySet().stream()
                .gather(Gatherers.windowFixed(SWITCHES_AT_ONCE))
                .forEach(batch -> {
                    Readings<List<B>> blocks = survey.getBlocks(kind.block(), batch, modifiers);
                    noteMissed(blocks, missed);
                    blocks.answered()
                            .forEach((port, read) -> tables.add(
                                    kind.assembler().assemble(layout.apply(port), modifiers.apply(port), read)));
                });
        return tables;
    }

    /** Every switch has a table, so one that is not applicable is missed too: a saved fabric lacks it. */
    private static void noteMissed(Readings<?> readings, Map<Guid, IbmadException> missed) {
        readings.forEach((port, outcome) ->
                outcome.failure().ifPresent(cause -> missed.put(port.node().guid(), cause)));
    }
}
