package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves credit loops. Buffers belong to a virtual lane of a cable, so a cycle of cables can deadlock only if, for each
 * cable, some route takes it and then the next, on the very lane on which another route arrives to wait for it.
 *
 * <p>A route's lane follows from its service level, which the subnet administrator gives in a PathRecord, and from each
 * switch's SL-to-VL table. Those are the two means by which OpenSM's engines separate lanes ({@code path_sl} and {@code
 * update_sl2vl} of a routing engine). The number of operational lanes alone says little, since OpenSM enables all that a
 * link has whether or not it uses them.
 */
final class CreditLoopProver {
    /** Under routing on one lane, the first route proves its part. The others stand in for pairs that have no path. */
    private static final int ROUTES_PER_CABLE = 4;

    private static final int SERVICE_LEVELS = SlToVlTable.LANES.size();

    /** An SL-to-VL table names this lane to drop a packet. */
    private static final int DROP = 15;

    /** A route that takes two cables in turn. It enters the first one's switch by {@code inputPort}. */
    private record Route(Lid source, Lid destination, int inputPort) {}

    /** A route holds a lane of one cable while it waits for a lane of the next. */
    private record Wait(int held, int wanted) {}

    private final Fabric fabric;
    private final RouteGraph graph;
    private final RouteTree tree;

    /** The switches, and the subnet administrator, that have failed. Each would cost a timeout for every cycle. */
    private final Map<Object, IbmadException> failed = new HashMap<>();

    CreditLoopProver(Fabric fabric, RouteGraph graph) {
        this.fabric = fabric;
        this.graph = graph;
        tree = new RouteTree(graph);
    }

    CreditLoopProof prove(List<CreditLoop> cycles) {
        List<CreditLoop> proved = new ArrayList<>();
        List<CreditLoop> unproved = new ArrayList<>();
        Set<IbmadException> failures = new LinkedHashSet<>();
        for (CreditLoop cycle : cycles) {
            try {
                (isLoop(cycle.exits()) ? proved : unproved).add(cycle);
            } catch (CallInterruptedException | FabricClosedException e) {
                throw e;
            } catch (IbmadException e) {
                unproved.add(cycle);
                failures.add(e);
            }
        }
        return new CreditLoopProof(proved, unproved, List.copyOf(failures));
    }

    private boolean isLoop(List<Port> exits) {
        if (exits.stream().allMatch(CreditLoopProver::hasOneLane)) {
            return true;
        }
        List<Set<Wait>> waits = new ArrayList<>();
        for (int i = 0; i < exits.size(); i++) {
            waits.add(waits(exits.get(i), exits.get((i + 1) % exits.size())));
        }
        // A chain of waits may go round several times, on other lanes, before it closes. It can visit only 15 lanes,
        // so a chain that lasts for 15 rounds has come back to one of them.
        Set<Integer> lanes = waits.getFirst().stream().map(Wait::held).collect(Collectors.toSet());
        for (int step = 0; step < DROP * exits.size(); step++) {
            Set<Integer> held = lanes;
            lanes = waits.get(step % exits.size()).stream()
                    .filter(wait -> held.contains(wait.held()))
                    .map(Wait::wanted)
                    .collect(Collectors.toSet());
        }
        return !lanes.isEmpty();
    }

    /** The lanes of a few routes that leave by {@code first} and then by {@code second}. */
    private Set<Wait> waits(Port first, Port second) {
        List<Integer> wanted = lanes(first.peer().orElseThrow().number(), second);
        Set<Wait> waits = new HashSet<>();
        boolean anyPath = false;
        for (Route route : routes(first, second)) {
            List<Integer> held = lanes(route.inputPort(), first);
            List<Wait> byLevel = IntStream.range(0, SERVICE_LEVELS)
                    .mapToObj(level -> new Wait(held.get(level), wanted.get(level)))
                    .toList();
            // Where all service levels share their lanes, the proof needs no subnet administrator.
            OptionalInt level = Set.copyOf(byLevel).size() == 1 ? OptionalInt.of(0) : serviceLevel(route);
            level.ifPresent(known -> waits.add(byLevel.get(known)));
            anyPath |= level.isPresent();
        }
        if (!anyPath) {
            throw new NotFoundException(
                    "find the service level of",
                    "the routes through " + first,
                    "the subnet administrator gives no path for those that were asked about",
                    "Ask from a port that is in their partition");
        }
        waits.removeIf(wait -> wait.held() == DROP || wait.wanted() == DROP);
        return waits;
    }

    /** One route for each of the first few destinations, and then further sources of theirs. */
    private List<Route> routes(Port first, Port second) {
        List<Route> routes = new ArrayList<>();
        List<Route> spare = new ArrayList<>();
        for (Port destination : graph.ends) {
            for (Lid lid : destination.lids().stream().toList()) {
                if (leavesBy(first, lid) && leavesBy(second, lid)) {
                    List<Route> found = routesThrough(first.node(), destination, lid);
                    found.stream().limit(1).forEach(routes::add);
                    found.stream().skip(1).forEach(spare::add);
                }
                if (routes.size() == ROUTES_PER_CABLE) {
                    return routes;
                }
            }
        }
        return Stream.concat(routes.stream(), spare.stream())
                .limit(ROUTES_PER_CABLE)
                .toList();
    }

    private boolean leavesBy(Port exit, Lid lid) {
        return graph.channel(exit.node().index(), lid.value()) == exit.index();
    }

    private List<Route> routesThrough(Node via, Port destination, Lid lid) {
        BitSet vertices = new BitSet();
        tree.reset(destination, lid.value());
        tree.markRoutesThrough(via.index(), vertices);
        return vertices.stream()
                .boxed()
                .flatMap(vertex -> graph.sourcesAt(vertex, destination)
                        .map(source ->
                                new Route(source.planes().getFirst().lid(), lid, inputPort(source, vertex, via))))
                .limit(ROUTES_PER_CABLE)
                .toList();
    }

    /** The port by which the route from a source, which starts at this vertex of the tree, enters a switch. */
    private int inputPort(Port source, int start, Node via) {
        Port exit = source;
        for (int vertex = start; vertex != via.index() && vertex != NONE; vertex = tree.next[vertex]) {
            exit = graph.channels.get(tree.channel[vertex]);
        }
        return exit.peer().map(Port::number).orElse(0);
    }

    /** The lane on which each service level leaves a switch. */
    private List<Integer> lanes(int inputPort, Port exit) {
        if (hasOneLane(exit)) {
            return Collections.nCopies(SERVICE_LEVELS, 0);
        }
        NodeAddress address = exit.route().<NodeAddress>map(route -> route).orElse(exit.lid());
        if (address instanceof Lid lid && !lid.isUnicast()) {
            throw new NotFoundException(
                    "find", exit.node().toString(), "the topology gives it neither a route nor a LID", "");
        }
        int modifier = SlToVlTable.modifier(inputPort, exit.number());
        return ask(exit.node(), () -> fabric.subnet().get(SlToVlTable.TYPE, address, modifier))
                .lanes();
    }

    /** Empty if the two ports share no partition, or none with the local port. */
    private OptionalInt serviceLevel(Route route) {
        return ask(fabric.administration(), () -> {
            try {
                return OptionalInt.of(fabric.administration()
                        .get(PathRecord.between(route.source(), route.destination()))
                        .serviceLevel());
            } catch (NotFoundException _) {
                return OptionalInt.empty();
            }
        });
    }

    private <T> T ask(Object agent, Supplier<T> question) {
        IbmadException earlier = failed.get(agent);
        if (earlier != null) {
            throw earlier;
        }
        try {
            return question.get();
        } catch (IbmadException e) {
            failed.put(agent, e);
            throw e;
        }
    }

    private static boolean hasOneLane(Port port) {
        return port.portInfo()
                .filter(info -> info.operationalVls().count() == 1)
                .isPresent();
    }
}
