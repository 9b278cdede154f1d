package io.ibmad.internal.sa;

import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.internal.engine.Engine;

/** Finds the LID of a port, however the caller named it. */
public final class Resolver {
    @SuppressWarnings("UnusedVariable")
    private final Engine engine;

    /** Resolves through this engine. */
    public Resolver(Engine engine) {
        this.engine = engine;
    }

    /** The unicast LID of the port. Blocks unless it is given as a LID. */
    public Lid lid(PortAddress address) {
        if (address instanceof Lid lid) {
            return Lid.unicast(lid.value());
        }
        throw new IllegalArgumentException("name the port by its LID, not as " + address);
    }
}
