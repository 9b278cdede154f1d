package io.ibmad.phy;

import java.util.List;
import java.util.Optional;

/**
 * The physical state of a switch or adapter. A part is empty if the device does not report it.
 *
 * @param chipCelsius the hottest point of the chip, with the limit at which firmware warns
 * @param fans those that a switch's firmware watches
 * @param pcie an adapter's link to its host
 */
public record NodePhysics(Optional<Sensor> chipCelsius, List<Fan> fans, Optional<Pcie> pcie) {
    /**
     * One fan.
     *
     * @param number of its tachometer, from 0
     * @param isTooSlow whether it has stopped, or turns more slowly than firmware allows
     */
    public record Fan(int number, int rpm, boolean isTooSlow) {}

    /** The lanes and generation that a PCIe link has trained to, and the best that the adapter has enabled. */
    public record Pcie(int lanes, int generation, int bestLanes, int bestGeneration) {
        /** Whether the link is narrower or slower than the adapter can go. */
        public boolean isDegraded() {
            return lanes < bestLanes || generation < bestGeneration;
        }

        /** The gigabits that the link carries in a second, after line coding. */
        public double gbps() {
            return lanes * (generation < 3 ? 2.0 * generation : Math.scalb(128.0 / 130, generation));
        }

        /** Prints {@code x16 Gen5}, or {@code x8 Gen3 instead of x16 Gen5}. */
        @Override
        public String toString() {
            return "x" + lanes + " Gen" + generation
                    + (isDegraded() ? " instead of x" + bestLanes + " Gen" + bestGeneration : "");
        }
    }

    /** Copies the list. */
    public NodePhysics {
        fans = List.copyOf(fans);
    }

    /** Whether the chip is too hot, a fan too slow, or the PCIe link degraded. */
    public boolean isOutsideLimits() {
        return chipCelsius.filter(Sensor::isHigh).isPresent()
                || fans.stream().anyMatch(Fan::isTooSlow)
                || pcie.filter(Pcie::isDegraded).isPresent();
    }
}
