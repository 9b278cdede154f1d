package io.ibmad.internal.engine;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.mad.ManagementClass;
import io.ibmad.transport.MadAddress;
import org.jspecify.annotations.Nullable;

/**
 * The agent that a request is for. {@link Targets} makes them.
 *
 * @param route the directed route of an SMP, if it has one
 * @param source the local LID, which a directed route that starts at a LID returns to
 */
public record Target(
        ManagementClass managementClass,
        MadAddress address,
        @Nullable DirectedRoute route,
        Lid source) {
    /** Whether the agent is that of the local port, which answers whatever the state of the fabric. */
    public boolean isLocal() {
        return route == null
                ? address.lid().value() == source.value()
                : route.hopCount() == 0 && route.start().isEmpty();
    }

    @Override
    public String toString() {
        if (route != null) {
            return "route " + route;
        }
        return (managementClass.equals(ManagementClass.ADMINISTRATION) ? "the SA at LID " : "LID ") + address.lid();
    }
}
