package io.ibmad.internal.sim.model;

/** The MADs that wait at the agents of an end port, which answer one after another. */
public final class AgentQueue {
    private long busyUntil;
    private int length;
    private int longest;

    AgentQueue() {}

    /** Adds a MAD that takes this long to answer, and returns the time at which it will have been answered. */
    public long join(long now, long nanos) {
        longest = Math.max(longest, ++length);
        busyUntil = Math.max(busyUntil, now) + nanos;
        return busyUntil;
    }

    public void leave() {
        length--;
    }

    public int length() {
        return length;
    }

    public int longest() {
        return longest;
    }

    public void forgetLongest() {
        longest = length;
    }
}
