package io.ibmad.internal.engine;

import io.ibmad.address.DirectedRoute;
import org.jspecify.annotations.Nullable;

/**
 * The management processor behind one LID or route. It is slow and handles one MAD at a time, so the limit on requests
 * in flight to it covers all classes together.
 */
final class Agent {
    final @Nullable DirectedRoute route;
    final AgentQueue smps;
    final AgentQueue general;
    private final int slots;
    private int taken;

    Agent(@Nullable DirectedRoute route, int slots, Window smpWindow, Window generalWindow) {
        this.route = route;
        this.slots = slots;
        this.smps = new AgentQueue(this, smpWindow);
        this.general = new AgentQueue(this, generalWindow);
    }

    AgentQueue queueFor(Target target) {
        return target.managementClass().isSubnetManagement() ? smps : general;
    }

    boolean hasRoom() {
        return taken < slots;
    }

    void takeSlot() {
        taken++;
    }

    void freeSlot() {
        taken--;
        smps.joinLineIfReady();
        general.joinLineIfReady();
    }

    boolean isIdle() {
        return taken == 0 && smps.exchanges.isEmpty() && general.exchanges.isEmpty();
    }
}
