package io.ibmad.internal.sim.model;

import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.link.PortState;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.DeviceProfile;
import io.ibmad.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

    /** Told of one end of each link that comes up or goes down. */
    public Consumer<Port> linkListener = _ -> {};

    public Node add(Node.Kind kind, String description, int portCount, DeviceProfile profile) {
        Node node = new Node(kind, description, Numbers.checkRange("port count", portCount, 1, 254), profile);
        nodes.add(node);
        node.identify((node.isSwitch() ? SWITCH_GUIDS : ADAPTER_GUIDS) + 0x100L * nodes.size());
        if (node.isSwitch()) {
            node.switchIndex = switches.size();
            node.port(0).state = PortState.INIT;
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
        a.peer = b;
        b.peer = a;
    }

    /** Brings a link up or down, as its two ends now allow. */
    public void train(Port port, Timeline time) {
        Port peer = port.peer;
        if (peer == null) {
            return;
        }
        boolean up = isWilling(port) && isWilling(peer);
        if (up == port.state.isUp()) {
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

    /** Takes a link down, and brings it up again if it can. */
    public void bounce(Port port, Timeline time) {
        port.breaks++;
        train(port, time);
        port.breaks--;
        train(port, time);
    }

    /** A switch's forwarding entry for a LID. */
    public int exitPort(Node node, int lid) {
        return routes.exitPort(node, lid);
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

    private static boolean isWilling(Port port) {
        return port.breaks == 0 && !port.disabled && port.node.outages == 0;
    }
}
