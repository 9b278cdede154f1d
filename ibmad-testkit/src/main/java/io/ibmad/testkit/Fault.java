package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a fabric, as a value to {@linkplain SimulatedFabric#set set} and {@linkplain
 * SimulatedFabric#clear clear} while it runs. Faults made from equal arguments are equal.
 */
public abstract sealed class Fault permits MadFault, NodeFault {
    private final String name;
    private final List<Object> arguments;

    Fault(String name, Object... arguments) {
        this.name = name;
        this.arguments = List.of(arguments);
    }

    /** Does the damage, and returns its repair. */
    abstract Runnable plant(Simulation simulation);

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
