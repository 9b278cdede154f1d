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
import io.ibmad.notice.TrapDetails;
import io.ibmad.pma.Counter;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nodes and cables, and what hardware does with them on its own: it trains links and forwards packets. */
public final class Subnet {

    private static final long ADAPTER_GUIDS = 0x0002_c903_0000_0000L;
    private static final long SWITCH_GUIDS = 0xb859_9f03_0000_0000L;

    public final Forwarding forwarding = new Forwarding();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node> switches = new ArrayList<>();
    private final List<Port> endPorts = new ArrayList<>();
    private final Map<LinkModes, Optional<LinkMode>> bestModes = new HashMap<>();

    private @Nullable Timeline time;
    private @Nullable Observer observer;

    /** Hears what the hardware does. */
    public interface Observer {
        /** A link came up, went down or trained to another mode. */
        void linkChanged();

        /** A fault began or ceased to hold a port at a state or a LID. */
        void portHeldOrReleased();

        /** Packets may take other paths than before. */
        void pathsChanged();

        /** An end port has something to tell its subnet manager. */
        void raised(Port issuer, Notice notice);
    }

    /** Trains every link. From then on the observer hears of each change. */
    public void switchOn(Timeline time, Observer observer) {
        this.time = time;
        nodes.forEach(node -> train(node));
        this.observer = observer;
    }

    /** Every node, in the order in which they were added. */
    public List<Node> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    public List<Node> switches() {
        return Collections.unmodifiableList(switches);
    }

    /** The end ports of all nodes, in the same order. */
    public List<Port> endPorts() {
        return Collections.unmodifiableList(endPorts);
    }

    public Node add(NodeType type, String description, int portCount, DeviceProfile profile) {
        Node node =
                new Node(type, description, Numbers.checkRange("port count", portCount, 1, 254), profile, forwarding);
        nodes.add(node);
        long guid = (node.isSwitch() ? SWITCH_GUIDS : ADAPTER_GUIDS) + 0x100L * nodes.size();
        node.identify(guid, guid);
        for (Port port : node.endPorts()) {
            port.endPortIndex = endPorts.size();
            endPorts.add(port);
        }
        if (node.isSwitch()) {
            node.switchIndex = switches.size();
            node.port(0).state = PortState.INIT;
            node.port(0).mode = new LinkMode(LinkWidth.X4, profile.speed());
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

    /** Trains each link of a node. */
    public void train(Node node) {
        node.ports().forEach(port -> train(port));
    }

    /** Brings a link up or down, or to another mode, as its two ends and its cable now allow. */
    public void train(Port port) {
        Port peer = port.peer;
        if (peer == null) {
            return;
        }
        Optional<LinkMode> best = port.cable().isConnected() && isWilling(port) && isWilling(peer)
                ? bestModes.computeIfAbsent(
                        port.cable().passes(port.enabled().commonWith(peer.enabled())), Subnet::best)
                : Optional.empty();
        boolean up = best.isPresent();
        port.signal.settle(now());
        peer.signal.settle(now());
        LinkMode before = port.mode;
        port.mode = best.orElse(before);
        peer.mode = port.mode;
        if (up == port.state.isUp()) {
            if (!port.mode.equals(before)) {
                linkChanged(port, peer);
            }
            return;
        }
        port.state = up ? PortState.INIT : PortState.DOWN;
        peer.state = port.state;
        forwarding.forget();
        if (!up) {
            port.counters.add(Counter.LINK_DOWNED, 1, now());
            peer.counters.add(Counter.LINK_DOWNED, 1, now());
            port.signal.linkFell(peer);
        }
        linkChanged(port, peer);
    }

    /** Unplugs a cable's end, and plugs it in elsewhere. */
    public void move(Port from, Port to) {
        Port far = from.peer;
        if (far == null || to.peer != null || to.number == 0) {
            throw new IllegalArgumentException(far == null ? from + " has no cable" : to + " is not free");
        }
        Cable cable = from.cable();
        Runnable reconnect = cable.disconnect();
        train(from);
        from.peer = null;
        from.cable = null;
        cable.plug(far, to);
        reconnect.run();
        train(far);
    }

    /** Takes a link down, and brings it up again if it can. */
    public void bounce(Port port) {
        if (port.peer != null) {
            Runnable reconnect = port.cable().disconnect();
            train(port);
            reconnect.run();
            train(port);
            port.signal.linkBounced();
        }
    }

    /** Cuts a node's power, until the returned action is run. It comes back with no counts and no settings. */
    public Runnable switchOff(Node node) {
        node.outages++;
        train(node);
        return () -> {
            if (--node.outages == 0) {
                node.restart(now());
                train(node);
            }
        };
    }

    /** Brings both ends of a cable back to the state that it is now held in, if they are past it. */
    public void applyCeiling(Cable cable) {
        Port end = cable.end();
        Port peer = Objects.requireNonNull(end.peer);
        end.enter(end.state);
        peer.enter(peer.state);
        portHeldOrReleased();
        if (end.state.isUp()) {
            reportPortStateChange(end, peer);
        }
    }

    public void portHeldOrReleased() {
        pathsChanged();
        observer().portHeldOrReleased();
    }

    public void pathsChanged() {
        observer().pathsChanged();
    }

    /** Has an end port send a trap to its subnet manager. */
    public void raise(Port issuer, Trap trap, UnaryOperator<AttributeBuilder<Notice>> details) {
        raise(
                issuer,
                details.apply(trap.notice(issuer.node.type.code(), new Lid(issuer.lid())))
                        .build());
    }

    public void raise(Port issuer, Notice notice) {
        observer().raised(issuer, notice);
    }

    /** The end ports that directed routes reach from one, in the order in which their nodes were added. */
    public Set<Port> reach(Port start) {
        BitSet reached = new BitSet(endPorts.size());
        reached.set(start.endPortIndex);
        ArrayDeque<Port> queue = new ArrayDeque<>(List.of(start));
        for (Port end = queue.poll(); end != null; end = queue.poll()) {
            for (Port exit : end.served()) {
                Port peer = exit.link();
                if (peer != null && !reached.get(peer.endPort().endPortIndex)) {
                    reached.set(peer.endPort().endPortIndex);
                    if (peer.node.isSwitch()) {
                        queue.add(peer.endPort());
                    }
                }
            }
        }
        Set<Port> ordered = LinkedHashSet.newLinkedHashSet(reached.cardinality());
        reached.stream().forEach(index -> ordered.add(endPorts.get(index)));
        return ordered;
    }

    private void linkChanged(Port end, Port peer) {
        if (observer != null) {
            pathsChanged();
            observer().linkChanged();
            reportPortStateChange(end, peer);
        }
    }

    private void reportPortStateChange(Port end, Port peer) {
        Stream.of(end.node, peer.node)
                .distinct()
                .filter(node -> node.isSwitch() && node.outages == 0)
                .forEach(node -> {
                    node.portStateChanged = true;
                    Port issuer = node.port(0);
                    raise(issuer, Trap.PORT_STATE_CHANGED, notice -> notice.set(TrapDetails.SWITCH_LID, issuer.lid()));
                });
    }

    private long now() {
        return Objects.requireNonNull(time, "the subnet is not switched on").now();
    }

    private Observer observer() {
        return Objects.requireNonNull(observer, "the subnet is not switched on");
    }

    private static Optional<LinkMode> best(LinkModes modes) {
        return Optional.of(new LinkMode(modes.widest(), modes.fastest())).filter(mode -> mode.bitsPerSecond() > 0);
    }

    private static boolean isWilling(Port port) {
        return !port.disabled && port.node.outages == 0;
    }
}
