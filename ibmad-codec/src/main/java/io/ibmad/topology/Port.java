package io.ibmad.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.LidRange;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.PortInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A port of a {@link Node}, linked or not. It equals only itself: its {@link #id()} identifies it in another topology.
 *
 * <p>An adapter forwards no directed route, so discovery knows only those of its ports that it arrives at. The others
 * have no {@link #portInfo()}, and may well be up in another subnet.
 */
public final class Port {
    private final Node node;
    private final int number;
    private final int index;
    private final @Nullable Guid guid;
    private final Lid lid;
    private final int lmc;
    private final @Nullable LinkWidth width;
    private final @Nullable LinkSpeed speed;
    private final @Nullable PortInfo portInfo;
    private final @Nullable LinkStatus linkStatus;
    private final @Nullable DirectedRoute route;

    /**
     * Not final, because a link needs both its ports to exist. It is set once, before the topology's constructor ends.
     */
    private @Nullable Link link;

    /** What the topology's gaps say of this port. Both are set before the topology's constructor ends. */
    boolean recordedAsUp;

    boolean stateUnknown;

    Port(Node node, PortBuilder from, int index) {
        PortBuilder endPort = from.endPort();
        this.node = node;
        this.index = index;
        number = from.number;
        guid = endPort.guid;
        lid = endPort.lid;
        lmc = endPort.lmc;
        route = endPort.route;
        width = from.width;
        speed = from.speed;
        portInfo = from.portInfo;
        linkStatus = from.linkStatus;
    }

    Link linkTo(Port peer) {
        Link both = new Link(this, peer);
        link = both;
        peer.link = both;
        return both;
    }

    /** The node that has this port. */
    public Node node() {
        return node;
    }

    /** The port number. */
    public int number() {
        return number;
    }

    /**
     * Where this port is on its switch's front panel: the cage, then the port in the cage and the half of a split port,
     * where the switch has those, as in {@code 17/2}. Empty for a port that is not on the front panel, for an end node,
     * and for a model whose labels do not follow from its port numbers.
     */
    public Optional<String> label() {
        return FrontPanel.label(this);
    }

    /** The position in {@link Topology#ports()}, for keeping values per port in an array; -1 for port 0. */
    public int index() {
        return index;
    }

    /** The node GUID and port number. */
    public PortId id() {
        return new PortId(node.guid(), number);
    }

    /** The port that holds the GUID and LIDs under which this one is reached: port 0 on a switch, else this port. */
    public Port endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    /**
     * The planes of a multi-plane port, such as those of ConnectX-8: the ports of this end node that have this port's
     * GUID and LID, by number. Each has its own cable. The list holds this port, and for an ordinary port no other.
     * Planes whose LID is unset or was not read come last, so that the first can stand for them all.
     */
    public List<Port> planes() {
        if (node.isSwitch() || node.portCount() == 1 || guid == null) {
            return List.of(this);
        }
        return node.ports().stream()
                .filter(port -> port.guid().equals(guid()))
                .filter(port -> port.lid.equals(lid) || !port.lid.isUnicast() || !lid.isUnicast())
                .sorted(Comparator.comparing(port -> !port.lid.isUnicast()))
                .toList();
    }

    /** Whether this is a port of an adapter or router. A switch and its SHARP aggregation node are not hosts. */
    public boolean isHost() {
        return !node.isSwitch() && !node.isAggregationNode();
    }

    /** The port GUID, which on a switch is that of port 0; empty if it is not known. */
    public Optional<Guid> guid() {
        return Optional.ofNullable(guid);
    }

    /** The base LID, which on a switch is that of port 0; {@link Lid#NONE} if it is not set or not known. */
    public Lid lid() {
        return lid;
    }

    /** The LID mask control: the port owns 2<sup>LMC</sup> {@linkplain #lids() LIDs}. */
    public int lmc() {
        return lmc;
    }

    /** The LIDs that the {@link #endPort()} answers to; empty if it has no unicast LID. */
    public LidRange lids() {
        return new LidRange(lid, lmc);
    }

    /** Where to ask for this port's counters; empty if it has no unicast LID. */
    public Optional<LidPort> address() {
        return lid.isUnicast() ? Optional.of(new LidPort(lid, number)) : Optional.empty();
    }

    /** The directed route for asking about this port, if discovery came by one. Each port of an adapter has its own. */
    public Optional<DirectedRoute> route() {
        return Optional.ofNullable(route);
    }

    /** The cable in this port, if both its ends are known. */
    public Optional<Link> link() {
        return Optional.ofNullable(link);
    }

    /** The port at the other end of the {@link #link()}. */
    public Optional<Port> peer() {
        return link == null ? Optional.empty() : Optional.of(link.first() == this ? link.second() : link.first());
    }

    /** Whether the port has a known cable, or else {@linkplain LinkStatus#isUp() says that it has a link}. */
    public boolean isUp() {
        return link != null || recordedAsUp || (linkStatus != null && linkStatus.isUp());
    }

    /** Whether the port may be up or down, because its node left the question unanswered. */
    public boolean isStateUnknown() {
        return stateUnknown;
    }

    /** Whether this physical port is up and has no {@link #peer()}. {@link Topology#gaps()} says why. */
    public boolean isPeerUnknown() {
        return number != 0 && link == null && isUp();
    }

    /** The active width; empty if the port is down or a file does not say. */
    public Optional<LinkWidth> width() {
        return Optional.ofNullable(width);
    }

    /** The active speed; empty if the port is down, a file does not say, or the question for FDR10 went unanswered. */
    public Optional<LinkSpeed> speed() {
        return Optional.ofNullable(speed);
    }

    /** The PortInfo, if discovery read one. */
    public Optional<PortInfo> portInfo() {
        return Optional.ofNullable(portInfo);
    }

    /** The states and the supported, enabled and active widths and speeds, if discovery read them. */
    public Optional<LinkStatus> linkStatus() {
        return Optional.ofNullable(linkStatus);
    }

    /** Prints the node and the port number. */
    @Override
    public String toString() {
        return node + " port " + number;
    }
}
