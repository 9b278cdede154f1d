package io.ibmad.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many threads, many cycles and large fabrics. Every time here is simulated. */
class AtScaleTest {
    private static final Duration TIMEOUT_BUDGET = Duration.ofSeconds(3);

    @Test
    void tenThousandVirtualThreadsShareOneFabric() throws InterruptedException, ExecutionException {
        SimulatedFabric sim = SimulatedFabric.fatTree(64);
        Rules rules = new Rules(false, Duration.ofSeconds(1), 3, Duration.ofMinutes(2), 16, 128, 2);
        Witness witness = new Witness(sim.port(), rules, new SplittableRandom(1));
        List<Future<Long>> answers = new ArrayList<>();
        sim.clock().hold();
        try (Fabric fabric = rules.builder().open(witness);
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CountDownLatch calling = new CountDownLatch(10_000);
            for (int i = 0; i < 10_000; i++) {
                Probe probe = witness.newProbe(new Probe.Call());
                Lid lid = new Lid(1 + i % 64);
                answers.add(threads.submit(() -> {
                    calling.countDown();
                    try {
                        return fabric.subnet()
                                .get(NodeInfo.TYPE, lid, probe.number)
                                .revision();
                    } finally {
                        probe.call.end();
                    }
                }));
            }
            calling.await();
            sim.clock().release();
        }
        for (int i = 0; i < answers.size(); i++) {
            assertThat(answers.get(i).get()).isEqualTo(i + 1);
        }
        assertThat(witness.violations).isEmpty();
        assertThat(sim.log().count()).isEqualTo(10_000);
    }

    @Test
    void closedFabricsLeaveNoThreadAndNoMemory() {
        openAndClose(200);
    }

    @Test
    @Tag("slow")
    void norDoTenThousand() {
        openAndClose(10_000);
    }

    private static void openAndClose(int cycles) {
        SimulatedFabric sim = SimulatedFabric.fatTree(2);
        Set<Thread> before = Set.copyOf(Round.platformThreads());
        List<WeakReference<?>> ports = new ArrayList<>();
        for (int cycle = 0; cycle < cycles; cycle++) {
            var port = sim.port();
            ports.add(new WeakReference<>(port));
            try (Fabric fabric = Fabric.open(port)) {
                fabric.subnet().get(NodeInfo.TYPE, new Lid(2));
            }
        }
        assertThat(Round.platformThreads()).isSubsetOf(before);
        System.gc();
        // Every part of a fabric refers to its port. This frame may still hold the last.
        assertThat(ports.subList(0, cycles - 1).stream()
                        .filter(port -> !port.refersTo(null))
                        .count())
                .isZero();
    }

    @Test
    void fivePercentLossChangesNothingGivenEnoughAttempts() {
        SimulatedFabric sim = markedFatTree(200);
        Map<PortId, Outcome<PerfCounters>> healthy;
        try (Fabric fabric = Fabric.open(sim.port())) {
            healthy = byId(fabric.perfCounters(fabric.discover()));
        }
        sim.set(MadFault.lost().withProbability(0.05));
        try (Fabric fabric = Fabric.builder().attempts(8).open(sim.port())) {
            Topology found = fabric.discover();
            assertThat(found.gaps()).isEmpty();
            assertThat(Difference.between(sim.topology(), found)).isEmpty();
            assertThat(byId(fabric.perfCounters(found))).isEqualTo(healthy);
        }
    }

    @Test
    void whatFivePercentLossHidesFromOneAttemptIsNamed() {
        SimulatedFabric sim = markedFatTree(200);
        Topology truth = sim.topology();
        sim.set(MadFault.lost().withProbability(0.05));
        try (Fabric fabric = Fabric.builder().attempts(1).open(sim.port())) {
            Topology found = fabric.discover();
            // A node has one gap for all the questions that it left unanswered.
            Set<Guid> partlyKnown = found.gaps().stream()
                    .filter(Gap.Unanswered.class::isInstance)
                    .map(gap -> gap.port().node())
                    .collect(Collectors.toSet());
            Set<PortId> named = found.gaps().stream().map(Gap::port).collect(Collectors.toSet());
            assertThat(partlyKnown).isNotEmpty();
            for (Port port : found.ports()) {
                Port real = truth.port(port.id()).orElseThrow();
                if (!partlyKnown.contains(port.node().guid())) {
                    assertThat(port.node().description()).isEqualTo(real.node().description());
                    assertThat(named.contains(port.id())
                                    || port.peer()
                                            .map(Port::id)
                                            .equals(real.peer().map(Port::id)))
                            .as("the cable of %s is found, or named as missed", port)
                            .isTrue();
                }
            }
            assertThat(Difference.between(truth, found))
                    .as("what was missed is not called gone")
                    .doesNotHaveAnyElementsOfTypes(Difference.NodeMissing.class, Difference.CableMissing.class);

            Map<Port, Outcome<PerfCounters>> counters = fabric.perfCounters(truth);
            assertThat(counters).hasSize(2 * truth.links().size());
            assertThat(counters.values()).hasAtLeastOneElementOfType(Outcome.Failure.class);
            counters.forEach((port, outcome) -> {
                switch (outcome) {
                    case Outcome.Success<PerfCounters>(var read) ->
                        assertThat(read.get(Counter.SYMBOL_ERRORS).exact()).hasValue(port.index() + 1);
                    case Outcome.Failure<PerfCounters>(var cause) ->
                        assertThat(cause)
                                .isInstanceOf(MadTimeoutException.class)
                                .hasMessageContaining("LID " + port.lid());
                }
            });
        }
    }

    @Test
    void onePercentOfSilentNodesCostAtMostTwoTimeoutBudgets() {
        SimulatedFabric sim = SimulatedFabric.fatTree(2000);
        Topology truth = sim.topology();
        Duration healthyDiscovery;
        Duration healthySweep;
        try (Fabric fabric = Fabric.open(sim.port())) {
            healthyDiscovery = timed(sim, fabric::discover).time;
            healthySweep = timed(sim, () -> fabric.perfCounters(truth)).time;
        }
        List<SimulatedNode> silent = new ArrayList<>(List.of(sim.switches().getLast()));
        IntStream.rangeClosed(1, sim.nodes().size() / 100).forEach(i -> silent.add(sim.node(89 * i)));
        silent.forEach(node -> sim.set(NodeFault.silent(node)));
        Set<Guid> guids = silent.stream().map(SimulatedNode::guid).collect(Collectors.toSet());

        try (Fabric fabric = Fabric.open(sim.port())) {
            Timed<Topology> discovery = timed(sim, fabric::discover);
            assertThat(discovery.time).isBetween(TIMEOUT_BUDGET, healthyDiscovery.plus(TIMEOUT_BUDGET.multipliedBy(2)));
            assertThat(Difference.between(truth, discovery.result))
                    .hasSameSizeAs(silent)
                    .hasOnlyElementsOfType(Difference.NodeSilent.class);

            var sweep = timed(sim, () -> fabric.perfCounters(truth));
            assertThat(sweep.time).isBetween(TIMEOUT_BUDGET, healthySweep.plus(TIMEOUT_BUDGET.multipliedBy(2)));
            sweep.result.forEach((port, outcome) -> assertThat(outcome instanceof Outcome.Failure)
                    .isEqualTo(guids.contains(port.node().guid())));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"core", "spine", "leaf"})
    void soDoOnePercentOfSilentSwitches(String tier) {
        SimulatedFabric sim = SimulatedFabric.fatTree(2000);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Duration healthy = timed(sim, fabric::discover).time;
            List<SimulatedNode> silent = sim.switches().reversed().stream()
                    .filter(node -> node.description().startsWith(tier))
                    .limit(22)
                    .toList();
            silent.forEach(node -> sim.set(NodeFault.silent(node)));

            Timed<Topology> discovery = timed(sim, fabric::discover);

            assertThat(silent).hasSize(22);
            assertThat(discovery.time).isBetween(TIMEOUT_BUDGET, healthy.plus(TIMEOUT_BUDGET.multipliedBy(2)));
        }
    }

    @Test
    void aSwitchThatHangsInMidDiscoveryIsWaitedForOnceForAllItsCables() {
        SimulatedFabric sim = SimulatedFabric.fatTree(400);
        SimulatedNode victim = sim.switches().getLast();
        int[] requests = {0};
        sim.set(MadFault.lost().at(victim).matching(_ -> ++requests[0] > 30));
        try (Fabric fabric = Fabric.open(sim.port())) {
            assertThat(timed(sim, fabric::discover).time)
                    .isBetween(TIMEOUT_BUDGET, TIMEOUT_BUDGET.multipliedBy(3).plusSeconds(1));
        }
    }

    private record Timed<T>(T result, Duration time) {}

    private static <T> Timed<T> timed(SimulatedFabric sim, Supplier<T> work) {
        Duration start = sim.clock().elapsed();
        T result = work.get();
        return new Timed<>(result, sim.clock().elapsed().minus(start));
    }

    /** Gives each cabled port a count of errors that no other has. */
    private static SimulatedFabric markedFatTree(int hosts) {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(hosts).seed(5).build();
        for (Port port : sim.topology().ports()) {
            if (port.link().isPresent()) {
                sim.node(port.node().guid()).port(port.number()).setCounter(Counter.SYMBOL_ERRORS, port.index() + 1);
            }
        }
        return sim;
    }

    private static Map<PortId, Outcome<PerfCounters>> byId(Map<Port, Outcome<PerfCounters>> counters) {
        return counters.entrySet().stream()
                .collect(Collectors.toMap(entry -> entry.getKey().id(), Map.Entry::getValue));
    }
}
