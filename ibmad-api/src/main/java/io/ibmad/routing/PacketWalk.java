package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.forwarding.UnicastTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows one packet from node to node, breadth first, since a switch may copy a multicast packet to many ports. */
final class PacketWalk {
    /** Where a walk ended, the nodes that it passed before, and how it got there. */
    record Result(TracedNode node, List<TracedNode> passed, Trace trace) {}

    private record Step(@Nullable Step previous, int exitPort, TracedNode node) {}

    private final Lid destination;
    private final Predicate<Waypoint> isDestination;
    private final Queue<Step> waiting = new ArrayDeque<>();
    private final Set<Guid> passedSwitches = new HashSet<>();

    /** The first branch that could not be followed, which is the result unless another branch arrives. */
    private @Nullable Result firstBlocked;

    PacketWalk(Lid destination, Predicate<Waypoint> isDestination) {
        if (!destination.isUnicast()) {
            throw new NotFoundException(
                    "trace to", "the destination", "it has no LID", "Check that a subnet manager is running");
        }
        this.destination = destination;
        this.isDestination = isDestination;
    }

    Result unicast(TracedNode source) {
        return follow(source, Ending.MISDELIVERED, node -> {
            int port = node.exitPort(destination);
            return port == UnicastTable.UNKNOWN ? Optional.empty() : Optional.of(List.of(port));
        });
    }

    Result multicast(TracedNode source, Lid group) {
        return follow(
                source,
                null,
                node -> node.exitPorts(group)
                        .map(ports -> ports.stream()
                                .filter(port ->
                                        port == 0 || port != node.waypoint().port())
                                .toList()));
    }

    /**
     * Follows the packet until it arrives or cannot go on.
     *
     * @param atOtherEndPort how the walk ends at another end port; null for multicast, where it is just another member
     */
    private Result follow(
            TracedNode source, @Nullable Ending atOtherEndPort, Function<TracedNode, Optional<List<Integer>>> table) {
        Step start = new Step(null, 0, source);
        Step lastSwitch = start;
        waiting.add(start);
        for (Step step = waiting.poll(); step != null; step = waiting.poll()) {
            Waypoint here = step.node().waypoint();
            boolean delivered;
            if (here.isSwitch()) {
                if (!passedSwitches.add(here.nodeGuid())) {
                    return result(step, Ending.LOOP, OptionalInt.empty(), null);
                }
                delivered = forward(step, table);
                // A multicast tree has many last switches, so a packet that never arrives is put down to the first.
                lastSwitch = atOtherEndPort != null || passedSwitches.size() == 1 ? step : lastSwitch;
            } else {
                delivered = step.previous() != null || isDestination.test(here);
                if (!delivered) {
                    leave(step, here.port());
                }
            }
            if (delivered && isDestination.test(here)) {
                return result(step, Ending.ARRIVED, OptionalInt.empty(), null);
            } else if (delivered && atOtherEndPort != null) {
                return result(step, atOtherEndPort, OptionalInt.empty(), null);
            }
        }
        return firstBlocked != null ? firstBlocked : result(lastSwitch, Ending.NO_ROUTE, OptionalInt.empty(), null);
    }

    /** Sends the packet on from a switch, and tells whether the switch itself gets it. */
    private boolean forward(Step step, Function<TracedNode, Optional<List<Integer>>> table) {
        Optional<List<Integer>> entry;
        try {
            entry = table.apply(step.node());
        } catch (MadTimeoutException | MadStatusException | MalformedMadException e) {
            block(step, Ending.SILENT, OptionalInt.empty(), e);
            return false;
        }
        if (entry.isEmpty()) {
            block(step, Ending.NOT_SAVED, OptionalInt.empty(), null);
            return false;
        }
        for (int port : entry.get()) {
            if (port >= 1 && port <= step.node().portCount()) {
                leave(step, port);
            }
        }
        return entry.get().contains(0);
    }

    private void leave(Step step, int port) {
        try {
            step.node()
                    .obstacle(port)
                    .ifPresentOrElse(
                            ending -> block(step, ending, OptionalInt.of(port), null),
                            () -> waiting.add(new Step(step, port, step.node().beyond(port))));
        } catch (MadTimeoutException | MadStatusException | MalformedMadException e) {
            block(step, Ending.SILENT, OptionalInt.of(port), e);
        }
    }

    private void block(Step step, Ending ending, OptionalInt port, @Nullable IbmadException cause) {
        if (firstBlocked == null) {
            firstBlocked = result(step, ending, port, cause);
        }
    }

    private Result result(Step end, Ending ending, OptionalInt port, @Nullable IbmadException cause) {
        List<Trace.Hop> backwards = new ArrayList<>();
        List<TracedNode> passed = new ArrayList<>();
        Step step = end;
        for (Step previous = step.previous(); previous != null; previous = step.previous()) {
            backwards.add(new Trace.Hop(step.exitPort(), step.node().waypoint()));
            passed.add(previous.node());
            step = previous;
        }
        Waypoint source = step.node().waypoint();
        return new Result(
                end.node(),
                passed.reversed(),
                new Trace(
                        source,
                        destination,
                        backwards.reversed(),
                        ending,
                        port,
                        Optional.ofNullable(cause),
                        AdaptiveRouting.NONE));
    }
}
