package io.ibmad.topology.plan;

import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The cables that a fabric should have, by name. It may cover only a part of the fabric, since other cables are ignored,
 * and may list a cable from both its ends.
 *
 * {@snippet :
 * Plan plan = new Plan(List.of(
 *         new PlannedCable("gpu01", "mlx5_0", "leaf1", "1/1"),
 *         new PlannedCable("leaf1", "33", "spine1", "1")));
 * plan.deviations(fabric.discover()).forEach(System.out::println);
 * }
 */
public record Plan(List<PlannedCable> cables) implements Expectation {
    /** Copies the list. */
    public Plan {
        cables = List.copyOf(cables);
    }

    /** The plan that a fabric follows, with ports by number. A node whose name is not its own appears by GUID. */
    public static Plan of(Topology topology) {
        PortFinder finder = new PortFinder(topology);
        return new Plan(topology.links().stream()
                .filter(link -> !link.second().node().isAggregationNode())
                .map(link -> row(link, finder))
                .toList());
    }

    private static PlannedCable row(Link link, PortFinder finder) {
        PlannedPort first = finder.nameOf(link.first());
        PlannedPort second = finder.nameOf(link.second());
        return link.second().isHost() ? new PlannedCable(second, first) : new PlannedCable(first, second);
    }

    /** One cause gives one item, such as two swapped cables, or all the cables of a switch that is absent. */
    @Override
    public List<Deviation> deviations(Topology actual) {
        return new Verification(cables, actual).deviations();
    }

    @Override
    public Set<Port> cabledPorts(Topology actual) {
        PortFinder finder = new PortFinder(actual);
        return cables.stream()
                .flatMap(cable -> Stream.of(cable.start(), cable.end()))
                .flatMap(end -> finder.ports(end).stream())
                .collect(Collectors.toUnmodifiableSet());
    }
}
