package io.ibmad.internal.sim.model;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.pma.Counter;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Nodes and cables, and what hardware does with them on its own: it trains links and forwards packets. */
public final class Subnet {
    /** The forwarding entry of a LID without a route. */
    public static final int NO_ROUTE = 0xff;

    private static final int MAX_HOPS = 255;
    private static final long ADAPTER_GUIDS = 0x0002_c903_0000_0000L;
    private static final long SWITCH_GUIDS = 0xb859_9f03_0000_0000L;

    public final List<Node> nodes = new ArrayList<>();
    public final List<Node> switches = new ArrayList<>();

    /** The forwarding tables that the subnet manager last programmed. */
    public Routes routes = Routes.none();

    public final Overrides overrides = new Overrides();

    public final Multicast multicast = new Multicast(this);

    /** Told of one end of each link that comes up, goes down or trains to another mode. */
    public Consumer<Port> linkListener = _ -> {};

    /** Told when packets may take other paths than before. */
    public Runnable pathListener = () -> {};

    /** Told of each trap, with the end port that raised it. */
    public BiConsumer<Port, Notice> trapListener = (_, _) -> {};

    private final Map<LinkModes, Optional<Mode>> bestModes = new HashMap<>();

    public Node add(NodeType type, String description, int portCount, DeviceProfile profile) {
        Node node = new Node(type, description, Numbers.checkRange("port count", portCount, 1, 254), profile);
        nodes.add(node);
        node.identify((node.isSwitch() ? SWITCH_GUIDS : ADAPTER_GUIDS) + 0x100L * nodes.size());
        if (node.isSwitch()) {
            node.switchIndex = switches.size();
            node.port(0).state = PortState.INIT;
            node.port(0).mode = new Mode(LinkWidth.X4, profile.speed());
            switches.add(node);
        }
        return node;
    }

    /** Plugs in a cable. Its link is down until it is {@linkplain #train trained}. */
    public static void cable(Port a, Port b) {
        for (Port end : List.of(a, b)) {
            if (end.number == 0 || end.peer != null || a.equals(b)) {
                throw new IllegalArgumentException(
                        end + (end.number == 0 ? " is internal and takes no cable" : " already has a cable"));
            }
        }
        var _ = new Cable(a, b);
    }

    /** Brings a link up or down, or to another mode, as its two ends and its cable now allow. */
    public void train(Port port, Timeline time) {
        Port peer = port.peer;
        if (peer == null) {
            return;
        }
        Optional<Mode> best = port.cable().isConnected() && isWilling(port) && isWilling(peer)
                ? bestModes.computeIfAbsent(
                        port.cable().passes(port.enabled().commonWith(peer.enabled())), Subnet::best)
                : Optional.empty();
        boolean up = best.isPresent();
        Mode before = port.mode;
        port.mode = best.orElse(before);
        peer.mode = port.mode;
        if (up == port.state.isUp()) {
            if (!port.mode.equals(before)) {
                linkListener.accept(port);
            }
            return;
        }
        port.state = up ? PortState.INIT : PortState.DOWN;
        peer.state = port.state;
        if (!up) {
            port.meters.add(Counter.LINK_DOWNED, 1, time.now());
            peer.meters.add(Counter.LINK_DOWNED, 1, time.now());
        }
        linkListener.accept(port);
    }

    /** Unplugs a cable's end, and plugs it in elsewhere. */
    public void move(Port from, Port to, Timeline time) {
        Port far = from.peer;
        if (far == null || to.peer != null || to.number == 0) {
            throw new IllegalArgumentException(far == null ? from + " has no cable" : to + " is not free");
        }
        Cable cable = from.cable();
        Runnable reconnect = cable.disconnect();
        train(from, time);
        from.peer = null;
        from.cable = null;
        cable.plug(far, to);
        reconnect.run();
        train(far, time);
    }

    /** Takes a link down, and brings it up again if it can. */
    public void bounce(Port port, Timeline time) {
        if (port.peer != null) {
            Runnable reconnect = port.cable().disconnect();
            train(port, time);
            reconnect.run();
            train(port, time);
        }
    }

    /** A switch's forwarding entry for a LID. */
    public int exitPort(Node node, int lid) {
        Integer wrong = node.misroutes == null ? null : node.misroutes.get(lid);
        return wrong != null ? wrong : programmedPort(node, lid);
    }

    /** The highest LID in a switch's forwarding table. */
    public int top(Node node) {
        return node.table != null ? node.table.length - 1 : routes.top();
    }

    /** A copy of a switch's forwarding table up to a LID, to change and give to the switch. */
    public byte[] writableTable(Node node, int top) {
        byte[] table = new byte[top + 1];
        for (int lid = 0; lid <= top; lid++) {
            table[lid] = (byte) programmedPort(node, lid);
        }
        return table;
    }

    /** Sends a trap from an end port to the subnet manager. */
    public void raise(Port issuer, Trap trap, UnaryOperator<AttributeBuilder<Notice>> details) {
        trapListener.accept(
                issuer,
                details.apply(trap.notice(issuer.node.type.code(), new Lid(issuer.lid)))
                        .build());
    }

    /** The end ports that directed routes reach from one, in the order in which their nodes were added. */
    public Set<Port> reach(Port start) {
        Set<Port> reached = new HashSet<>(List.of(start));
        ArrayDeque<Port> queue = new ArrayDeque<>(reached);
        for (Port end = queue.poll(); end != null; end = queue.poll()) {
            for (Port exit : end.served()) {
                Port peer = exit.link();
                if (peer != null && reached.add(peer.endPort()) && peer.node.isSwitch()) {
                    queue.add(peer.endPort());
                }
            }
        }
        Set<Port> ordered = LinkedHashSet.newLinkedHashSet(reached.size());
        nodes.forEach(node -> node.endPorts().stream().filter(reached::contains).forEach(ordered::add));
        return ordered;
    }

    /**
     * Follows the tables and cables from an end port to a LID.
     *
     * @param smp whether the packet may cross links that are up but not active
     * @param exits collects the ports that it leaves by
     * @return the port by which it enters its destination, or null if it is dropped
     */
    public @Nullable Port follow(Port source, int lid, boolean smp, @Nullable List<Port> exits) {
        if (source.owns(lid)) {
            return smp || source.state.isActive() ? source : null;
        }
        Port at = source;
        for (int hops = 0; hops < MAX_HOPS; hops++) {
            Port exit = at;
            if (at.node.isSwitch()) {
                int number = exitPort(at.node, lid);
                if (number == 0 || !at.node.hasPort(number)) {
                    return number == 0 && at.endPort().owns(lid) ? at : null;
                }
                exit = at.node.port(number);
            }
            at = exit.link();
            if (at == null || !(smp || (exit.state.isActive() && at.state.isActive()))) {
                return null;
            }
            if (exits != null) {
                exits.add(exit);
            }
            if (!at.node.isSwitch()) {
                return at.owns(lid) ? at : null;
            }
        }
        return null;
    }

    private int programmedPort(Node node, int lid) {
        if (node.table == null) {
            return routes.exitPort(node, lid);
        }
        return lid < node.table.length ? Byte.toUnsignedInt(node.table[lid]) : NO_ROUTE;
    }

    private static Optional<Mode> best(LinkModes modes) {
        return Optional.of(new Mode(modes.widest(), modes.fastest())).filter(mode -> mode.bitsPerSecond() > 0);
    }

    private static boolean isWilling(Port port) {
        return !port.disabled && port.node.outages == 0;
    }
}
