package io.ibmad.internal.engine;

import io.ibmad.address.DirectedRoute;
import org.jspecify.annotations.Nullable;

/**
 * The management processor behind one LID or route. It is slow and handles one MAD at a time, so the limit on requests
 * in flight to it covers all classes together.
 */
final class Agent {
    final @Nullable DirectedRoute route;
    final Lane smps;
    final Lane general;
    private final int places;
    private int taken;

    Agent(@Nullable DirectedRoute route, int places, Window smpWindow, Window generalWindow) {
        this.route = route;
        this.places = places;
        this.smps = new Lane(this, smpWindow);
        this.general = new Lane(this, generalWindow);
    }

    Lane laneFor(Target target) {
        return target.managementClass().isSubnetManagement() ? smps : general;
    }

    boolean hasRoom() {
        return taken < places;
    }

    void takePlace() {
        taken++;
    }

    void freePlace() {
        taken--;
        smps.joinLineIfReady();
        general.joinLineIfReady();
    }

    boolean isIdle() {
        return taken == 0 && smps.queue.isEmpty() && general.queue.isEmpty();
    }
}
