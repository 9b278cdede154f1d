package io.ibmad.internal.sim.model;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.link.LinkSpeed;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A switch, an adapter or a router. */
public final class Node {

    public final NodeType type;
    public String description;
    public long guid;
    public long systemImageGuid;
    public DeviceProfile profile;

    /** Its place among the subnet's switches, which indexes the routing. */
    public int switchIndex = -1;

    /** How long an agent takes over one MAD. */
    public long latencyNanos;

    private List<Hindrance> hindrances = List.of();
    private List<Runnable> keyWatchers = List.of();

    /** How many faults keep it switched off. */
    public int outages;

    public int removals;
    public long bootedAt;

    /** Whether a link changed since the subnet manager last looked. */
    public boolean portStateChanged;

    /** A forwarding table that someone wrote, in place of the subnet manager's routes. */
    public byte @Nullable [] table;

    /** Forwarding entries that faults keep wrong. */
    @Nullable
    Map<Integer, Integer> misroutes;

    /** Attributes that Sets wrote and that only need to be read back. */
    private @Nullable Map<Slot, byte[]> written;

    /** A fault of its agents, which either silences them or slows them. */
    private record Hindrance(boolean silent, long nanos, Runnable struck) {}

    private record Slot(String attribute, int instance) {}

    private final boolean isSwitch;
    private final Port[] ports;

    Node(NodeType type, String description, int portCount, DeviceProfile profile) {
        this.type = type;
        isSwitch = type.equals(NodeType.SWITCH);
        this.description = description;
        this.profile = profile;
        ports = new Port[portCount + 1];
        for (int number = firstPort(); number <= portCount; number++) {
            ports[number] = new Port(this, number);
        }
    }

    public boolean isSwitch() {
        return isSwitch;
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

    /** Sets the node's GUID, and those that follow from it. */
    public void identify(long nodeGuid) {
        guid = nodeGuid;
        systemImageGuid = nodeGuid;
        for (Port port : endPorts()) {
            port.guid = nodeGuid + port.number;
        }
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

    /** Tells the watcher of each SMP that has the wrong M_Key, until the returned action is run. */
    public Runnable watchKey(Runnable watcher) {
        keyWatchers = Lists.plus(keyWatchers, watcher);
        return () -> keyWatchers = Lists.minus(keyWatchers, watcher);
    }

    public void noteKeyViolation(Port port) {
        port.mKeyViolations++;
        keyWatchers.forEach(Runnable::run);
    }

    /** The port that a fault keeps a forwarding entry at. */
    public Optional<Integer> misroute(int lid) {
        return Optional.ofNullable(misroutes == null ? null : misroutes.get(lid));
    }

    /** Keeps a forwarding entry at this port, or with none lets it go. */
    public void misroute(int lid, Optional<Integer> exitPort) {
        misroutes = Objects.requireNonNullElseGet(misroutes, HashMap::new);
        misroutes.compute(lid, (_, _) -> exitPort.orElse(null));
    }

    public <A extends Attribute<A>> @Nullable A written(AttributeType<A> type, int instance) {
        byte[] bytes = written == null ? null : written.get(new Slot(type.name(), instance));
        return bytes == null ? null : type.decode(bytes);
    }

    public void write(Attribute<?> attribute, int instance) {
        written = Objects.requireNonNullElseGet(written, HashMap::new);
        written.put(new Slot(attribute.type().name(), instance), attribute.encode());
    }

    /** Loses what a restart loses. */
    public void forget(long now) {
        bootedAt = now;
        written = null;
        table = null;
        for (Port port : ports()) {
            port.meters.restart(now);
            port.detailOffsets = Map.of();
            port.disabled = false;
            port.chosenModes = null;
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
