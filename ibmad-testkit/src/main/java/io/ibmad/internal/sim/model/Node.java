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

    /** How many faults keep its agents from answering, and how many keep it switched off. */
    public int silences;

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

    private @Nullable Runnable restoreGuids;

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

    /** Gives it other GUIDs, until the returned action is run. */
    public Runnable impersonate(long nodeGuid) {
        if (restoreGuids == null) {
            long own = guid;
            List<Long> portGuids = endPorts().stream().map(port -> port.guid).toList();
            restoreGuids = () -> {
                guid = own;
                endPorts().forEach(port -> port.guid = portGuids.get(port.number - firstPort()));
            };
        }
        guid = nodeGuid;
        endPorts().forEach(port -> port.guid = nodeGuid == 0 ? 0 : nodeGuid + port.number);
        return restoreGuids;
    }

    /** Keeps a forwarding entry at this port, or with null lets it go. */
    public void misroute(int lid, @Nullable Integer exitPort) {
        misroutes = Objects.requireNonNullElseGet(misroutes, HashMap::new);
        misroutes.compute(lid, (_, _) -> exitPort);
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
