package io.ibmad.internal.snapshot;

import io.ibmad.address.Lid;
import io.ibmad.topology.PortId;

/** Whom a saved request was for. It is a port's identity wherever the topology knows who was there. */
public sealed interface Address {
    /** The subnet administrator, at whichever LID it was. */
    Address ADMINISTRATOR = new Administrator();

    /** Port 0 of a switch, or a port of an end node. */
    record EndPort(PortId id) implements Address {}

    /** Whoever is at the far end of a port whose peer the topology lacks. */
    record Beyond(PortId exit) implements Address {}

    /** Whoever answers at a LID that no port of the topology has, or that several have. */
    record AtLid(Lid lid) implements Address {}

    /** See {@link #ADMINISTRATOR}. */
    record Administrator() implements Address {}
}
