package io.ibmad.internal.sim.manager;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.link.Mtu;
import io.ibmad.notice.Trap;
import io.ibmad.sa.Rate;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.Selector;
import io.ibmad.sa.record.McMemberRecord;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates, joins and leaves multicast groups, by OpenSM's rules. */
public final class Groups {
    private static final int FULL = McMemberRecord.FULL_MEMBER | McMemberRecord.SEND_ONLY_FULL_MEMBER;
    private static final int LINK_LOCAL = 2;

    private static final List<Field<McMemberRecord>> NEEDED_TO_CREATE = List.of(
            McMemberRecord.Q_KEY,
            McMemberRecord.P_KEY,
            McMemberRecord.SERVICE_LEVEL,
            McMemberRecord.FLOW_LABEL,
            McMemberRecord.TRAFFIC_CLASS);

    private final Map<Gid, Group> groups = new LinkedHashMap<>();
    private final MulticastTrees trees;
    private final Manager manager;

    Groups(Subnet subnet, Manager manager) {
        trees = new MulticastTrees(subnet, manager);
        this.manager = manager;
    }

    /** The MGID of a partition's IPv4 broadcast group. */
    public static Gid broadcastGid(PKey partition) {
        return new Gid(0xff12_401b_8000_0000L | (long) partition.value() << Short.SIZE, 0xffff_ffffL);
    }

    /** A partition's broadcast group with OpenSM's defaults: Q_Key 0x0b1b, 2048 bytes and 10 Gb/s. */
    public static AttributeBuilder<McMemberRecord> broadcast(PKey partition) {
        return McMemberRecord.TYPE
                .builder()
                .set(McMemberRecord.MGID, broadcastGid(partition))
                .set(McMemberRecord.P_KEY, partition.value() | 0x8000)
                .set(McMemberRecord.Q_KEY, 0x0b1b)
                .set(McMemberRecord.MTU, Mtu.ofBytes(2048).code())
                .set(McMemberRecord.RATE, Rate.ofGbps(10).code());
    }

    /** Creates or changes a group that outlives its members, and returns its MGID. */
    public Gid configure(McMemberRecord wanted) {
        return define(wanted, true).parameters().mgid();
    }

    /** Makes end ports full members without any check, and returns the group's LID. */
    public Lid enrol(Gid mgid, Collection<Port> ports) {
        Group group = groups.get(mgid);
        if (group == null) {
            throw new IllegalArgumentException("no multicast group has the GID " + mgid);
        }
        ports.forEach(port -> add(group, port, McMemberRecord.FULL_MEMBER));
        return group.parameters().mlid();
    }

    /** Programs every group into the switches anew. */
    void program() {
        trees.program(groups.values());
    }

    /** Creates a group, or changes one while it keeps its LID and members. */
    private Group define(McMemberRecord wanted, boolean permanent) {
        Group old = groups.get(wanted.mgid());
        int mlid = old != null ? old.lid() : freeLid();
        Gid mgid = wanted.mgid().isMulticast() ? wanted.mgid() : new Gid(0xff12_a01b_fe80_0000L, mlid);
        McMemberRecord parameters = wanted.toBuilder()
                .set(McMemberRecord.MGID, mgid)
                .set(McMemberRecord.MLID, mlid)
                .set(McMemberRecord.PORT_GID, new Gid(0, 0))
                .set(McMemberRecord.JOIN_STATE, 0)
                .set(McMemberRecord.SCOPE, LINK_LOCAL)
                .set(McMemberRecord.MTU_SELECTOR, Selector.EXACTLY.code())
                .set(McMemberRecord.RATE_SELECTOR, Selector.EXACTLY.code())
                .set(McMemberRecord.PACKET_LIFETIME_SELECTOR, Selector.EXACTLY.code())
                .set(McMemberRecord.PACKET_LIFETIME, Paths.PACKET_LIFETIME)
                .build();
        Group group = new Group(parameters, permanent, old != null ? old.members() : new LinkedHashMap<>());
        groups.put(mgid, group);
        trees.setTop(groups.values());
        return group;
    }

    private void add(Group group, Port port, int joinState) {
        boolean wasAlive = hasFullMember(group);
        group.members().merge(port, joinState, (a, b) -> a | b);
        trees.graft(group, port);
        if (!wasAlive && hasFullMember(group)) {
            manager.announce(Trap.MULTICAST_GROUP_CREATED, group.parameters().mgid());
        }
    }

    McMemberRecord join(SaQuery<McMemberRecord> query) throws Refusal {
        McMemberRecord wanted = query.template();
        Port port = member(query);
        Group group = groups.get(wanted.mgid());
        if (group == null) {
            if (!NEEDED_TO_CREATE.stream().allMatch(query::has)) {
                throw new Refusal(SaStatus.INSUFFICIENT_COMPONENTS.status());
            }
            require((wanted.joinState() & FULL) != 0
                    && (wanted.mgid().isMulticast() || wanted.mgid().equals(new Gid(0, 0))));
            McMemberRecord parameters = wanted.toBuilder()
                    .set(
                            McMemberRecord.MTU,
                            isExact(query, McMemberRecord.MTU_SELECTOR)
                                    ? wanted.mtu().code()
                                    : port.mtuCode())
                    .set(
                            McMemberRecord.RATE,
                            (isExact(query, McMemberRecord.RATE_SELECTOR)
                                            ? wanted.rate()
                                            : Paths.rate(port.mode().nominalGbps()))
                                    .code())
                    .build();
            require(suits(parameters, port));
            group = define(parameters, false);
        } else {
            require(suits(group.parameters(), port)
                    && SaMatching.of(query).test(record(group, port, wanted.joinState())));
        }
        add(group, port, wanted.joinState());
        return record(group, port, group.members().getOrDefault(port, 0));
    }

    McMemberRecord leave(SaQuery<McMemberRecord> query) throws Refusal {
        Port port = member(query);
        int leaving = query.template().joinState();
        Group group = groups.get(query.template().mgid());
        int state = group == null ? 0 : group.members().getOrDefault(port, 0);
        if (group == null || (leaving & ~state) != 0) {
            throw new Refusal(SaStatus.INVALID_REQUEST.status());
        }
        remove(group, port, leaving);
        trees.program(group);
        trees.setTop(groups.values());
        return record(group, port, leaving);
    }

    /** Ends the memberships of a port that is gone. The switches learn of it from {@link #program}. */
    void drop(Port port) {
        for (Group group : List.copyOf(groups.values())) {
            if (group.members().containsKey(port)) {
                remove(group, port, -1);
            }
        }
    }

    /** Leaves only the configured groups, with no members. */
    void restart() {
        groups.values().removeIf(group -> !group.permanent());
        groups.values().forEach(group -> group.members().clear());
        if (!groups.containsKey(broadcastGid(PKey.DEFAULT))) {
            define(broadcast(PKey.DEFAULT).build(), true);
        }
    }

    /** One record for each member if the query may see them, else one for each group, with no identity. */
    Stream<McMemberRecord> records(SaQuery<McMemberRecord> query, Port requester, boolean trusted) {
        Stream<Group> visible = groups.values().stream()
                .filter(group -> requester.isIn(group.parameters().pKey()));
        if (!trusted && !query.has(McMemberRecord.PORT_GID)) {
            return visible.map(Group::parameters).filter(SaMatching.of(query));
        }
        return visible.flatMap(group -> group.members().entrySet().stream()
                .map(member -> record(group, member.getKey(), member.getValue()))
                .filter(SaMatching.of(query))
                .map(record -> trusted ? record : group.parameters()));
    }

    private void remove(Group group, Port port, int joinState) {
        boolean wasAlive = hasFullMember(group);
        group.members().computeIfPresent(port, (_, state) -> (state & ~joinState) == 0 ? null : state & ~joinState);
        if (wasAlive && !hasFullMember(group)) {
            if (!group.permanent()) {
                groups.remove(group.parameters().mgid());
                group.members().clear();
            }
            manager.announce(Trap.MULTICAST_GROUP_DELETED, group.parameters().mgid());
        }
    }

    /** Traps announce a group only while it has a full member, even if the group is permanent. */
    private static boolean hasFullMember(Group group) {
        return group.members().values().stream().anyMatch(state -> (state & FULL) != 0);
    }

    private Port member(SaQuery<McMemberRecord> query) throws Refusal {
        Port port = manager.port(query.template().portGid());
        if (port == null
                || !query.has(McMemberRecord.PORT_GID)
                || query.template().joinState() == 0) {
            throw new Refusal(SaStatus.INVALID_REQUEST.status());
        }
        return port;
    }

    private int freeLid() {
        Set<Integer> taken = groups.values().stream().map(Group::lid).collect(Collectors.toSet());
        int mlid = Lid.FIRST_MULTICAST.value();
        while (taken.contains(mlid)) {
            mlid++;
        }
        return mlid;
    }

    private static boolean isExact(SaQuery<McMemberRecord> query, Field<McMemberRecord> selector) {
        return query.has(selector) && query.template().get(selector) == Selector.EXACTLY.code();
    }

    private static boolean suits(McMemberRecord group, Port port) {
        return port.isIn(group.pKey())
                && group.mtu().code() <= port.mtuCode()
                && group.rate().gbps().orElse(Double.MAX_VALUE) <= port.mode().nominalGbps();
    }

    private static McMemberRecord record(Group group, Port port, int joinState) {
        return group.parameters().toBuilder()
                .set(McMemberRecord.PORT_GID, port.gid())
                .set(McMemberRecord.JOIN_STATE, joinState)
                .build();
    }

    private static void require(boolean valid) throws Refusal {
        if (!valid) {
            throw new Refusal(SaStatus.INVALID_REQUEST.status());
        }
    }
}
