package io.ibmad.internal.sim.model;

import io.ibmad.address.Gid;
import io.ibmad.address.PKey;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One port. Only {@linkplain #endPort end ports} have addresses. {@link Subnet} changes the state of its link. */
public final class Port {
    private static final List<PKey> DEFAULT_KEYS = List.of(PKey.DEFAULT);

    public final Node node;
    public final int number;
    public final CounterBank counters = new CounterBank();
    public final Signal signal = new Signal(this);

    /** The ports of a switch all have the M_Key and the queue of port 0. */
    public final MKey mKey;

    public final AgentQueue queue;

    @Nullable
    Port peer;

    @Nullable
    Cable cable;

    boolean disabled;
    PortState state = PortState.DOWN;
    LinkMode mode = LinkMode.IDLE;
    int endPortIndex = -1;

    /** Null while the node's profile decides. */
    private @Nullable LinkModes supported;

    /** Null while all that is supported is enabled. */
    private @Nullable LinkModes enabled;

    /** Null until a table has been written. */
    private @Nullable List<PKey> pKeys;

    /** 0 until one has been set. */
    private int neighborMtu;

    private long guid;
    private long gidPrefix = Gid.DEFAULT_PREFIX;
    private int lid;
    private int lmc;
    private int smLid;
    private List<Integer> wrongLids = List.of();
    private int managers;

    Port(Node node, int number, MKey mKey, AgentQueue queue) {
        this.node = node;
        this.number = number;
        this.mKey = mKey;
        this.queue = queue;
    }

    /** The port whose LID and agents stand for this one. */
    public Port endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    public boolean isEndPort() {
        return number == 0 || !node.isSwitch();
    }

    /** An end port's place in {@link Subnet#endPorts}. */
    public int endPortIndex() {
        return endPortIndex;
    }

    /** The physical ports that an end port stands for, and itself. */
    public List<Port> served() {
        return node.isSwitch() ? node.ports() : List.of(this);
    }

    /** Whether both are one end port, or planes of one adapter port, which share their GUID and LID. */
    public boolean isSameAs(Port other) {
        return equals(other) || (node.equals(other.node) && guid == other.guid);
    }

    public long guid() {
        if (!node.hasWrongGuid()) {
            return guid;
        }
        return node.guid() == 0 ? 0 : node.guid() + number;
    }

    public void setGuid(long guid) {
        this.guid = guid;
    }

    public Gid gid() {
        return new Gid(gidPrefix, guid());
    }

    public void setGidPrefix(long prefix) {
        gidPrefix = prefix;
    }

    /** The LID that it answers to. */
    public int lid() {
        return wrongLids.isEmpty() ? lid : wrongLids.getLast();
    }

    /** The LID that it was given, which a fault may hide. */
    public int assignedLid() {
        return lid;
    }

    public int lmc() {
        return lmc;
    }

    public void assignLid(int lid, int lmc) {
        this.lid = lid;
        this.lmc = lmc;
        node.forwarding.forget();
    }

    public boolean hasWrongLid() {
        return !wrongLids.isEmpty();
    }

    /** Makes it answer to another LID, until the returned action is run. */
    public Runnable takeWrongLid(Integer wrong) {
        setWrongLids(Lists.plus(wrongLids, wrong));
        return () -> setWrongLids(Lists.minus(wrongLids, wrong));
    }

    private void setWrongLids(List<Integer> lids) {
        wrongLids = lids;
        node.forwarding.forget();
    }

    public boolean owns(int address) {
        int base = lid();
        return base != 0 && address >= base && address < base + (1 << lmc);
    }

    /** Where it sends its traps. */
    public int smLid() {
        return smLid;
    }

    public void setSmLid(int smLid) {
        this.smLid = smLid;
    }

    /** The IsSM bit of its capabilities. */
    public boolean hostsManager() {
        return managers > 0;
    }

    /** Sets the IsSM bit, until the returned action is run. */
    public Runnable hostManager() {
        managers++;
        return () -> managers--;
    }

    /** The far end of its cable, whether or not the link is up. */
    public @Nullable Port peer() {
        return peer;
    }

    /** The far end while the link is up. */
    public @Nullable Port link() {
        return state.isUp() ? peer : null;
    }

    public Cable cable() {
        if (cable == null) {
            throw new IllegalArgumentException(this + " has no cable");
        }
        return cable;
    }

    public PortState state() {
        return state;
    }

    /** The furthest state that a subnet manager can bring it to. */
    public PortState ceiling() {
        return cable == null ? PortState.ACTIVE : cable.ceiling();
    }

    /** Brings a port that is up to Init, Armed or Active, or as near as its ceiling allows. */
    public void enter(PortState wanted) {
        if (state.isUp()) {
            state = wanted.code() < ceiling().code() ? wanted : ceiling();
            node.forwarding.forget();
        }
    }

    /** Takes effect when the link next trains. */
    public void setDisabled(boolean disabled) {
        this.disabled = disabled;
    }

    public PhysicalState physicalState() {
        return state.isUp() ? PhysicalState.LINK_UP : disabled ? PhysicalState.DISABLED : PhysicalState.POLLING;
    }

    /** What the link last trained to. As on real devices, it goes stale when the link goes down. */
    public LinkMode mode() {
        return mode;
    }

    public LinkModes supported() {
        return supported != null
                ? supported
                : LinkMode.supportedUpTo(node.profile().speed());
    }

    public void support(LinkModes modes) {
        supported = modes;
    }

    public LinkModes enabled() {
        return enabled != null ? enabled : supported();
    }

    /** Takes effect when the link next trains. */
    public void enable(LinkModes modes) {
        enabled = modes;
    }

    public LinkStatus status() {
        return new LinkStatus(state, physicalState(), mode.width(), mode.speed(), supported(), enabled());
    }

    /** The code of NeighborMTU. Until one is set, that is the largest that both ends of its cable manage. */
    public int mtuCode() {
        return neighborMtu != 0 ? neighborMtu : Math.min(node.mtuCode(), (peer == null ? this : peer).node.mtuCode());
    }

    public void setMtuCode(int code) {
        if (code != mtuCode()) {
            neighborMtu = code;
        }
    }

    /** Until its table is written, a switch port that faces an adapter has that adapter's keys. */
    public List<PKey> pKeys() {
        if (pKeys != null) {
            return pKeys;
        }
        return !isEndPort() && peer != null && peer.isEndPort() ? peer.pKeys() : DEFAULT_KEYS;
    }

    public void setPKeys(List<PKey> keys) {
        pKeys = List.copyOf(keys);
    }

    /** Gives it this key of a partition, or with null none. The default partition's key stays first. */
    public void setMembership(int partition, @Nullable PKey membership) {
        List<PKey> keys = new ArrayList<>(pKeys());
        keys.removeIf(key -> key.partition() == partition || !key.isValid());
        if (membership != null) {
            keys.add(partition == PKey.DEFAULT.partition() ? 0 : keys.size(), membership);
        }
        setPKeys(keys);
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

    /** Loses its counts and all that was set. Faults stay. */
    void restart(long now) {
        counters.restart(now);
        signal.restart(now);
        mKey.restart();
        state = number == 0 ? PortState.INIT : state;
        disabled = false;
        enabled = null;
        pKeys = null;
        neighborMtu = 0;
        gidPrefix = Gid.DEFAULT_PREFIX;
        smLid = 0;
        assignLid(0, 0);
    }

    @Override
    public String toString() {
        return node + " port " + number;
    }
}
