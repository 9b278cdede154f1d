package io.ibmad.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With most of a fabric dead, the rest is still read. Every time here is simulated. */
class OutageTest {
    enum Outage {
        FIRST_HOSTS_HANG,
        LAST_HOSTS_HANG,
        SCATTERED_HOSTS_HANG,
        FIRST_LEAVES_OFF,
        LAST_LEAVES_OFF,
        SCATTERED_LEAVES_OFF
    }

    @ParameterizedTest
    @EnumSource
    void theLivingAreReadFromTheSecondSweepOn(Outage outage) {
        watch(outage, 600, 90, 1);
        watch(outage, 600, 50, 5);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void atEveryShareAndSize(Outage outage) {
        for (int percent : List.of(1, 10, 30, 50, 70, 90)) {
            watch(outage, 2000, percent, 1);
            watch(outage, 2000, percent, 5);
        }
        watch(outage, 10_000, 90, 5);
    }

    @Test
    void aSweepThatCanFinishWithinItsIntervalDoes() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .fatTree(600)
                .latency(Duration.ofMillis(35))
                .build();
        try (Fabric fabric = Fabric.open(sim.port());
                Sampler sampler = sampler(fabric, 5)) {
            sampler.sample();
            for (int sweep = 0; sweep < 4; sweep++) {
                FabricSample sample = sampler.sample();
                assertThat(sample.sweep().duration()).isBetween(Duration.ofSeconds(4), Duration.ofSeconds(5));
                assertThat(sample.ports()).allMatch(port -> port.peer().isEmpty() || port.isConfirmed());
            }
        }
    }

    @Test
    void aSweepThatCannotFinishOverrunsAndMissesNothing() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .fatTree(600)
                .latency(Duration.ofMillis(20))
                .build();
        try (Fabric fabric = Fabric.open(sim.port());
                Sampler sampler = sampler(fabric, 1)) {
            for (int sweep = 0; sweep < 4; sweep++) {
                assertThat(sampler.sample().ports())
                        .allMatch(
                                port -> port.peer().isEmpty() || port.counters().isPresent());
            }
        }
    }

    private static Sampler sampler(Fabric fabric, int seconds) {
        MonitorBuilder builder = Monitor.builder(fabric).interval(Duration.ofSeconds(seconds));
        return builder.sampler();
    }

    private static void watch(Outage outage, int hosts, int percent, int seconds) {
        SimulatedFabric sim = SimulatedFabric.fatTree(hosts);
        Duration interval = Duration.ofSeconds(seconds);
        try (Fabric fabric = Fabric.open(sim.port());
                Sampler sampler = sampler(fabric, seconds)) {
            FabricSample before = sampler.sample();
            Set<Guid> dead = new HashSet<>();
            List<PlantedFault> faults = strike(sim, outage, percent, dead);
            Set<PortId> living = before.ports().stream()
                    .filter(port -> port.counters().isPresent()
                            && !dead.contains(port.port().id().node()))
                    .map(port -> port.port().id())
                    .collect(Collectors.toSet());

            FabricSample sample = sampler.sample();
            for (int sweep = 2; sweep <= 8; sweep++) {
                sample = next(sim, sampler, sample, interval);
                assertThat(read(sample, living))
                        .as("%d%% of %d, every %d s: sweep %d", percent, hosts, seconds, sweep)
                        .isGreaterThanOrEqualTo(0.99);
                assertThat(sample.ports())
                        .noneMatch(port -> dead.contains(port.port().id().node())
                                && port.counters().isPresent());
            }

            faults.forEach(PlantedFault::close);
            Set<PortId> all = before.ports().stream()
                    .filter(port -> port.counters().isPresent())
                    .map(port -> port.port().id())
                    .collect(Collectors.toSet());
            for (int sweep = 0; read(sample, all) < 1; sweep++) {
                assertThat(sweep * seconds)
                        .as("seconds until all is read again")
                        .isLessThan(60);
                sample = next(sim, sampler, sample, interval);
            }
        }
    }

    private static FabricSample next(SimulatedFabric sim, Sampler sampler, FabricSample last, Duration interval) {
        sim.advance(interval.minusNanos(last.sweep().duration().toNanos() % interval.toNanos()));
        sim.log().clear();
        return sampler.sample();
    }

    private static double read(FabricSample sample, Set<PortId> ports) {
        return ports.stream()
                        .filter(id -> sample.port(id).orElseThrow().counters().isPresent())
                        .count()
                / (double) ports.size();
    }

    private static List<PlantedFault> strike(SimulatedFabric sim, Outage outage, int percent, Set<Guid> dead) {
        boolean leaves = outage.name().contains("LEAVES");
        SimulatedNode own = leaves
                ? sim.localPort().peer().orElseThrow().node()
                : sim.localPort().node();
        List<SimulatedNode> all = leaves
                ? sim.switches().stream()
                        .filter(node -> node.description().startsWith("leaf"))
                        .toList()
                : sim.adapters();
        List<SimulatedNode> victims = new ArrayList<>(all);
        victims.remove(own);
        if (outage.name().startsWith("LAST")) {
            Collections.reverse(victims);
        } else if (outage.name().startsWith("SCATTERED")) {
            Collections.shuffle(victims, new Random(percent));
        }
        List<PlantedFault> faults = new ArrayList<>();
        for (SimulatedNode node : victims.subList(0, all.size() * percent / 100)) {
            dead.add(node.guid());
            node.ports().stream()
                    .flatMap(port -> port.peer().stream())
                    .map(SimulatedPort::node)
                    .filter(peer -> !peer.isSwitch())
                    .forEach(host -> dead.add(host.guid()));
            faults.add(sim.set(leaves ? NodeFault.switchedOff(node) : NodeFault.silent(node)));
        }
        return faults;
    }
}
