package io.ibmad.internal.sim.model;

import io.ibmad.testkit.DeviceProfile;
import java.util.Arrays;
import java.util.List;

/** A switch, an adapter or a router. */
public final class Node {
    /** In the order of NodeInfo:NodeType, from 1. */
    public enum Kind {
        ADAPTER,
        SWITCH,
        ROUTER
    }

    public final Kind kind;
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

    private final Port[] ports;

    Node(Kind kind, String description, int portCount, DeviceProfile profile) {
        this.kind = kind;
        this.description = description;
        this.profile = profile;
        ports = new Port[portCount + 1];
        for (int number = firstPort(); number <= portCount; number++) {
            ports[number] = new Port(this, number);
        }
    }

    public boolean isSwitch() {
        return kind == Kind.SWITCH;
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

    private int firstPort() {
        return isSwitch() ? 0 : 1;
    }

    @Override
    public String toString() {
        return '"' + description + '"';
    }
}
