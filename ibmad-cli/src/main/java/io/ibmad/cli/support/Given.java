package io.ibmad.cli.support;

import io.ibmad.Fabric;
import io.ibmad.topology.Topology;
import java.util.function.Supplier;

/** An argument that has been checked as far as it can be without the fabric. Only a name needs a topology. */
@FunctionalInterface
public interface Given<T> {
    /** The value. The topology is asked for only if a name must be looked up. */
    T in(Supplier<Topology> topology);

    /** The value, for which a name is looked up by discovery. */
    default T in(Fabric fabric) {
        return in(fabric::discover);
    }
}
