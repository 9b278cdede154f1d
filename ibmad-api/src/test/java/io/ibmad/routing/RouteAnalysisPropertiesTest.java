package io.ibmad.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.routing.PortPairs.Pair;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The analysis by destination must say what tracing every route, one by one, says. */
class RouteAnalysisPropertiesTest {
    private final Set<Pair> lost = new HashSet<>();
    private final Set<Pair> unknown = new HashSet<>();
    private final Map<Ending, Long> faults = new HashMap<>();
    private final Map<Integer, Long> histogram = new HashMap<>();
    private final Map<Port, Long> load = new HashMap<>();
    private final Map<Link, Set<Pair>> crossing = new HashMap<>();
    private final Map<Port, Set<Port>> waitsFor = new HashMap<>();

    @Property(seed = "4", tries = 300)
    void agreesWithTracingEveryRoute(@ForAll long seed) {
        Plan plan = damagedRing(new Random(seed));
        Topology topology = plan.builder.build();
        List<Port> ends = topology.nodes().stream()
                .filter(node -> !node.isSwitch() || seed % 2 == 0)
                .flatMap(node -> node.endPorts().stream())
                .toList();
        traceAll(Tracer.saved(topology, plan.tables()), ends);

        RouteAnalysis analysis = RouteAnalysis.between(topology, plan.tables(), ends);
        assertSame(analysis.unreachablePairs(), lost);
        assertSame(analysis.uncheckedPairs(), unknown);
        assertThat(analysis.hopHistogram()).isEqualTo(histogram);
        Map<Ending, Long> counted =
                analysis.faults().stream().collect(Collectors.toMap(RouteFault::reason, RouteFault::routes, Long::sum));
        assertThat(counted).isEqualTo(faults);
        assertThat(topology.ports()).allMatch(port -> analysis.routesLeaving(port) == load.getOrDefault(port, 0L));
        topology.links()
                .forEach(link -> assertSame(analysis.pairsCrossing(link), crossing.getOrDefault(link, Set.of())));
        for (CreditLoop loop : analysis.creditLoops()) {
            List<Port> exits = loop.exits();
            for (int i = 0; i < exits.size(); i++) {
                assertThat(waitsFor.get(exits.get(i))).contains(exits.get((i + 1) % exits.size()));
            }
        }
        assertThat(!analysis.creditLoops().isEmpty()).isEqualTo(hasCycle());
    }

    private static void assertSame(PortPairs actual, Set<Pair> expected) {
        assertThat(actual.count()).isEqualTo(expected.size());
        assertThat(actual.stream().collect(Collectors.toSet())).isEqualTo(expected);
    }

    /** Adds hosts with two LIDs, chords, cables within a switch and hosts back to back, then spoils some entries. */
    private static Plan damagedRing(Random random) {
        int n = 3 + random.nextInt(5);
        Plan plan = Plan.ring(n, 6, 40);
        List<PortBuilder> loose = new ArrayList<>(List.of(plan.addHost(36, 0), plan.addHost(37, 0)));
        for (int i = 1; i <= n; i++) {
            int lid = 18 + 2 * i;
            plan.addHost(lid, 1).connect(plan.port(i, 4));
            for (int at = 1; at <= n; at++) {
                plan.route(at, lid, at == i ? 4 : plan.unicast.get(at)[i]).route(at, lid + 1, at == i ? 4 : 2);
            }
            loose.addAll(List.of(plan.port(i, 5), plan.port(i, 6)));
        }
        Collections.shuffle(loose, random);
        for (int i = 2; i < loose.size(); i += 2) {
            loose.get(i).connect(loose.get(i + 1));
        }
        for (int i = random.nextInt(4) * random.nextInt(40); i > 0; i--) {
            plan.route(1 + random.nextInt(n), random.nextInt(40), random.nextInt(8));
        }
        plan.unicast.remove(random.nextInt(4 * n));
        return plan;
    }

    private void traceAll(Tracer tracer, List<Port> ends) {
        List.of(faults, histogram, load, crossing, waitsFor).forEach(Map::clear);
        List.of(lost, unknown).forEach(Set::clear);
        for (Port source : ends) {
            for (Port destination : ends) {
                for (int path = 0; !source.equals(destination) && path < 1 << destination.lmc(); path++) {
                    Lid lid = new Lid(destination.lid().value() + path);
                    count(new Pair(source, destination), tracer.trace(source.lid(), lid));
                }
            }
        }
        unknown.removeAll(lost);
    }

    private void count(Pair pair, Trace trace) {
        if (!trace.arrived()) {
            (trace.ending().isLoss() ? lost : unknown).add(pair);
            faults.merge(trace.ending(), 1L, Long::sum);
            return;
        }
        int switches = pair.source().node().isSwitch() ? 1 : 0;
        Port at = pair.source();
        Port previous = null;
        for (Trace.Hop hop : trace.hops()) {
            Port exit = at.node().port(hop.exitPort());
            load.merge(exit, 1L, Long::sum);
            crossing.computeIfAbsent(exit.link().orElseThrow(), _ -> new HashSet<>())
                    .add(pair);
            if (previous != null) {
                waitsFor.computeIfAbsent(previous, _ -> new HashSet<>()).add(exit);
            }
            switches += hop.to().isSwitch() ? 1 : 0;
            previous = exit;
            at = exit.peer().orElseThrow();
        }
        histogram.merge(switches, 1L, Long::sum);
    }

    /** Drops the channels that wait for none of those left, until only cycles and their feeders remain. */
    private boolean hasCycle() {
        Set<Port> left = new HashSet<>(waitsFor.keySet());
        boolean shrank = true;
        while (shrank) {
            shrank = left.removeIf(port -> Collections.disjoint(waitsFor.get(port), left));
        }
        return !left.isEmpty();
    }
}
