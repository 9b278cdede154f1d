package io.ibmad.internal.sa;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.ManagementClass;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.PathRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the LID of a port, however the caller named it. Nothing is remembered: a LID can pass to another port. */
public final class Resolver {
    private final Engine engine;
    private final SaClient client;

    /** Resolves through this engine. */
    public Resolver(Engine engine) {
        this.engine = engine;
        this.client = new SaClient(engine);
    }

    /** Refuses an address that no port can have. */
    public static void check(NodeAddress address) {
        if (address instanceof Lid lid) {
            Lid.unicast(lid.value());
        } else if (address instanceof Gid gid && gid.isMulticast()) {
            throw new IllegalArgumentException("GID " + gid + " names a multicast group, not a port");
        } else if (address instanceof PortAddress port && guidOf(port).value() == 0) {
            throw new IllegalArgumentException(name(port) + " names no port");
        }
    }

    /** Addresses the agent of a class at a node. Blocks if the subnet administrator must be asked for the LID. */
    public Target target(ManagementClass managementClass, NodeAddress node) {
        if (node instanceof DirectedRoute route) {
            return engine.targets().subnet(route);
        }
        Lid lid = lid((PortAddress) node);
        return managementClass.isSubnetManagement()
                ? engine.targets().subnet(lid)
                : engine.targets().general(managementClass, lid);
    }

    /** Gets an attribute of many nodes at once, in their order. A GUID that nobody owns fails only its own targets. */
    public <A extends Attribute<A>> List<Outcome<A>> getAll(
            ManagementClass managementClass, AttributeType<A> type, List<SmpTarget> targets, Duration deadline) {
        Map<NodeAddress, Outcome<NodeAddress>> nodes =
                addresses(targets.stream().map(SmpTarget::node).toList(), deadline);
        Map<SmpTarget, Outcome<List<A>>> answers = engine.callEach(
                targets,
                target -> requireNonNull(nodes.get(target.node()))
                        .map(node ->
                                List.of(new AttributeQuery<>(target(managementClass, node), type, target.modifier()))),
                deadline);
        return targets.stream()
                .map(target -> requireNonNull(answers.get(target)).map(List::getFirst))
                .toList();
    }

    /** A unicast LID of the port. Blocks unless it is given as a LID. */
    public Lid lid(PortAddress address) {
        return address instanceof Lid lid
                ? Lid.unicast(lid.value())
                : lids(List.of(address), engine.settings().deadline())
                        .getFirst()
                        .orElseThrow();
    }

    /** A unicast LID of each port, in the same order. All that the subnet administrator must be asked is asked at once. */
    public List<Outcome<Lid>> lids(List<? extends PortAddress> addresses, Duration deadline) {
        Map<NodeAddress, Outcome<NodeAddress>> found = addresses(addresses, deadline);
        return addresses.stream()
                .map(address -> requireNonNull(found.get(address)).map(Lid.class::cast))
                .toList();
    }

    /** Where to send for each node: the LID of a GUID or GID, and any other address as it is. */
    public Map<NodeAddress, Outcome<NodeAddress>> addresses(List<? extends NodeAddress> nodes, Duration deadline) {
        Map<NodeAddress, Outcome<NodeAddress>> found = new HashMap<>();
        Set<PortAddress> sought = new LinkedHashSet<>();
        for (NodeAddress node : nodes) {
            check(node);
            if (node instanceof PortAddress port && !(port instanceof Lid)) {
                sought.add(port);
            } else {
                found.put(node, new Outcome.Success<>(node));
            }
        }
        if (!sought.isEmpty()) {
            lookUp(sought, deadline).forEach((port, lid) -> found.put(port, lid.map(NodeAddress.class::cast)));
        }
        return found;
    }

    /** Asks for paths rather than nodes, because only paths know the alias GUIDs of virtual functions. */
    private Map<PortAddress, Outcome<Lid>> lookUp(Set<PortAddress> addresses, Duration deadline) {
        Gid local = localGid();
        Map<PortAddress, Outcome<Lid>> found = new HashMap<>();
        Map<PortAddress, SaQuery<PathRecord>> queries = new LinkedHashMap<>();
        for (PortAddress address : addresses) {
            if (address instanceof Gid gid && gid.prefix() != local.prefix() && gid.prefix() != Gid.DEFAULT_PREFIX) {
                found.put(address, new Outcome.Failure<>(foreign(gid, local)));
            } else if (guidOf(address).equals(local.guid())) {
                engine.targets().refresh();
                found.put(
                        address,
                        new Outcome.Success<>(engine.targets().requireActive().lid()));
            } else {
                Gid destination = new Gid(local.prefix(), guidOf(address).value());
                queries.put(address, PathRecord.between(local, destination).where(PathRecord.NUMB_PATH, 1));
            }
        }
        if (!queries.isEmpty()) {
            Iterator<Outcome<PathRecord>> paths = client.getAll(
                            PathRecord.TYPE, List.copyOf(queries.values()), deadline)
                    .iterator();
            queries.keySet().forEach(address -> found.put(address, endOf(paths.next(), address)));
        }
        return found;
    }

    private static Outcome<Lid> endOf(Outcome<PathRecord> path, PortAddress address) {
        return switch (path) {
            case Outcome.Success<PathRecord>(PathRecord found)
            when !found.dlid().isUnicast() ->
                new Outcome.Failure<>(new MalformedMadException(
                        "find", name(address), "the subnet administrator gives it LID " + found.dlid()));
            case Outcome.Failure<PathRecord>(IbmadException cause)
            when meansUnknown(cause) -> new Outcome.Failure<>(unknown(name(address)));
            default -> path.map(PathRecord::dlid);
        };
    }

    private static boolean meansUnknown(IbmadException failure) {
        return failure instanceof NotFoundException
                || (failure instanceof MadStatusException refusal
                        && refusal.status().equals(SaStatus.INVALID_GID.status()));
    }

    private static Guid guidOf(PortAddress guidOrGid) {
        return guidOrGid instanceof Gid gid ? gid.guid() : (Guid) guidOrGid;
    }

    private static String name(PortAddress guidOrGid) {
        return (guidOrGid instanceof Gid ? "GID " : "GUID ") + guidOrGid;
    }

    /** A path to another subnet ends at a router's LID, whose answers would pass for the port's. */
    private static NotFoundException foreign(Gid gid, Gid local) {
        return new NotFoundException(
                "find",
                name(gid),
                "it is not in this subnet, whose prefix is " + new Gid(local.prefix(), 0),
                "Open a port on its subnet");
    }

    /** The local port's GID, once a subnet manager has set its prefix. */
    public Gid localGid() {
        return engine.targets().requireActive().gid();
    }

    private static NotFoundException unknown(String name) {
        return new NotFoundException(
                "find",
                name,
                "the subnet administrator knows no path to such a port",
                "Give a port GUID, not an adapter's node GUID, of a port that is up and shares a partition with this one");
    }
}
