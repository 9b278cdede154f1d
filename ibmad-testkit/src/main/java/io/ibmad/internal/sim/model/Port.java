package io.ibmad.internal.sim.model;

import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import org.jspecify.annotations.Nullable;

/** One port. Addresses and agent queues are kept by {@linkplain #endPort end ports} only. */
public final class Port {
    public final Node node;
    public final int number;
    public final Meters meters = new Meters();

    /** The far end of its cable, whether or not the link is up. */
    public @Nullable Port peer;

    /** How many faults keep the link down. */
    public int breaks;

    public boolean disabled;
    public PortState state = PortState.DOWN;

    /** The furthest state that the subnet manager can bring it to. */
    public PortState ceiling = PortState.ACTIVE;

    public long guid;
    public int lid;
    public int lmc;
    public int smLid;

    /** When its agents will have answered all that they have queued. */
    public long busyUntil;

    public int queued;
    public int deepestQueue;

    Port(Node node, int number) {
        this.node = node;
        this.number = number;
    }

    /** The port whose LID and agents stand for this one. */
    public Port endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    public boolean isEndPort() {
        return number == 0 || !node.isSwitch();
    }

    public boolean owns(int address) {
        return lid != 0 && address >= lid && address < lid + (1 << lmc);
    }

    /** The far end while the link is up. */
    public @Nullable Port link() {
        return state.isUp() ? peer : null;
    }

    public PhysicalState physicalState() {
        return state.isUp() ? PhysicalState.LINK_UP : disabled ? PhysicalState.DISABLED : PhysicalState.POLLING;
    }

    @Override
    public String toString() {
        return node + " port " + number;
    }
}
