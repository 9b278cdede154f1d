package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.agent.AdaptiveRoutingAttributes;
import io.ibmad.internal.sim.agent.LocalChanges;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.transport.MadTransport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of a {@link SimulatedFabric}, as it is at each moment. Reading or changing it sends no MAD. */
public final class SimulatedNode {
    final Simulation simulation;
    final Node node;

    SimulatedNode(Simulation simulation, Node node) {
        this.simulation = simulation;
        this.node = node;
    }

    /** Its NodeDescription. */
    public String description() {
        return simulation.scheduler.call(node::description);
    }

    /** The node GUID. */
    public Guid guid() {
        return simulation.scheduler.call(() -> new Guid(node.guid()));
    }

    /** The LID of a switch, or of an adapter's port 1. */
    public Lid lid() {
        return port(1).lid();
    }

    /** Whether it is a switch. */
    public boolean isSwitch() {
        return node.isSwitch();
    }

    /** One port: from 1, or 0 for a switch's management port. */
    public SimulatedPort port(int number) {
        return new SimulatedPort(simulation, node.port(number));
    }

    /** The ports that take a cable, whether or not they have one. */
    public List<SimulatedPort> ports() {
        return node.ports().stream()
                .filter(port -> port.number > 0)
                .map(port -> new SimulatedPort(simulation, port))
                .toList();
    }

    /** Opens a switch's port 0 or an adapter's port 1, to run code on this node. */
    public MadTransport open() {
        return port(1).open();
    }

    /** What kind of device it is. */
    public DeviceProfile profile() {
        return simulation.scheduler.call(node::profile);
    }

    /** Makes it another kind of device from now on. Its links take the best speed that is left, and stay up. */
    public void setProfile(DeviceProfile profile) {
        simulation.scheduler.run(() -> {
            node.setProfile(profile);
            simulation.subnet.train(node);
        });
    }

    /** Makes a switch report adaptive routing as on or off, until it restarts. Packets still follow its linear table. */
    public void setAdaptiveRouting(boolean enabled) {
        simulation.scheduler.run(() -> AdaptiveRoutingAttributes.enable(node, enabled));
    }

    /** Changes its NodeDescription, which raises trap 144. Only the first 64 bytes reach the wire. */
    public void setDescription(String description) {
        simulation.scheduler.run(() -> LocalChanges.setDescription(simulation.subnet, node, description));
    }

    /**
     * Restarts it in no time, with its counters at zero. Until the subnet manager sweeps, its links are in Init and it
     * has no LID and no routes.
     */
    public void reboot() {
        simulation.scheduler.run(() -> simulation.subnet.switchOff(node).run());
    }

    /** The most MADs that were at the agents of one of its end ports at once, the one being answered included. */
    public int deepestQueue() {
        return simulation.scheduler.call(() -> node.endPorts().stream()
                .mapToInt(port -> port.queue.longest())
                .max()
                .orElseThrow());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SimulatedNode that && node.equals(that.node);
    }

    @Override
    public int hashCode() {
        return node.hashCode();
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
