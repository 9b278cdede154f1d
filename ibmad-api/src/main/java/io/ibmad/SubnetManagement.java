package io.ibmad;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.NodePort;
import io.ibmad.address.PKey;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.internal.smp.PortControl;
import io.ibmad.internal.smp.Ports;
import io.ibmad.internal.smp.SmpClient;
import io.ibmad.internal.smp.Tables;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortAttributes;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Subnet management: the attributes of nodes and ports, straight from their agents. Name a node by LID, port GUID, GID
 * or {@link DirectedRoute}; a directed route needs no subnet manager. Every request carries the {@linkplain
 * FabricBuilder#mKey fabric's M_Key}.
 *
 * <p>On an adapter, port 0 means the port that the request comes in by, and only that port's tables and settings can be
 * reached. Each method that changes something throws {@link ReadOnlyException} unless the fabric {@linkplain
 * FabricBuilder#allowWrites allows writes}.
 */
public final class SubnetManagement {
    private final Surveyor surveyor;
    private final Engine engine;
    private final SmpClient client;
    private final Ports ports;
    private final Tables tables;
    private final PortControl control;

    SubnetManagement(Surveyor surveyor, Resolver resolver) {
        this.surveyor = surveyor;
        this.engine = surveyor.engine();
        this.client = new SmpClient(engine, resolver);
        this.ports = new Ports(client);
        this.tables = new Tables(client);
        this.control = new PortControl(engine, client, ports);
    }

    /** Reads an attribute with modifier 0, such as {@code get(NodeInfo.TYPE, DirectedRoute.of(1))}. */
    public <A extends SmpAttribute<A>> A get(AttributeType<A> type, NodeAddress node) {
        return get(type, node, 0);
    }

    /** Reads the attribute of the port or block that the modifier selects, such as {@code get(PortInfo.TYPE, lid, 3)}. */
    public <A extends SmpAttribute<A>> A get(AttributeType<A> type, NodeAddress node, int modifier) {
        return client.get(type, node, modifier);
    }

    /** Reads as {@link #get(AttributeType, NodeAddress, int)} does, without blocking. Cancelling stops the call. */
    public <A extends SmpAttribute<A>> CompletableFuture<A> getAsync(
            AttributeType<A> type, NodeAddress node, int modifier) {
        client.check(node);
        return Engine.async(engine.clock(), () -> get(type, node, modifier));
    }

    /** Reads an attribute of many targets at once, and returns their outcomes in the same order. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(AttributeType<A> type, List<SmpTarget> targets) {
        return client.getAll(type, targets);
    }

    /** Reads as {@link #getAll(AttributeType, List)} does, with a deadline of its own at which the unread ones fail. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(
            AttributeType<A> type, List<SmpTarget> targets, Duration deadline) {
        return client.getAll(type, targets, Settings.checkDuration("deadline", deadline));
    }

    /** Asks an end port for its own addresses. Unlike {@link SubnetAdministration#resolve}, this can follow a route. */
    public EndPort resolve(NodeAddress node) {
        NodeAddress address = client.resolve(node);
        Guid guid = get(NodeInfo.TYPE, address).portGuid();
        PortInfo info = get(PortInfo.TYPE, address);
        return new EndPort(info.lid(), info.lmc(), new Gid(info.gidPrefix(), guid.value()));
    }

    /** Reads a port's PortInfo, with the attributes that it takes to understand it. */
    public PortAttributes port(NodeAddress node, int port) {
        return ports.read(new NodePort(node, port));
    }

    /** Reads the state, width, speed and data rate of a port's link. */
    public LinkStatus link(NodeAddress node, int port) {
        return port(node, port).link();
    }

    /** Reads an end port's whole GUID table. The first is the port's own; zero is an unused entry. */
    public List<Guid> guids(NodeAddress node) {
        return tables.guids(node);
    }

    /** Reads a port's whole P_Key table, unused entries included. It is empty if a switch cannot enforce partitions. */
    public List<PKey> pKeys(NodeAddress node, int port) {
        return tables.pKeys(new NodePort(node, port));
    }

    /** Reads the P_Key tables of many ports at once, and returns their outcomes in the same order. */
    public List<Outcome<List<PKey>>> pKeys(List<NodePort> ports) {
        return tables.pKeys(ports);
    }

    /** Reads how packets leave a port: on a switch, a table for each input port from 0; elsewhere, just one. */
    public List<SlToVlTable> slToVl(NodeAddress node, int outputPort) {
        return tables.slToVl(new NodePort(node, outputPort));
    }

    /** Reads both arbitration tables of a port. They are empty on port 0 of a switch, unless it is enhanced. */
    public VlArbitration vlArbitration(NodeAddress node, int port) {
        return tables.vlArbitration(new NodePort(node, port));
    }

    /**
     * Asks the LIDs of these ports whose they are, as a {@link Survey} does, and returns each port that is not known to
     * answer there: with a {@link NotFoundException} if its LID is missing or another's, and else with a timeout.
     */
    public Map<Port, IbmadException> unconfirmedLids(Topology topology, List<Port> ports) {
        Readings<Port> checked = new Survey(
                        surveyor, topology, engine.settings().deadline())
                .read(
                        ManagementClass.PERFORMANCE,
                        ports,
                        asked -> asked.stream().collect(Collectors.toMap(port -> port, Outcome.Success::new)));
        Map<Port, IbmadException> doubts = new LinkedHashMap<>(checked.failures());
        for (Port port : checked.unconfirmed()) {
            doubts.put(
                    port,
                    new MadTimeoutException(
                            MadTimeoutException.Reason.NO_ANSWER,
                            "confirm the LID of",
                            port.toString(),
                            "nothing answered",
                            ""));
        }
        return Collections.unmodifiableMap(doubts);
    }

    /** Asks the master subnet manager about itself. For any other, {@code get(SmInfo.TYPE, node)}. */
    public SmInfo smInfo() {
        engine.targets().refresh();
        return get(SmInfo.TYPE, engine.targets().administrator().address().lid());
    }

    /** Writes a whole attribute just as given, and returns the agent's answer. For PortInfo, prefer {@link #change}. */
    public <A extends SmpAttribute<A>> A set(A attribute, NodeAddress node, int modifier) {
        return client.set(attribute, node, modifier);
    }

    /** Switches a disabled port on. Any other port is left alone, so a link that is up stays up. */
    public PortInfo enable(NodeAddress node, int port) {
        return control.enable(new NodePort(node, port));
    }

    /** Switches a port off, unless {@link #change} finds that it could not be switched on again. */
    public PortInfo disable(NodeAddress node, int port) {
        return change(node, port, PortChange.DISABLE);
    }

    /** Has a link train anew. If the request itself crosses the link, the reply may be lost with it. */
    public PortInfo reset(NodeAddress node, int port) {
        return change(node, port, PortChange.RESET);
    }

    /**
     * Chooses the speeds that a link may train to from its next {@link #reset}. No port can disable all of SDR, DDR and
     * QDR: if the set has none of them, those three stay as they are.
     *
     * @throws NotSupportedException if the port lacks one of the speeds, or would have to disable XDR
     */
    public PortInfo setSpeeds(NodeAddress node, int port, Set<LinkSpeed> speeds) {
        return control.setSpeeds(new NodePort(node, port), speeds);
    }

    /**
     * Chooses the widths that a link may train to from its next {@link #reset}.
     *
     * @throws NotSupportedException if the port lacks one of the widths
     */
    public PortInfo setWidths(NodeAddress node, int port, Set<LinkWidth> widths) {
        return control.setWidths(new NodePort(node, port), widths);
    }

    /**
     * Changes some fields of a port and keeps the others, its M_Key included. Returns the port as it then is.
     *
     * @throws NotSupportedException with nothing changed, if the port's M_Key is not the fabric's or is hidden; or if
     *     the request enters a remote node by this very port, and the change, unless {@linkplain PortChange#forced
     *     forced}, disables it or drops the speed or width that it is known to work at
     */
    public PortInfo change(NodeAddress node, int port, PortChange change) {
        return control.change(new NodePort(node, port), change);
    }
}
