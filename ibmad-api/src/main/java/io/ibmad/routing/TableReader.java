package io.ibmad.routing;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.SubnetManagement;
import io.ibmad.address.Guid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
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
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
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

    private final SubnetManagement subnet;

    /** Reads through an open fabric. */
    public TableReader(Fabric fabric) {
        subnet = fabric.subnet();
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
        SortedMap<Guid, IbmadException> missed = new TreeMap<>();
        return new TableSweep(ForwardingTables.of(readAll(UNICAST, topology, missed), List.of()), missed);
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
        return new TableSweep(ForwardingTables.of(List.of(), readAll(MULTICAST, topology, missed)), missed);
    }

    private <B extends SmpAttribute<B>, T> T readOne(Kind<B, T> kind, NodeAddress node) {
        NodeInfo identity = subnet.get(NodeInfo.TYPE, node);
        if (!identity.isSwitch()) {
            throw new NotSupportedException(
                    "read the forwarding table of", "node " + identity.nodeGuid(), "it is not a switch", "");
        }
        SwitchBlocks blocks = new SwitchBlocks(identity, subnet.get(SwitchInfo.TYPE, node));
        return readBlocks(kind, List.of(Map.entry(node, blocks))).getFirst().orElseThrow();
    }

    private <B extends SmpAttribute<B>, T> List<T> readAll(
            Kind<B, T> kind, Topology topology, Map<Guid, IbmadException> missed) {
        List<T> tables = new ArrayList<>();
        for (List<Map.Entry<NodeAddress, SwitchBlocks>> batch : survey(topology, missed).stream()
                .gather(Gatherers.windowFixed(SWITCHES_AT_ONCE))
                .toList()) {
            List<Outcome<T>> outcomes = readBlocks(kind, batch);
            for (int i = 0; i < batch.size(); i++) {
                switch (outcomes.get(i)) {
                    case Outcome.Success<T>(T table) -> tables.add(table);
                    case Outcome.Failure<T>(IbmadException cause) ->
                        missed.put(batch.get(i).getValue().node().nodeGuid(), cause);
                }
            }
        }
        return tables;
    }

    /** Asks each switch anew who it is and where its tables end, since the topology may be old. */
    private List<Map.Entry<NodeAddress, SwitchBlocks>> survey(Topology topology, Map<Guid, IbmadException> missed) {
        Map<Guid, NodeAddress> addresses = new LinkedHashMap<>();
        for (Node node : topology.switches()) {
            if (node.route().isPresent()) {
                addresses.put(node.guid(), node.route().get());
            } else if (node.port(0).lid().isUnicast()) {
                addresses.put(node.guid(), node.port(0).lid());
            } else {
                missed.put(node.guid(), notFound(node.guid(), "the topology gives it neither a route nor a LID"));
            }
        }
        Map<Guid, NodeInfo> identities = ask(NodeInfo.TYPE, addresses, missed);
        identities.forEach((guid, identity) -> {
            if (!topology.node(guid).orElseThrow().port(0).isDescribedBy(identity)) {
                missed.put(guid, notFound(guid, "node " + identity.nodeGuid() + " answers in its place"));
            }
        });
        // A switch may have been recognised by its port GUID. Its table still goes under the topology's GUID.
        identities.replaceAll((guid, identity) ->
                identity.toBuilder().set(NodeInfo.NODE_GUID, guid.value()).build());
        Map<Guid, SwitchInfo> infos = ask(SwitchInfo.TYPE, addresses, missed);
        List<Map.Entry<NodeAddress, SwitchBlocks>> found = new ArrayList<>();
        infos.forEach((guid, info) -> found.add(Map.entry(
                requireNonNull(addresses.get(guid)), new SwitchBlocks(requireNonNull(identities.get(guid)), info))));
        return found;
    }

    /** Asks the switches that are not yet missed. */
    private <A extends SmpAttribute<A>> Map<Guid, A> ask(
            AttributeType<A> type, Map<Guid, NodeAddress> addresses, Map<Guid, IbmadException> missed) {
        addresses.keySet().removeAll(missed.keySet());
        List<SmpTarget> targets =
                addresses.values().stream().map(node -> new SmpTarget(node, 0)).toList();
        Iterator<Outcome<A>> outcomes = subnet.getAll(type, targets).iterator();
        Map<Guid, A> answers = new LinkedHashMap<>();
        for (Guid guid : addresses.keySet()) {
            switch (outcomes.next()) {
                case Outcome.Success<A>(A answer) -> answers.put(guid, answer);
                case Outcome.Failure<A>(IbmadException cause) -> missed.put(guid, cause);
            }
        }
        return answers;
    }

    private <B extends SmpAttribute<B>, T> List<Outcome<T>> readBlocks(
            Kind<B, T> kind, List<Map.Entry<NodeAddress, SwitchBlocks>> switches) {
        List<List<Integer>> modifiers = new ArrayList<>();
        List<SmpTarget> targets = new ArrayList<>();
        for (Map.Entry<NodeAddress, SwitchBlocks> entry : switches) {
            modifiers.add(kind.modifiers().apply(entry.getValue()));
            modifiers.getLast().forEach(modifier -> targets.add(new SmpTarget(entry.getKey(), modifier)));
        }
        List<Outcome<B>> replies = subnet.getAll(kind.block(), targets);
        List<Outcome<T>> tables = new ArrayList<>();
        for (int i = 0, start = 0; i < switches.size(); i++) {
            SwitchBlocks from = switches.get(i).getValue();
            List<Integer> asked = modifiers.get(i);
            tables.add(whole(replies.subList(start, start + asked.size()))
                    .map(blocks -> kind.assembler().assemble(from, asked, blocks)));
            start += asked.size();
        }
        return tables;
    }

    private static <B> Outcome<List<B>> whole(List<Outcome<B>> replies) {
        List<B> blocks = new ArrayList<>(replies.size());
        for (Outcome<B> reply : replies) {
            if (reply instanceof Outcome.Failure<B>(IbmadException cause)) {
                return new Outcome.Failure<>(cause);
            }
            blocks.add(reply.orElseThrow());
        }
        return new Outcome.Success<>(blocks);
    }

    private static NotFoundException notFound(Guid guid, String problem) {
        return new NotFoundException("find", "switch " + guid, problem, "Discover the fabric again");
    }
}
