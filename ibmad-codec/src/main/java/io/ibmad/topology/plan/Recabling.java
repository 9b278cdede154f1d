package io.ibmad.topology.plan;

import io.ibmad.topology.Port;
import io.ibmad.topology.plan.Deviation.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out which plugs to move, for planned cables whose two ports are in the fabric but are not joined.
 *
 * <p>A port has at most one planned cable and one real one. Following the two in turn therefore gives a chain or a ring
 * of moves that depend on each other, and each is one item. A ring of two is a swap.
 */
final class Recabling {
    private final PortFinder finder;

    /** Each wanted cable twice: under either port, as the move that leaves the plug in that port alone. */
    private final Map<Port, Move> moves = new LinkedHashMap<>();

    /** The cable in {@code fixed} stays there, and its other plug goes into {@code target}. */
    private record Move(Port fixed, Port target, List<PlannedCable> rows) {
        Move reversed() {
            return new Move(target, fixed, rows);
        }

        boolean hasCable() {
            return fixed.link().isPresent();
        }

        Port source() {
            return fixed.peer().orElseThrow();
        }

        boolean staysOnOneDevice() {
            return hasCable()
                    && (source().node() == target.node()
                            || (PortFinder.hasName(target.node())
                                    && PortFinder.device(source().node()).equals(PortFinder.device(target.node()))));
        }
    }

    Recabling(PortFinder finder) {
        this.finder = finder;
    }

    void add(Port start, Port end, List<PlannedCable> rows) {
        Move move = new Move(start, end, rows);
        moves.put(start, move);
        moves.put(end, move.reversed());
    }

    /** Whether an item says what belongs in this port. */
    boolean concerns(Port port) {
        return moves.containsKey(port);
    }

    Stream<Deviation> deviations() {
        Set<Port> visited = new HashSet<>();
        List<Deviation> deviations = new ArrayList<>();
        for (Move move : moves.values()) {
            if (!visited.contains(move.fixed)) {
                deviations.add(describe(easierWayRound(chainThrough(move, visited))));
            }
        }
        return deviations.stream();
    }

    /** The moves that depend on this one, ordered so that each frees the target of the next. */
    private List<Move> chainThrough(Move middle, Set<Port> visited) {
        Deque<Move> chain = new ArrayDeque<>();
        for (Optional<Move> at = Optional.of(middle); at.isPresent() && visit(at.get(), visited); ) {
            chain.addLast(at.get());
            at = at.get().fixed.peer().map(moves::get).map(Move::reversed);
        }
        for (Optional<Move> at = middle.target.peer().map(moves::get); at.isPresent() && visit(at.get(), visited); ) {
            chain.addFirst(at.get());
            at = at.get().target.peer().map(moves::get);
        }
        return List.copyOf(chain);
    }

    private static boolean visit(Move move, Set<Port> visited) {
        return visited.add(move.fixed) && visited.add(move.target);
    }

    /** Either end of the cables could be moved. Best is to need no new cable, then to stay on one device, a switch. */
    private static List<Move> easierWayRound(List<Move> chain) {
        List<Move> otherWay = chain.reversed().stream().map(Move::reversed).toList();
        return Stream.of(chain, otherWay)
                .max(Comparator.<List<Move>>comparingLong(way -> count(way, Move::hasCable))
                        .thenComparingLong(way -> count(way, Move::staysOnOneDevice))
                        .thenComparingLong(way -> count(way, move -> move.fixed.isHost())))
                .orElseThrow();
    }

    private static long count(List<Move> chain, Predicate<Move> test) {
        return chain.stream().filter(test).count();
    }

    private Deviation describe(List<Move> chain) {
        Move first = chain.getFirst();
        Move last = chain.getLast();
        List<PlannedCable> rows =
                chain.stream().flatMap(move -> move.rows.stream()).toList();
        if (!first.hasCable()) {
            return describeUnlinked(first);
        }
        List<Port> ports = chain.stream()
                .map(move -> move.hasCable() ? move.source() : move.target)
                .toList();
        boolean ring = last.hasCable() && last.source() == first.target;
        if (ring && chain.size() == 2) {
            String swap = "Swap the cables in " + name(first.target) + " and " + name(last.target);
            List<String> goals = chain.stream()
                    .map(move -> name(move.target) + " should lead to " + name(move.fixed))
                    .toList();
            return new Deviation(Kind.MISCABLED, swap, goals, ports, rows);
        }
        List<String> steps = new ArrayList<>(chain.stream().map(this::step).toList());
        first.target
                .peer()
                .ifPresent(peer -> steps.set(0, steps.getFirst() + ", which now holds the cable of " + name(peer)));
        return steps.size() == 1
                ? new Deviation(Kind.MISCABLED, steps.getFirst(), List.of(), ports, rows)
                : new Deviation(
                        Kind.MISCABLED,
                        "Replug " + steps.size() + " cables, starting at " + name(first.target),
                        steps,
                        ports,
                        rows);
    }

    private Deviation describeUnlinked(Move move) {
        List<Port> ports = List.of(move.fixed, move.target);
        return ports.stream().anyMatch(Absences::isBlind)
                ? new Deviation(
                        Kind.UNVERIFIED,
                        "No answer came across the cable from " + name(move.fixed) + " to " + name(move.target),
                        List.of(),
                        ports,
                        move.rows)
                : new Deviation(Kind.CABLE_MISSING, step(move), List.of(), ports, move.rows);
    }

    private String step(Move move) {
        return move.hasCable()
                ? "Move the cable of " + name(move.fixed) + " from " + name(move.source()) + " to " + name(move.target)
                : "Connect " + name(move.fixed) + " to " + name(move.target);
    }

    private String name(Port port) {
        return finder.describe(port);
    }
}
