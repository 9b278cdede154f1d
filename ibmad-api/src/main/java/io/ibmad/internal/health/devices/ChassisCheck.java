package io.ibmad.internal.health.devices;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;

/** No chip is too hot, every fan turns, and every adapter has its whole PCIe link. */
public final class ChassisCheck implements Check {
    /** Its name, by which it can be asked for. */
    public static final String NAME = "chassis";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, NodePhysics> nodes = evidence.nodePhysics();
        if (!nodes.isEmpty()) {
            verdict.checked(count(nodes.size(), "device"));
        } else if (evidence.isComplete()) {
            verdict.notApplicable("no device has access registers");
        } else {
            verdict.notRun("no device could be read");
        }
        nodes.forEach((port, node) -> {
            node.chipCelsius()
                    .filter(Sensor::isHigh)
                    .ifPresent(heat -> verdict.add(new Finding(
                            Problem.HOT_CHIP,
                            Severity.WARNING,
                            "A chip is too hot",
                            List.of(port),
                            List.of(place(port) + ": " + CableEnd.beyond(heat, "C")),
                            "Check its fans, its airflow and the air that it takes in.")));
            List<String> slow = node.fans().stream()
                    .filter(NodePhysics.Fan::isTooSlow)
                    .map(fan -> place(port) + ": tachometer " + fan.number() + " reads " + fan.rpm() + " rpm")
                    .toList();
            if (!slow.isEmpty()) {
                verdict.add(new Finding(
                        Problem.SLOW_FAN,
                        Severity.WARNING,
                        "A fan has stopped or is too slow",
                        List.of(port),
                        slow,
                        "Reseat or replace the fan."));
            }
            node.pcie().filter(NodePhysics.Pcie::isDegraded).ifPresent(pcie -> verdict.add(degraded(port, pcie)));
        });
    }

    /** An adapter in an older slot is no fault as long as it has all its lanes, and they carry what its link does. */
    private static Finding degraded(Port port, NodePhysics.Pcie pcie) {
        double linkGbps = port.planes().stream()
                .mapToDouble(plane -> plane.width().map(LinkWidth::lanes).orElse(0)
                        * plane.speed().map(LinkSpeed::dataBitsPerSecond).orElse(0L)
                        / 1e9)
                .sum();
        boolean isFault = pcie.lanes() < pcie.bestLanes() || pcie.gbps() < linkGbps;
        return new Finding(
                Problem.DEGRADED_PCIE,
                isFault ? Severity.WARNING : Severity.NOTE,
                "PCIe link runs at " + pcie,
                List.of(port),
                List.of("It carries " + Math.round(pcie.gbps()) + " Gb/s, and the InfiniBand link "
                        + Math.round(linkGbps) + " Gb/s"),
                "Reseat the adapter, check the slot's settings, or move it to a better slot.");
    }
}
