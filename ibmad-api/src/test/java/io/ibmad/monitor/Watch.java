package io.ibmad.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.Flow;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** A fat tree with known flows, sampled by hand. Every rate of every host in every sample must equal its flow. */
final class Watch implements AutoCloseable {
    static final Duration SECOND = Duration.ofSeconds(1);
    static final int HOSTS = 8;

    final SimulatedFabric sim;
    final Fabric fabric;
    final List<MonitorEvent> events = new ArrayList<>();
    final List<SimulatedPort> hosts;
    private final Sampler sampler;

    /** The indexes of hosts whose flows a test has broken, so that their rates may be lower. */
    final Set<Integer> interrupted = new HashSet<>();

    FabricSample last;

    Watch() {
        this(SimulatedFabric.builder().fatTree(HOSTS, 4).build(), options -> options);
    }

    Watch(SimulatedFabric sim, UnaryOperator<MonitorBuilder> options) {
        this.sim = sim;
        hosts = sim.adapters().stream().map(node -> node.port(1)).toList();
        for (int i = 0; i < HOSTS; i++) {
            sim.start(new Flow(hosts.get(i), hosts.get((i + 1) % HOSTS), sentBy(i)));
        }
        sim.advance(Duration.ofSeconds(10));
        fabric = Fabric.open(sim.port());
        MonitorBuilder builder = options.apply(Monitor.builder(fabric).interval(SECOND));
        sampler = builder.sampler();
        last = sampler.sample();
    }

    static long sentBy(int host) {
        return 100_000_000L + 20_000_000L * host;
    }

    static PortId id(SimulatedPort port) {
        return new PortId(port.node().guid(), port.number());
    }

    PortSample of(SimulatedPort port) {
        return last.port(id(port)).orElseThrow();
    }

    PortSample host(int index) {
        return of(hosts.get(index));
    }

    FabricSample sample() {
        last = sampler.sample();
        return last;
    }

    void step() {
        step(SECOND);
    }

    void step(Duration pause) {
        sim.advance(pause);
        last = sampler.sample();
        events.addAll(last.events());
        for (int i = 0; i < HOSTS; i++) {
            int sender = (i + HOSTS - 1) % HOSTS;
            if (last.port(id(hosts.get(i))).isPresent()) {
                check(i, host(i).xmitBytesPerSecond(), i);
                check(i, host(i).rcvBytesPerSecond(), sender);
            }
        }
        assertThat(sim.log().mads())
                .noneMatch(mad -> mad.method().equals(Method.SET)
                        && !mad.managementClass().equals(ManagementClass.ADMINISTRATION));
    }

    /** Discovery runs in the background, so the number of steps that it takes varies. */
    void stepUntil(BooleanSupplier condition) {
        for (int steps = 0; !condition.getAsBoolean(); steps++) {
            assertThat(steps).as("steps until the condition holds").isLessThan(200);
            step();
        }
    }

    void stepUntilAllHaveRates() {
        step();
        stepUntil(this::allHaveRates);
    }

    boolean allHaveRates() {
        return last.ports().stream()
                .filter(port -> port.peer().isPresent())
                .allMatch(port -> port.state() == PortSample.State.UP
                        && port.xmitUtilization().isPresent());
    }

    @Override
    public void close() {
        sampler.close();
        fabric.close();
    }

    private void check(int host, OptionalDouble rate, int sender) {
        double flow = sentBy(sender);
        double least = interrupted.contains(sender) ? 0 : flow * 0.995;
        rate.ifPresent(value -> assertThat(value).as("%s", host(host)).isBetween(least, flow * 1.005));
    }
}
