package io.ibmad.internal.sim.model;

import java.util.List;
import java.util.stream.Stream;

/** What is wrong with a node's modules, lasers, fans, chip or PCIe slot. */
public final class Chassis {
    private List<Defect> defects = List.of();

    /** One thing that is wrong. */
    public sealed interface Defect {}

    /** The module in a port runs at this temperature. */
    public record HotModule(int port, double celsius) implements Defect {}

    /** A laser gives less light, and draws more current. */
    public record WeakLaser(int port, int lane, double lossDb) implements Defect {}

    public record HotChip(double celsius) implements Defect {}

    public record StoppedFan(int fan) implements Defect {}

    /** The PCIe link trains to this at best. */
    public record BadSlot(int lanes, int generation) implements Defect {}

    Chassis() {}

    /** Adds a defect, until the returned action is run. */
    public Runnable add(Defect defect) {
        defects = Lists.plus(defects, defect);
        return () -> defects = Lists.minus(defects, defect);
    }

    public <D extends Defect> Stream<D> all(Class<D> kind) {
        return defects.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** How much less light than it should a port sends on a lane. */
    public double laserLossDb(int port, int lane) {
        return all(WeakLaser.class)
                .filter(laser -> laser.port() == port && laser.lane() == lane)
                .mapToDouble(WeakLaser::lossDb)
                .sum();
    }
}
