package io.ibmad.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.Outcome;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Severity;
import io.ibmad.mad.ManagementClass;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.PortSample;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * One seed of mass outages and moving LIDs under a monitor and health checks. Faults arrive between two MADs, at any
 * point of a sweep or a check. Each port has a count that no other has, so a reading shows whose it is.
 */
final class Outages {
    private static final Counter SIGNATURE = Counter.MULTICAST_RCV_PACKETS;

    private final SplittableRandom random;
    private final Map<String, Long> tally;
    private final SimulatedFabric sim;
    private final List<SimulatedPort> endPorts = new ArrayList<>();
    private final Map<PortId, Long> signatures = new HashMap<>();
    private final List<PlantedFault> outages = new ArrayList<>();
    private final Set<Guid> dead = new HashSet<>();
    private final Set<Lid> deadLids = new HashSet<>();
    private boolean askedTheDead;
    private Runnable pending = () -> {};
    private long madsUntilPending = -1;

    Outages(long seed, Map<String, Long> tally) {
        this.random = new SplittableRandom(seed);
        this.tally = tally;
        sim = SimulatedFabric.builder()
                .seed(seed)
                .fatTree(random.nextInt(12, 64), 8)
                .build();
        sim.nodes().forEach(node -> endPorts.add(node.port(node.isSwitch() ? 0 : 1)));
        endPorts.remove(sim.localPort());
        sign();
        sim.log().observe(mad -> {
            askedTheDead |= mad.managementClass().equals(ManagementClass.PERFORMANCE)
                    && deadLids.contains(mad.to().lid());
            if (madsUntilPending-- == 0) {
                pending.run();
            }
        });
        if (random.nextInt(4) == 0) {
            sim.set(MadFault.lost().in(ManagementClass.SUBNET));
        }
    }

    void run() {
        try (Fabric fabric = Fabric.open(sim.port())) {
            watch(fabric);
            for (int check = 0; check < 3; check++) {
                recover();
                sim.advance(Duration.ofSeconds(10));
                checkHealth(fabric);
            }
        }
    }

    private void watch(Fabric fabric) {
        Duration interval = Duration.ofSeconds(random.nextBoolean() ? 1 : 5);
        try (Monitor monitor = Monitor.builder(fabric).interval(interval).start()) {
            FabricSample sample = monitor.latest();
            for (int sweep = 0; sweep < 24; sweep++) {
                // A LID that moves away and back between two checks cannot be noticed, so each sweep has one change.
                schedule(
                        switch (random.nextInt(6)) {
                            case 0 -> this::strike;
                            case 1, 2 -> this::moveLids;
                            case 3 -> this::recover;
                            default -> () -> {};
                        },
                        8);
                sample = next(monitor, sample);
            }
            madsUntilPending = -1;
            recover();
            for (int sweep = 0; !withoutRates(sample).isEmpty(); sweep++) {
                assertThat(interval.multipliedBy(sweep))
                        .as("the time until these have rates again: %s", withoutRates(sample))
                        .isLessThan(Duration.ofSeconds(90));
                sample = next(monitor, sample);
            }
        }
    }

    private static List<PortSample> withoutRates(FabricSample sample) {
        return sample.ports().stream()
                .filter(port -> port.peer().isPresent() && port.deltas().isEmpty())
                .toList();
    }

    private FabricSample next(Monitor monitor, FabricSample previous) {
        FabricSample sample;
        try {
            sample = monitor.next(previous);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        for (PortSample port : sample.ports()) {
            // A node that has been switched off has lost its signature.
            port.counters()
                    .filter(_ -> port.isConfirmed() || port.deltas().isPresent())
                    .ifPresent(counters -> assertThat(
                                    counters.get(SIGNATURE).exact().orElseThrow())
                            .as(
                                    "whose counters %s has in sweep %d",
                                    port, sample.sweep().number())
                            .isIn(0L, signatures.get(port.port().id())));
            count(
                    port.deltas().isPresent()
                            ? "rates"
                            : port.failure()
                                    .map(cause -> "ports " + Outcome.Kind.of(cause))
                                    .orElse("other ports"));
        }
        sim.log().clear();
        return sample;
    }

    private void checkHealth(Fabric fabric) {
        sim.nodes().forEach(node -> node.ports().forEach(SimulatedPort::resetCounters));
        boolean outage = random.nextInt(4) != 0;
        boolean moves = !outage || random.nextBoolean();

        schedule(
                () -> {
                    if (moves) {
                        moveLids();
                    }
                    if (outage) {
                        strike();
                        endPorts.stream()
                                .filter(port -> dead.contains(port.node().guid()))
                                .forEach(port -> deadLids.add(port.lid()));
                    }
                },
                40);
        askedTheDead = false;
        HealthReport report = new Health(fabric)
                .samples(random.nextInt(1, 4), Duration.ofSeconds(2))
                .run();
        madsUntilPending = -1;

        for (Finding finding : report.findings()) {
            for (Port port : finding.severity() == Severity.NOTE ? List.<Port>of() : finding.ports()) {
                assertThat(isAtTheDead(port))
                        .as("%s is blamed by %s %s", port, finding, finding.evidence())
                        .isTrue();
            }
            assertThat(finding.severity() == Severity.NOTE || !dead.isEmpty())
                    .as("%s on a sound fabric", finding)
                    .isTrue();
        }
        assertThat(askedTheDead && report.isHealthy())
                .as("healthy, although a dead node was asked for its counters")
                .isFalse();
        count(
                report.isHealthy()
                        ? "healthy reports"
                        : report.hasFaults() ? "reports with faults" : "incomplete reports");
        sim.log().clear();
    }

    /** A finding names a cable by either end. */
    private boolean isAtTheDead(Port port) {
        SimulatedPort real = sim.node(port.node().guid()).port(port.number());
        return dead.contains(real.node().guid())
                || real.peer().filter(peer -> dead.contains(peer.node().guid())).isPresent();
    }

    private void schedule(Runnable change, int madsPerNode) {
        pending = change;
        madsUntilPending = random.nextInt(4) == 0
                ? 0
                : random.nextInt(madsPerNode * sim.nodes().size());
    }

    private void strike() {
        SimulatedNode firstSwitch = sim.localPort().peer().orElseThrow().node();
        List<SimulatedNode> kind = random.nextBoolean() ? sim.adapters() : sim.switches();
        boolean off = random.nextBoolean();
        boolean scattered = random.nextBoolean();
        double share = random.nextDouble(0.1, 0.9);
        for (int i = 0; i < kind.size(); i++) {
            SimulatedNode node = kind.get(i);
            boolean chosen = scattered ? random.nextDouble() < share : i < share * kind.size();
            if (chosen
                    && !node.equals(sim.localPort().node())
                    && !(off && node.equals(firstSwitch))
                    && dead.add(node.guid())) {
                outages.add(sim.set(off ? NodeFault.switchedOff(node) : NodeFault.silent(node)));
            }
        }
        count("outages");
    }

    private void moveLids() {
        sim.set(
                random.nextInt(3) == 0
                        ? SubnetFault.lidsReassigned()
                        : SubnetFault.lidsSwapped(anyEndPort(), anyEndPort()));
        count("moves");
    }

    private SimulatedPort anyEndPort() {
        return endPorts.get(random.nextInt(endPorts.size()));
    }

    private void recover() {
        outages.forEach(PlantedFault::close);
        outages.clear();
        dead.clear();
        deadLids.clear();
        sign();
    }

    private void sign() {
        for (SimulatedNode node : sim.nodes()) {
            for (SimulatedPort port : node.ports()) {
                port.setCounter(
                        SIGNATURE,
                        signatures.computeIfAbsent(
                                new PortId(node.guid(), port.number()), _ -> signatures.size() + 1L));
            }
        }
    }

    private void count(String what) {
        tally.merge(what, 1L, Long::sum);
    }
}
