package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.address.PKey;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.sim.HostDevice;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A machine with adapters of the test's choosing, for code that lists or chooses ports.
 *
 * {@snippet :
 * Host host = SimulatedHost.builder().iWarp("cxgb3_0").roce("mlx5_0").infiniBand("mlx5_1", sim.node(1)).build();
 * }
 */
public final class SimulatedHost implements Host {

    private final SortedMap<String, HostDevice> devices;
    private final Set<String> denied;

    private SimulatedHost(Builder builder) {
        devices = new TreeMap<>(builder.devices);
        denied = Set.copyOf(builder.denied);
    }

    /** Starts a machine with no adapter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Adds adapters to a {@link SimulatedHost}. */
    public static final class Builder {
        private final Map<String, HostDevice> devices = new HashMap<>();
        private final Set<String> denied = new HashSet<>();

        private Builder() {}

        /** Adds a node of a simulated fabric. Its ports are up, down or without a subnet manager as they are there. */
        public Builder infiniBand(String name, SimulatedNode node) {
            return add(name, node, HostDevice.Kind.INFINIBAND);
        }

        /**
         * Adds a node as the two devices that a multi-plane adapter shows: one for general services, and one for
         * subnet management. Opening either gives both.
         */
        public Builder multiPlane(String name, String smiName, SimulatedNode node) {
            return add(name, node, HostDevice.Kind.GENERAL_SERVICES)
                    .add(smiName, node, HostDevice.Kind.SUBNET_MANAGEMENT);
        }

        /** Adds an adapter with one active Ethernet port. It opens, and refuses SMPs. */
        public Builder roce(String name) {
            return add(name, foreignNode(name), HostDevice.Kind.ROCE);
        }

        /** Adds an iWARP adapter with one active port, which has no umad device to open. */
        public Builder iWarp(String name) {
            return add(name, foreignNode(name), HostDevice.Kind.IWARP);
        }

        /** Adds an adapter whose ports cannot be read. */
        public Builder broken(String name) {
            return add(name, foreignNode(name), HostDevice.Kind.BROKEN);
        }

        /** Keeps this process from opening an adapter, as in a container that was not given its device file. */
        public Builder denied(String name) {
            denied.add(name);
            return this;
        }

        /** Returns the machine. */
        public SimulatedHost build() {
            return new SimulatedHost(this);
        }

        private Builder add(String name, SimulatedNode node, HostDevice.Kind kind) {
            if (devices.putIfAbsent(name, new HostDevice(name, node.simulation, node.node, kind)) != null) {
                throw new IllegalArgumentException("the host already has an adapter named " + name);
            }
            return this;
        }

        private SimulatedNode foreignNode(String name) {
            return SimulatedFabric.builder()
                    .addAdapter(name)
                    .guid(new Guid(0x0200_00ff_fe00_0000L + 0x100L * devices.size()))
                    .addAdapter("peer")
                    .cable(name, 1, "peer", 1)
                    .build()
                    .node(1);
        }
    }

    @Override
    public List<Adapter> adapters() {
        return devices.values().stream()
                .flatMap(device -> device.describe().stream())
                .toList();
    }

    @Override
    public List<PKey> pKeys(String adapter, int port) {
        HostDevice device = devices.get(adapter);
        return device == null || !device.has(port)
                ? List.of()
                : device.simulation().scheduler.call(device.node().port(port)::pKeys);
    }

    @Override
    public MadTransport open(String adapter, int port) {
        HostDevice device = devices.get(adapter);
        String target = adapter + " port " + port;
        if (device == null || !device.has(port)) {
            throw new PortUnavailableException(
                    Reason.UNKNOWN_PORT,
                    "open",
                    target,
                    "this host has no such port",
                    devices.isEmpty() ? "" : "Its adapters are " + String.join(", ", devices.keySet()));
        }
        if (device.kind() == HostDevice.Kind.IWARP) {
            throw new PortUnavailableException(Reason.NOT_INFINIBAND, "open", target, "it is iWARP", "");
        }
        if (denied.contains(adapter)) {
            throw new PortUnavailableException(
                    Reason.PERMISSION_DENIED,
                    "open",
                    target,
                    "permission denied",
                    "Give this user access to its umad device");
        }
        return device.open(device.node().port(port));
    }
}
