package io.ibmad.campaign;

import io.ibmad.failure.MadStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Sets and clears random faults. None moves a LID or a GUID, so each address keeps its one right answer. */
final class Weather {
    private static final int MOST_AT_ONCE = 5;

    private final SimulatedFabric sim;
    private final Duration timeout;
    private final List<Fault> faults = new ArrayList<>();

    Weather(SimulatedFabric sim, Duration timeout) {
        this.sim = sim;
        this.timeout = timeout;
    }

    synchronized void change(RandomGenerator random) {
        if (random.nextInt(MOST_AT_ONCE) < faults.size()) {
            sim.clear(faults.remove(random.nextInt(faults.size())));
        } else {
            faults.add(draw(random));
            sim.set(faults.getLast());
        }
    }

    synchronized void clear() {
        faults.forEach(sim::clear);
        faults.clear();
    }

    private Fault draw(RandomGenerator random) {
        SimulatedNode node = Work.oneOf(random, sim.nodes());
        SimulatedPort cabled = Work.oneOf(
                random,
                node.ports().stream().filter(port -> port.peer().isPresent()).toList());
        return switch (random.nextInt(16)) {
            case 0 -> NodeFault.silent(node);
            case 1 -> NodeFault.slow(node, aboutATimeout(random));
            case 2 -> NodeFault.mKeyProtected(node, 7, 2);
            case 3 -> CableFault.pulled(cabled);
            case 4 -> CableFault.flapping(cabled, timeout.plusSeconds(2), timeout.plusSeconds(1));
            case 5 -> CableFault.degraded(cabled, LinkWidth.X1);
            case 6 -> SubnetFault.managerFailed(aboutATimeout(random));
            case 7, 8, 9 -> exchange(random).at(node);
            default -> exchange(random).withProbability(random.nextDouble(0.3));
        };
    }

    private MadFault exchange(RandomGenerator random) {
        return switch (random.nextInt(11)) {
            case 0 -> MadFault.lost();
            case 1 -> MadFault.responseLost();
            case 2 -> MadFault.late(aboutATimeout(random));
            case 3 -> MadFault.reordered(aboutATimeout(random));
            case 4 -> MadFault.duplicated();
            case 5 -> MadFault.truncated(random.nextInt(256));
            case 6 -> MadFault.corrupted();
            case 7 -> MadFault.busy();
            case 8 -> MadFault.refused(MadStatus.of(0x0c));
            case 9 -> MadFault.redirected();
            default -> MadFault.vl15Overflow(1);
        };
    }

    private Duration aboutATimeout(RandomGenerator random) {
        return Duration.ofNanos(random.nextLong(2 * timeout.toNanos()));
    }
}
