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
public abstract sealed class Fault permits CableFault, CounterFault, MadFault, NodeFault, PhysicalFault, SubnetFault {
    private final RecurringDamage damage;
    private final String format;
    private final List<Object> arguments;

    /** Damage that is done once, when the fault is set. */
    interface Damage {
        /** Does the damage, and returns its repair. */
        Runnable inflict(Simulation simulation);
    }

    /** Damage that is done again and again, and counts its own strikes. */
    interface RecurringDamage {
        /** Starts doing the damage, and returns its repair. */
        Runnable inflict(Simulation simulation, Faults.Planting planting);
    }

    Fault(Damage damage, String format, Object... arguments) {
        this(
                (simulation, planting) -> {
                    planting.strike();
                    return damage.inflict(simulation);
                },
                format,
                arguments);
    }

    /** The format and its arguments print the fault and tell it from others. The format skips any argument that is secret. */
    Fault(RecurringDamage damage, String format, Object... arguments) {
        this.damage = damage;
        this.format = format;
        this.arguments = List.of(arguments);
    }

    final Runnable plant(Simulation simulation, Faults.Planting planting) {
        checkBelongsTo(simulation);
        return damage.inflict(simulation, planting);
    }

    /** After this many strikes it is spent, and setting it again starts it anew. */
    long mostStrikes() {
        return Long.MAX_VALUE;
    }

    private void checkBelongsTo(Simulation simulation) {
        for (Object argument : arguments) {
            switch (argument) {
                case SimulatedPort port -> port.in(simulation);
                case CableFault.End end -> end.port().in(simulation);
                case SimulatedNode node -> node.port(1).in(simulation);
                case Fault wider -> wider.checkBelongsTo(simulation);
                default -> {}
            }
        }
    }

    /** Runs the effect of damage that was just done, such as training a link. The repair that it returns runs it again. */
    static Runnable withEffect(Runnable repair, Runnable effect) {
        effect.run();
        return () -> {
            repair.run();
            effect.run();
        };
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
        return other instanceof Fault that && format.equals(that.format) && arguments.equals(that.arguments);
    }

    @Override
    public final int hashCode() {
        return 31 * format.hashCode() + arguments.hashCode();
    }

    /** Says what is wrong and where, such as {@code cable pulled at "leaf0001" port 3}. */
    @Override
    public final String toString() {
        return format.formatted(arguments.stream()
                .map(argument -> argument instanceof Duration time ? Report.seconds(time) : argument)
                .toArray());
    }
}
