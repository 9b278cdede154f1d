package io.ibmad.internal.engine;

import java.util.ArrayDeque;

/** The requests that wait for one agent and one window. */
final class Lane {
    final Agent agent;
    final Window window;
    final ArrayDeque<Exchange> queue = new ArrayDeque<>(2);

    /** Whether it stands in its window's line. */
    boolean inLine;

    /** The sequence number of the latest send at the time the agent last answered. */
    long heardAt;

    Lane(Agent agent, Window window) {
        this.agent = agent;
        this.window = window;
    }

    boolean canSend() {
        return !queue.isEmpty() && agent.hasRoom();
    }

    void joinLineIfReady() {
        if (!inLine && canSend()) {
            inLine = true;
            window.line.addLast(this);
        }
    }
}
