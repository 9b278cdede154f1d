package io.ibmad.internal.engine;

import io.ibmad.mad.ManagementClass;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The requests that wait for one agent and one window. */
final class AgentQueue {
    final Agent agent;
    final Window window;
    final ArrayDeque<Exchange> exchanges = new ArrayDeque<>(2);

    /** The line of its window in which it waits for a turn, if any. */
    @Nullable
    ArrayDeque<AgentQueue> line;

    /** The sequence number of the latest send at the time the agent last answered. */
    long heardAt;

    /** The class of a mandatory request that has timed out, if nothing has been heard from the agent since. */
    @Nullable
    ManagementClass silentIn;

    AgentQueue(Agent agent, Window window) {
        this.agent = agent;
        this.window = window;
    }

    boolean canSend() {
        return !exchanges.isEmpty() && agent.hasRoom();
    }

    void joinLineIfReady() {
        if (canSend()) {
            window.join(this);
        }
    }
}
