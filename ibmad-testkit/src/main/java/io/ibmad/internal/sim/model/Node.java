package io.ibmad.internal.sim.model;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.link.LinkSpeed;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A switch, an adapter or a router. */
public final class Node {
    public final NodeType type;

    /** Shared by all nodes of the subnet. */
    final Forwarding forwarding;

    public final Chassis chassis = new Chassis();

    /** Its place among the subnet's switches, which indexes the routing. */
    int switchIndex = -1;

    /** How many faults keep it switched off. */
    int outages;

    boolean portStateChanged;

    private final boolean isSwitch;
    private final Port[] ports;
    private final @Nullable LinearTable linearTable;
    private final @Nullable MulticastTable multicastTable;
    private String description;
    private long guid;
    private long systemImageGuid;
    private DeviceProfile profile;
    private long latencyNanos;
    private long bootedAt;
    private int removals;
    private List<Long> wrongGuids = List.of();
    private List<Hindrance> hindrances = List.of();
    private List<ClassKey> classKeys = List.of();

    /** Attributes that Sets wrote and that only need to be read back. */
    private @Nullable Map<Slot, byte[]> written;

    /** A fault of its agents, which either silences them or slows them. */
    private record Hindrance(boolean silent, long nanos, Runnable struck) {}

    /** A key that a fault puts on the agent of a general services class. */
    private record ClassKey(int managementClass, long key, Runnable struck) {}

    private record Slot(String attribute, int instance) {}

    Node(NodeType type, String description, int portCount, DeviceProfile profile, Forwarding forwarding) {
        this.type = type;
        this.forwarding = forwarding;
        isSwitch = type.equals(NodeType.SWITCH);
        this.description = description;
        this.profile = profile;
        linearTable = isSwitch ? new LinearTable(this) : null;
        multicastTable = isSwitch ? new MulticastTable() : null;
        ports = new Port[portCount + 1];
        for (int number = firstPort(); number <= portCount; number++) {
            ports[number] = isSwitch && number > 0
                    ? new Port(this, number, ports[0].mKey, ports[0].queue)
                    : new Port(this, number, new MKey(), new AgentQueue());
        }
    }

    public String description() {
        return description;
    }

    public void setDescription(String description) {
        this.description = description;
    }

    public DeviceProfile profile() {
        return profile;
    }

    /** Takes effect on each link when it next trains. */
    public void setProfile(DeviceProfile profile) {
        this.profile = profile;
    }

    /** Only a switch has one. */
    public LinearTable linearTable() {
        return Objects.requireNonNull(linearTable);
    }

    /** Only a switch has one. */
    public MulticastTable multicastTable() {
        return Objects.requireNonNull(multicastTable);
    }

    /** Whether one of a switch's links changed since a subnet manager last acknowledged it. */
    public boolean portStateChanged() {
        return portStateChanged;
    }

    public void acknowledgePortStateChange() {
        portStateChanged = false;
    }

    public long bootedAt() {
        return bootedAt;
    }

    public boolean isSwitch() {
        return isSwitch;
    }

    public boolean isMellanox() {
        return profile.model().vendorId() == Vendors.MELLANOX;
    }

    public int deviceId() {
        return isSwitch ? profile.model().switchId() : profile.model().adapterId();
    }

    /** Whether it is of this speed's generation or a later one. */
    public boolean reaches(LinkSpeed speed) {
        return profile.speed().compareTo(speed) >= 0;
    }

    /** The code of its largest MTU: 4,096 bytes since QDR, and 2,048 before. */
    public int mtuCode() {
        return reaches(LinkSpeed.QDR) ? 5 : 4;
    }

    /** The number of ports that take a cable. */
    public int portCount() {
        return ports.length - 1;
    }

    public boolean hasPort(int number) {
        return number >= firstPort() && number < ports.length;
    }

    public Port port(int number) {
        if (!hasPort(number)) {
            throw new IllegalArgumentException(
                    this + " has no port " + number + ": its ports are " + firstPort() + " to " + portCount());
        }
        return ports[number];
    }

    /** Every port, a switch's port 0 included. */
    public List<Port> ports() {
        return Arrays.asList(ports).subList(firstPort(), ports.length);
    }

    /** The ports that have a LID and agents: port 0 of a switch, and every port of other nodes. */
    public List<Port> endPorts() {
        return isSwitch() ? List.of(ports[0]) : ports();
    }

    /** Where software on it runs, unless it chooses: the first end port that has a cable, or else the first. */
    public Port firstCabledEndPort() {
        return endPorts().stream()
                .filter(port -> port.peer != null)
                .findFirst()
                .orElse(endPorts().getFirst());
    }

    public long guid() {
        return hasWrongGuid() ? wrongGuids.getLast() : guid;
    }

    public long systemImageGuid() {
        return systemImageGuid;
    }

    /** Sets the node's GUIDs, and the port GUIDs that follow from the first. */
    public void identify(long nodeGuid, long systemImageGuid) {
        guid = nodeGuid;
        this.systemImageGuid = systemImageGuid;
        endPorts().forEach(port -> port.setGuid(nodeGuid + port.number));
    }

    /** Gives it and its ports other GUIDs, until the returned action is run. */
    public Runnable takeWrongGuid(Long wrong) {
        wrongGuids = Lists.plus(wrongGuids, wrong);
        return () -> wrongGuids = Lists.minus(wrongGuids, wrong);
    }

    boolean hasWrongGuid() {
        return !wrongGuids.isEmpty();
    }

    public boolean isRemoved() {
        return removals > 0;
    }

    /** Marks it as taken out of its host, until the returned action is run. */
    public Runnable remove() {
        removals++;
        return () -> removals--;
    }

    /** How long an agent takes over one MAD, if no fault slows it. */
    public long latencyNanos() {
        return latencyNanos;
    }

    public void setLatencyNanos(long nanos) {
        latencyNanos = nanos;
    }

    /** Keeps its agents from answering, until the returned action is run. */
    public Runnable silence(Runnable struck) {
        return hinder(new Hindrance(true, 0, struck));
    }

    /** Makes its agents take longer over each MAD, until the returned action is run. */
    public Runnable slowBy(long nanos, Runnable struck) {
        return hinder(new Hindrance(false, nanos, struck));
    }

    private Runnable hinder(Hindrance hindrance) {
        hindrances = Lists.plus(hindrances, hindrance);
        return () -> hindrances = Lists.minus(hindrances, hindrance);
    }

    /** Has the agent of a class ignore requests without this key, until the returned action is run. */
    public Runnable protect(ManagementClass managementClass, long key, Runnable struck) {
        ClassKey guard = new ClassKey(managementClass.code(), key, struck);
        classKeys = Lists.plus(classKeys, guard);
        return () -> classKeys = Lists.minus(classKeys, guard);
    }

    /** Whether a request has the key that its agent wants. The key that was set last counts, and 0 guards nothing. */
    public boolean acceptsKeyOf(byte[] mad) {
        for (int i = classKeys.size() - 1; i >= 0; i--) {
            ClassKey guard = classKeys.get(i);
            if (guard.managementClass == MadHeader.MANAGEMENT_CLASS.get(mad, 0)) {
                if (guard.key == 0 || guard.key == SmpHeader.M_KEY.get(mad, 0)) {
                    return true;
                }
                guard.struck.run();
                return false;
            }
        }
        return true;
    }

    /** Takes a request, and returns the nanoseconds that its agent needs for it, or -1 if it goes unanswered. */
    public long admit() {
        long nanos = latencyNanos;
        boolean silent = outages > 0;
        for (int i = 0; i < hindrances.size(); i++) {
            Hindrance hindrance = hindrances.get(i);
            hindrance.struck.run();
            silent |= hindrance.silent;
            nanos += hindrance.nanos;
        }
        return silent ? -1 : nanos;
    }

    public <A extends Attribute<A>> @Nullable A written(AttributeType<A> type, int instance) {
        byte[] bytes = written == null ? null : written.get(new Slot(type.name(), instance));
        return bytes == null ? null : type.decode(bytes);
    }

    public <A extends Attribute<A>> A writtenOrZero(AttributeType<A> type, int instance) {
        A attribute = written(type, instance);
        return attribute != null ? attribute : type.builder().build();
    }

    public void write(Attribute<?> attribute, int instance) {
        written = Objects.requireNonNullElseGet(written, HashMap::new);
        written.put(new Slot(attribute.type().name(), instance), attribute.encode());
    }

    /** Loses its counts, addresses, keys and tables, and all else that was set. */
    void restart(long now) {
        bootedAt = now;
        written = null;
        ports().forEach(port -> port.restart(now));
        if (isSwitch) {
            linearTable().restart();
            multicastTable().clear();
        }
    }

    private int firstPort() {
        return isSwitch() ? 0 : 1;
    }

    @Override
    public String toString() {
        return '"' + description + '"';
    }
}
