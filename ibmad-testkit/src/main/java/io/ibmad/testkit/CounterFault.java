package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Traffic;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Faults that show in the counters of one port. */
public final class CounterFault extends Fault {
    private CounterFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    private CounterFault(RecurringDamage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /** Its counters stand still, whatever passes. */
    public static CounterFault stuck(SimulatedPort target) {
        return new CounterFault(
                simulation -> target.port.counters.jam(simulation.time), "counters stuck at %s", target);
    }

    /** Someone else resets all its counters at the end of each period. */
    public static CounterFault resetEvery(SimulatedPort target, Duration period) {
        long nanos = period(period);
        return new CounterFault(
                (simulation, planting) -> simulation.time.every(nanos, () -> {
                    planting.strike();
                    target.port.counters.reset(simulation.time.now());
                }),
                "counters of %s reset every %s",
                target,
                period);
    }

    /** A counter grows steadily while the port has a link. */
    public static CounterFault growing(SimulatedPort target, Counter counter, double perSecond) {
        Traffic.Growth growth = new Traffic.Growth(target.port, counter, checkRate("growth", perSecond, 1e12));
        return new CounterFault(
                simulation -> grow(simulation, growth),
                "%2$s growing by %3$s a second at %1$s",
                target,
                counter,
                perSecond);
    }

    /** The port waits for credits: PortXmitWait grows steadily. */
    public static CounterFault congested(SimulatedPort target, double ticksPerSecond) {
        return growing(target, Counter.XMIT_WAIT, ticksPerSecond);
    }

    static Runnable grow(Simulation simulation, Traffic.Growth... growths) {
        Collections.addAll(simulation.traffic.growths, growths);
        simulation.traffic.changed();
        return () -> {
            List.of(growths).forEach(simulation.traffic.growths::remove);
            simulation.traffic.changed();
        };
    }
}
