package io.ibmad;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.internal.sa.Subscriber;
import io.ibmad.internal.sa.Traps;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.notice.TrapEvent;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Subnet administration: the subnet manager's records, multicast groups and traps.
 *
 * {@snippet :
 * List<NodeRecord> nodes = fabric.administration().getTable(NodeRecord.TYPE);
 * }
 *
 * <p>Requests carry the fabric's {@linkplain FabricBuilder#smKey SM_Key}, and follow the master subnet manager to
 * another LID. Answers cover only the ports that share a partition with the local one.
 */
public final class SubnetAdministration {
    private final Timekeeper clock;
    private final Resolver resolver;
    private final SaClient client;
    private final Traps traps;
    private final Duration deadline;

    SubnetAdministration(Engine engine, Resolver resolver) {
        this.clock = engine.clock();
        this.resolver = resolver;
        this.deadline = engine.settings().deadline();
        this.client = new SaClient(engine);
        this.traps = new Traps(engine, client);
        engine.beforeClose(traps::close);
    }

    /**
     * Gets the one record that matches. Of several paths, the subnet administrator picks one.
     *
     * @throws NotFoundException if none matches
     * @throws MadStatusException if several do, or the query is refused; {@link io.ibmad.sa.SaStatus#of} tells which
     */
    public <R extends SaRecord<R>> R get(SaQuery<R> query) {
        return client.get(query);
    }

    /** Runs {@link #get} in the background. Cancelling the future ends the call. */
    public <R extends SaRecord<R>> CompletableFuture<R> getAsync(SaQuery<R> query) {
        return Engine.async(clock, () -> get(query));
    }

    /** Gets every record of a type. */
    public <R extends SaRecord<R>> List<R> getTable(AttributeType<R> type) {
        return getTable(SaQuery.of(type));
    }

    /**
     * Gets every record that matches, which may be none.
     *
     * @throws MalformedMadException if the table arrives truncated
     */
    public <R extends SaRecord<R>> List<R> getTable(SaQuery<R> query) {
        return client.getTable(query);
    }

    /** Runs {@link #getTable(SaQuery)} in the background. Cancelling the future ends the call. */
    public <R extends SaRecord<R>> CompletableFuture<List<R>> getTableAsync(SaQuery<R> query) {
        return Engine.async(clock, () -> getTable(query));
    }

    /** Gets what the subnet administrator can do. */
    public ClassPortInfo classPortInfo() {
        return client.classPortInfo();
    }

    /**
     * Finds all addresses of a port from one: any of its LIDs, its port GUID, or its GID. An alias GUID gives the
     * physical port.
     *
     * @throws NotFoundException if the subnet has no such port
     */
    public EndPort resolve(PortAddress port) {
        NodeRecord node = get(SaQuery.of(NodeRecord.TYPE).where(NodeRecord.LID, resolver.lid(port)));
        NodeInfo info = node.nodeInfo();
        PortInfo settings = get(SaQuery.of(PortInfoRecord.TYPE)
                        .where(PortInfoRecord.END_PORT_LID, node.lid())
                        .where(PortInfoRecord.PORT_NUM, info.isSwitch() ? 0 : info.localPortNum()))
                .portInfo();
        return new EndPort(
                node.lid(),
                settings.lmc(),
                new Gid(resolver.localGid().prefix(), info.portGuid().value()));
    }

    /**
     * Finds a LID of a port, as every call does that is given a GUID or GID. A LID is returned as it is, and the local port's is known without asking.
     *
     * @throws NotFoundException if the subnet has no such port
     */
    public Lid lid(PortAddress port) {
        return resolver.lid(port);
    }

    /** Finds the LIDs of many ports at once, such as for a sweep, and returns their outcomes in the same order. */
    public List<Outcome<Lid>> lids(List<? extends PortAddress> ports) {
        return resolver.lids(ports, deadline);
    }

    /** Finds the nodes with exactly this description, and gives a record for each of their end ports. There may be none. */
    public List<NodeRecord> nodesNamed(String description) {
        return getTable(NodeRecord.describedAs(description));
    }

    /** Finds nodes as {@link #nodesNamed(String)} does, and also those that have this name in the map. */
    public List<NodeRecord> nodesNamed(String name, NodeNameMap names) {
        if (names.equals(NodeNameMap.EMPTY)) {
            return nodesNamed(name);
        }
        // The subnet administrator knows nothing of the map, so it cannot do the choosing.
        return getTable(NodeRecord.TYPE).stream()
                .filter(node -> node.description().text().equals(name)
                        || names.name(node.nodeInfo().nodeGuid()).equals(Optional.of(name)))
                .toList();
    }

    /** Gets the paths between two ports. An end given as a LID means that LID alone; a GUID or GID, all of the port's. */
    public List<PathRecord> paths(PortAddress source, PortAddress destination) {
        SaQuery<PathRecord> all = SaQuery.of(PathRecord.TYPE).where(PathRecord.NUMB_PATH, PathRecord.NUMB_PATH.max());
        SaQuery<PathRecord> from = withEnd(all, source, PathRecord.SLID, PathRecord.SGID);
        return getTable(withEnd(from, destination, PathRecord.DLID, PathRecord.DGID));
    }

    /** Makes the local port a full member of a group that exists, and returns the group's settings. Needs writes. */
    public McMemberRecord join(Gid group) {
        return join(membership(group));
    }

    /**
     * Joins as the query describes. With a Q_Key, P_Key, SL, flow label and traffic class added to a {@link
     * #membership}, it creates a group that does not exist. Needs writes. The membership outlasts the fabric.
     */
    public McMemberRecord join(SaQuery<McMemberRecord> membership) {
        return client.join(membership);
    }

    /**
     * Ends the local port's full membership. Needs writes. A membership is the port's, not a program's: this also cuts
     * off any other user of the group on this port, such as IP over InfiniBand.
     */
    public void leave(Gid group) {
        leave(membership(group));
    }

    /** Ends the kinds of membership that the query describes, as {@link #leave(Gid)} does. */
    public void leave(SaQuery<McMemberRecord> membership) {
        client.leave(membership);
    }

    /** Describes the local port's full membership of a group, for more fields to be added. */
    public SaQuery<McMemberRecord> membership(Gid group) {
        if (!group.isMulticast()) {
            throw new IllegalArgumentException("GID " + group + " names no multicast group: those start with ff");
        }
        return McMemberRecord.membership(group, resolver.localGid());
    }

    /** Subscribes to every generic trap, as {@link #subscribe(Class, Consumer)} does. */
    public TrapSubscription subscribe(Consumer<? super TrapEvent> listener) {
        return subscribe(TrapEvent.class, listener);
    }

    /**
     * Subscribes to one kind of trap, even on a read-only fabric. The listener gets each event once, in order of
     * arrival, on a thread of its own; it may block, and may use the fabric. The subscription is renewed after a
     * failover or a restart of the subnet manager.
     *
     * @throws TransportException if another program or fabric receives the traps of this port
     */
    public <E extends TrapEvent> TrapSubscription subscribe(Class<E> kind, Consumer<? super E> listener) {
        Subscriber<E> subscriber = new Subscriber<>(clock.threads(), kind, listener);
        traps.add(subscriber);
        return new TrapSubscription(traps, subscriber);
    }

    private SaQuery<PathRecord> withEnd(
            SaQuery<PathRecord> query, PortAddress end, Field<PathRecord> lidField, Field<PathRecord> gidField) {
        return switch (end) {
            case Lid lid -> query.where(lidField, Lid.unicast(lid.value()));
            case Guid guid -> query.where(gidField, new Gid(resolver.localGid().prefix(), guid.value()));
            case Gid gid -> query.where(gidField, gid);
        };
    }
}
