package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a fabric, as a value to {@linkplain SimulatedFabric#set set} and {@linkplain
 * SimulatedFabric#clear clear} while it runs. Faults made from equal arguments are equal. Each raises the traps that it
 * would on a real fabric.
 */
public abstract sealed class Fault permits CableFault, CounterFault, MadFault, NodeFault, SubnetFault {
    private final Damage damage;
    private final String name;
    private final List<Object> arguments;

    interface Damage {
        /** Does the damage, and returns its repair. */
        Runnable inflict(Simulation simulation);
    }

    Fault(Damage damage, String name, Object... arguments) {
        this.damage = damage;
        this.name = name;
        this.arguments = List.of(arguments);
    }

    final Runnable plant(Simulation simulation) {
        checkBelongsTo(simulation);
        return damage.inflict(simulation);
    }

    private void checkBelongsTo(Simulation simulation) {
        for (Object argument : arguments) {
            switch (argument) {
                case SimulatedPort port -> port.in(simulation);
                case SimulatedNode node -> node.port(1).in(simulation);
                case Fault wider -> wider.checkBelongsTo(simulation);
                default -> {}
            }
        }
    }

    static double checkRate(String what, double value, double most) {
        if (!(value >= 0 && value <= most)) {
            throw new IllegalArgumentException(what + " must be 0 to " + most + ", not " + value);
        }
        return value;
    }

    static long period(Duration period) {
        if (!period.isPositive()) {
            throw new IllegalArgumentException("a period must be positive, not " + period);
        }
        return period.toNanos();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Fault that && name.equals(that.name) && arguments.equals(that.arguments);
    }

    @Override
    public final int hashCode() {
        return 31 * name.hashCode() + arguments.hashCode();
    }

    /** Prints its name and arguments. */
    @Override
    public final String toString() {
        return arguments.isEmpty() ? name : name + " " + arguments;
    }
}
