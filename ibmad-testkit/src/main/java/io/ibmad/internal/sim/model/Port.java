package io.ibmad.internal.sim.model;

import io.ibmad.address.Gid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.Field;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.SmState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One port. Addresses and agent queues are kept by {@linkplain #endPort end ports} only. */
public final class Port {
    private static final List<PKey> DEFAULT_KEYS = List.of(PKey.DEFAULT);

    public final Node node;
    public final int number;
    public final Meters meters = new Meters();

    /** For each detail counter that was planted or reset, what to add to its lifetime count. */
    public Map<Field<?>, Long> detailOffsets = Map.of();

    /** The far end of its cable, whether or not the link is up. */
    public @Nullable Port peer;

    @Nullable
    Cable cable;

    public boolean disabled;
    public PortState state = PortState.DOWN;

    /** What the link last trained to. As on real devices, it goes stale when the link goes down. */
    public Mode mode = Mode.IDLE;

    /** What it supports, if that is not what its node's profile says. */
    public @Nullable LinkModes ownModes;

    /** What it has enabled, if that is not all that it supports. */
    public @Nullable LinkModes chosenModes;

    /** Its P_Key table, once one has been written. */
    public @Nullable List<PKey> ownPKeys;

    public long guid;
    public int lid;
    public int lmc;
    public int smLid;

    /** How many faults have given it a LID that the subnet manager knows nothing of. */
    public int lidFaults;

    public long mKey;
    public int mKeyProtection;
    public int mKeyViolations;

    /** The subnet manager that runs here, if any. */
    public @Nullable SmState smState;

    public int smPriority;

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

    /** The physical ports that an end port stands for, and itself. */
    public List<Port> served() {
        return node.isSwitch() ? node.ports() : List.of(this);
    }

    public Gid gid() {
        return new Gid(Gid.DEFAULT_PREFIX, guid);
    }

    public boolean owns(int address) {
        return lid != 0 && address >= lid && address < lid + (1 << lmc);
    }

    /** The far end while the link is up. */
    public @Nullable Port link() {
        return state.isUp() ? peer : null;
    }

    /** The furthest state that the subnet manager can bring it to. */
    public PortState ceiling() {
        return cable == null ? PortState.ACTIVE : cable.ceiling();
    }

    public Cable cable() {
        if (cable == null) {
            throw new IllegalArgumentException(this + " has no cable");
        }
        return cable;
    }

    public LinkModes supported() {
        return ownModes != null ? ownModes : Mode.supportedUpTo(node.profile.speed());
    }

    public LinkModes enabled() {
        return chosenModes != null ? chosenModes : supported();
    }

    public LinkStatus status() {
        return new LinkStatus(state, physicalState(), mode.width(), mode.speed(), supported(), enabled());
    }

    /** The code of the MTU that both ends of its cable manage. */
    public int mtuCode() {
        return Math.min(node.mtuCode(), (peer == null ? this : peer).node.mtuCode());
    }

    /** A switch port that faces an adapter has that adapter's keys, so that it can enforce them. */
    public List<PKey> pKeys() {
        if (ownPKeys != null) {
            return ownPKeys;
        }
        return !isEndPort() && peer != null && peer.isEndPort() ? peer.pKeys() : DEFAULT_KEYS;
    }

    /** Gives it this key of a partition, or with null none. The default partition's key stays first. */
    public void setMembership(int partition, @Nullable PKey membership) {
        List<PKey> keys = new ArrayList<>(pKeys());
        keys.removeIf(key -> key.partition() == partition || !key.isValid());
        if (membership != null) {
            keys.add(partition == PKey.DEFAULT.partition() ? 0 : keys.size(), membership);
        }
        ownPKeys = List.copyOf(keys);
    }

    /** Its own key of a partition, as a full member if it is one. */
    public @Nullable PKey keyOf(int partition) {
        PKey best = null;
        for (PKey key : pKeys()) {
            if (key.partition() == partition && key.isValid() && (best == null || key.isFullMember())) {
                best = key;
            }
        }
        return best;
    }

    public boolean isIn(PKey partition) {
        return keyOf(partition.partition()) != null;
    }

    /** Whether it takes a packet with this key. */
    public boolean accepts(PKey key) {
        PKey own = keyOf(key.partition());
        return own != null && own.canTalkTo(key);
    }

    /** Whether it shares a partition with another port, in which one of them is a full member. */
    public boolean canTalkTo(Port other) {
        return equals(other) || pKeys().stream().anyMatch(other::accepts);
    }

    public PhysicalState physicalState() {
        return state.isUp() ? PhysicalState.LINK_UP : disabled ? PhysicalState.DISABLED : PhysicalState.POLLING;
    }

    @Override
    public String toString() {
        return node + " port " + number;
    }
}
