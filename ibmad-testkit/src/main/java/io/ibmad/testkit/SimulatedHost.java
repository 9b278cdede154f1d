package io.ibmad.testkit;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.SimulatedTransport;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadTransport;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A machine with adapters of the test's choosing, for code that lists or chooses ports. */
public final class SimulatedHost implements Host {
    static final String ADAPTER = "sim0";

    private final SortedMap<String, SimulatedNode> devices;

    private SimulatedHost(SortedMap<String, SimulatedNode> devices) {
        this.devices = new TreeMap<>(devices);
    }

    /** Starts a machine with no adapter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Adds adapters to a {@link SimulatedHost}. */
    public static final class Builder {
        private final SortedMap<String, SimulatedNode> devices = new TreeMap<>();

        private Builder() {}

        /** Adds a node of a simulated fabric. */
        public Builder infiniBand(String name, SimulatedNode node) {
            devices.put(name, node);
            return this;
        }

        /** Returns the machine. */
        public SimulatedHost build() {
            return new SimulatedHost(devices);
        }
    }

    @Override
    public List<Adapter> adapters() {
        return devices.entrySet().stream()
                .map(entry -> entry.getValue()
                        .simulation
                        .scheduler
                        .call(() -> describe(entry.getKey(), entry.getValue().node)))
                .toList();
    }

    @Override
    public MadTransport open(String adapter, int port) {
        SimulatedNode device = devices.get(adapter);
        if (device == null
                || !device.node.hasPort(port)
                || !device.node.port(port).isEndPort()) {
            throw new PortUnavailableException(
                    PortUnavailableException.Reason.UNKNOWN_PORT,
                    "open",
                    adapter + " port " + port,
                    "this host has no such port",
                    "Its adapters are " + String.join(", ", devices.keySet()));
        }
        return open(device.simulation, adapter, device.node.port(port));
    }

    static MadTransport open(Simulation simulation, String adapter, Port port) {
        return simulation.scheduler.call(
                () -> new SimulatedTransport(simulation.network, port, () -> describe(adapter, port)));
    }

    private static Adapter describe(String name, Node node) {
        return new Adapter(
                name,
                node.isSwitch() ? 2 : 1,
                "MT4123",
                "20.39.1002",
                "0",
                new Guid(node.guid),
                new Guid(node.systemImageGuid),
                node.endPorts().stream().map(port -> describe(name, port)).toList(),
                List.of());
    }

    private static LocalPort describe(String adapter, Port port) {
        return new LocalPort(
                adapter,
                port.number,
                LocalPort.LinkLayer.INFINIBAND,
                port.state,
                port.physicalState(),
                "200 Gb/sec (4X HDR)",
                new Lid(port.lid),
                port.lmc,
                new Lid(port.smLid),
                0,
                new Gid(Gid.DEFAULT_PREFIX, port.guid),
                0x2651e848);
    }
}
