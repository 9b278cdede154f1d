package io.ibmad.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.Responder;
import io.ibmad.SweepResult;
import io.ibmad.TrapSubscription;
import io.ibmad.address.LidPort;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.Outcome;
import io.ibmad.health.Health;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.PortSample;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Tracer;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.LedInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The calls of every area. Each compares what it gets with the truth, and lets the library's failures through. */
final class Work {
    private final Fabric fabric;
    private final Witness witness;
    private final Rules rules;
    private final Topology truth;
    private final List<Port> endPorts;
    private final CounterSweep sweep;

    /** Gives each port a count of errors that no other has. The truth must be a discovery, for its routes. */
    Work(SimulatedFabric sim, Topology truth, Fabric fabric, Witness witness, Rules rules) {
        this.fabric = fabric;
        this.witness = witness;
        this.rules = rules;
        this.truth = truth;
        endPorts =
                truth.nodes().stream().map(node -> node.endPorts().getFirst()).toList();
        List<LidPort> cabled = truth.ports().stream()
                .filter(port -> port.link().isPresent())
                .map(port -> port.address().orElseThrow())
                .toList();
        cabled.forEach(at -> sim.node(at.lid().value()).port(at.port()).setCounter(Counter.SYMBOL_ERRORS, mark(at)));
        sweep = fabric.performance().sweep(cabled);
    }

    static <T> T oneOf(RandomGenerator random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void any(RandomGenerator random) {
        Port end = oneOf(random, endPorts);
        Port other = oneOf(random, endPorts);
        LidPort port = oneOf(random, sweep.ports());
        switch (random.nextInt(22)) {
            case 0, 1 -> probe(address(end, random), end);
            case 2, 3 -> probeAsync(random, end);
            case 4, 5 -> probeMany(random);
            case 6 -> probeRaw(end);
            case 7 -> checkCounters(port, fabric.perfCounters(port.lid(), port.port()));
            case 8 ->
                await(random, fabric.performance().countersAsync(port.lid(), port.port()), c -> checkCounters(port, c));
            case 9 -> checkSweep(sweep.run());
            case 10 -> await(random, sweep.runAsync(), this::checkSweep);
            case 11 -> checkTopology(fabric.discover());
            case 12 -> await(random, fabric.discoverAsync(), this::checkTopology);
            case 13 ->
                assertThat(fabric.subnet()
                                .get(NodeDescription.TYPE, end.guid().orElseThrow())
                                .text())
                        .isEqualTo(end.node().description());
            case 14 ->
                await(
                        random,
                        fabric.administration()
                                .getAsync(SaQuery.of(NodeRecord.TYPE).where(NodeRecord.LID, end.lid())),
                        record -> assertThat(record.nodeInfo().nodeGuid())
                                .isEqualTo(end.node().guid()));
            case 15 -> fabric.administration().getTable(NodeRecord.TYPE).forEach(this::checkRecord);
            case 16 -> routes(end, other);
            case 17 -> write(random, port);
            case 18 -> whileSubscribed(random, () -> probeMany(random));
            case 19 -> whileMonitored(() -> probeMany(random));
            case 20 ->
                checkTopology(new Health(fabric)
                        .samples(1, Duration.ofSeconds(1))
                        .run()
                        .topology());
            default -> ping();
        }
    }

    /** With no fault set, nothing may be missed. */
    void expectFlawless(RandomGenerator random) {
        for (Port end : endPorts) {
            probe(address(end, random), end);
            checkCounters(end.node().ports().stream()
                    .filter(port -> port.link().isPresent())
                    .findFirst()
                    .flatMap(Port::address)
                    .orElseThrow());
        }
    }

    private void checkCounters(LidPort port) {
        checkCounters(port, fabric.perfCounters(port.lid(), port.port()));
    }

    private static NodeAddress address(Port end, RandomGenerator random) {
        return random.nextBoolean() ? end.lid() : end.route().orElseThrow();
    }

    private void probe(NodeAddress address, Port end) {
        Probe probe = witness.newProbe(new Probe.Call());
        try {
            checkAnswer(probe, end, fabric.subnet().get(NodeInfo.TYPE, address, probe.number));
        } finally {
            probe.call.end();
        }
    }

    private void probeAsync(RandomGenerator random, Port end) {
        Probe probe = witness.newProbe(new Probe.Call());
        CompletableFuture<NodeInfo> future = fabric.subnet().getAsync(NodeInfo.TYPE, end.lid(), probe.number);
        try {
            await(random, future, info -> checkAnswer(probe, end, info));
        } finally {
            probe.call.cancelled = future.isCancelled();
            probe.call.end();
        }
    }

    private void probeMany(RandomGenerator random) {
        Probe.Call call = new Probe.Call();
        List<Port> ends = Stream.generate(() -> oneOf(random, endPorts))
                .limit(random.nextInt(200))
                .toList();
        List<Probe> probes = ends.stream().map(_ -> witness.newProbe(call)).toList();
        List<SmpTarget> targets = IntStream.range(0, ends.size())
                .mapToObj(i -> new SmpTarget(address(ends.get(i), random), probes.get(i).number))
                .toList();
        try {
            List<Outcome<NodeInfo>> outcomes = fabric.subnet().getAll(NodeInfo.TYPE, targets);
            assertThat(outcomes).hasSameSizeAs(targets).doesNotContainNull();
            for (int i = 0; i < outcomes.size(); i++) {
                if (outcomes.get(i) instanceof Outcome.Success<NodeInfo>(NodeInfo info)) {
                    checkAnswer(probes.get(i), ends.get(i), info);
                }
            }
        } finally {
            call.end();
        }
    }

    private void probeRaw(Port end) {
        Probe probe = witness.newProbe(new Probe.Call());
        try {
            Mad reply = fabric.raw()
                    .call(end.lid(), Mad.request(ManagementClass.SUBNET, Method.GET, Witness.NODE_INFO, probe.number));
            if (reply.header().status().code() == 0) {
                checkAnswer(probe, end, reply.data(NodeInfo.TYPE));
            }
        } finally {
            probe.call.end();
        }
    }

    /** Waits for a future, or cancels it at some moment. */
    private static <T> void await(RandomGenerator random, CompletableFuture<T> future, Consumer<T> check) {
        if (random.nextInt(3) == 0) {
            LockSupport.parkNanos(random.nextLong(-200_000, 1_000_000));
            future.cancel(true);
        }
        check.accept(future.join());
    }

    private void routes(Port from, Port to) {
        if (to.node().isSwitch()) {
            assertThat(new TableReader(fabric).unicast(to.lid()).switchGuid())
                    .isEqualTo(to.node().guid());
        }
        Trace trace = Tracer.live(fabric).trace(from.lid(), to.lid());
        if (trace.arrived()) {
            assertThat(trace.last().nodeGuid()).isEqualTo(to.node().guid());
        }
    }

    private void write(RandomGenerator random, LidPort port) {
        switch (random.nextInt(3)) {
            case 0 -> fabric.performance().reset(port.lid(), port.port(), Set.of(Counter.VL15_DROPPED));
            case 1 -> fabric.subnet().set(LedInfo.TYPE.builder().build(), port.lid(), 0);
            default ->
                fabric.raw().call(port.lid(), Mad.request(ManagementClass.SUBNET, Method.SET, LedInfo.TYPE.id(), 0));
        }
        assertThat(rules.writes())
                .as("a write succeeded, so writes must be allowed")
                .isTrue();
    }

    /** Leaves some subscriptions for the fabric's close to end. */
    private void whileSubscribed(RandomGenerator random, Runnable work) {
        TrapSubscription subscription = fabric.administration().subscribe(_ -> {});
        work.run();
        if (random.nextInt(4) > 0) {
            subscription.close();
        }
    }

    private void whileMonitored(Runnable work) {
        try (Monitor monitor = Monitor.builder(fabric).startingFrom(truth).start()) {
            work.run();
            for (PortSample sample : monitor.latest().ports()) {
                sample.counters()
                        .ifPresent(counters -> checkCounters(
                                new LidPort(sample.lid(), sample.port().id().number()), counters));
            }
        }
    }

    private void ping() {
        Ping ping = new Ping(fabric);
        try (Responder _ = ping.serve("myself")) {
            assertThat(ping.send(truth.origin().orElseThrow().lid()).hostName()).isEqualTo("myself");
        }
    }

    private void checkAnswer(Probe probe, Port end, NodeInfo info) {
        witness.check(witness.wasAnswered(probe), "a request succeeded without a good reply");
        witness.check(info.revision() == probe.number, "a request got another's answer");
        witness.check(info.nodeGuid().equals(end.node().guid()), "a request got another node's answer");
    }

    private void checkCounters(LidPort port, PerfCounters counters) {
        witness.check(
                counters.get(Counter.SYMBOL_ERRORS).exact().orElse(-1) == mark(port), "a port got other counters");
    }

    private void checkSweep(SweepResult result) {
        for (int i = 0; i < result.ports().size(); i++) {
            if (result.get(i) instanceof Outcome.Success<PerfCounters>(PerfCounters counters)) {
                checkCounters(result.ports().get(i), counters);
            }
        }
    }

    private void checkRecord(NodeRecord record) {
        assertThat(record.nodeInfo().nodeGuid())
                .isEqualTo(truth.port(record.lid()).orElseThrow().node().guid());
    }

    private void checkTopology(Topology found) {
        for (Node node : found.nodes()) {
            assertThat(node.description())
                    .isIn("", truth.node(node.guid()).orElseThrow().description());
        }
        for (Link link : found.links()) {
            assertThat(truth.port(link.first().id()).flatMap(Port::peer).map(Port::id))
                    .hasValue(link.second().id());
        }
    }

    private static long mark(LidPort port) {
        return 16L * port.lid().value() + port.port();
    }
}
