package io.ibmad.testkit;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.Field;
import io.ibmad.internal.sim.HostDevice;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.agent.DetailCounters;
import io.ibmad.internal.sim.model.Forwarding;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.PortState;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.transport.MadTransport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A port of a {@link SimulatedFabric}, as it is at each moment. Reading or changing it sends no MAD.
 *
 * <p>Each counter has a narrow register in PortCounters and a 64-bit one in PortCountersExtended. Both stick at their
 * highest value, and a Set resets them apart. MADs are not counted, so the counters show exactly what the test did.
 */
public final class SimulatedPort {
    final Simulation simulation;
    final Port port;

    SimulatedPort(Simulation simulation, Port port) {
        this.simulation = simulation;
        this.port = port;
    }

    /** The node that it belongs to. */
    public SimulatedNode node() {
        return new SimulatedNode(simulation, port.node);
    }

    /** Its number on the node. */
    public int number() {
        return port.number;
    }

    /** Its port GUID; on a switch, that of port 0. */
    public Guid guid() {
        return simulation.scheduler.call(() -> new Guid(port.endPort().guid()));
    }

    /** Its base LID; on a switch, that of port 0. */
    public Lid lid() {
        return simulation.scheduler.call(() -> new Lid(port.endPort().lid()));
    }

    /** How a performance request addresses it. */
    public LidPort address() {
        return new LidPort(lid(), port.number);
    }

    /** Its logical state. */
    public PortState state() {
        return simulation.scheduler.call(port::state);
    }

    /** Its link: state, width and speed. */
    public LinkStatus link() {
        return simulation.scheduler.call(port::status);
    }

    /** Its GID; on a switch, that of port 0. */
    public Gid gid() {
        return simulation.scheduler.call(port.endPort()::gid);
    }

    /** The ports that a packet from here to a LID leaves by, in order; empty if it does not arrive. */
    public List<SimulatedPort> pathTo(Lid lid) {
        return simulation.scheduler.call(() -> Forwarding.exits(port.endPort(), lid.value()).orElse(List.of()).stream()
                .map(exit -> new SimulatedPort(simulation, exit))
                .toList());
    }

    /** Moves the cable in this port to a free one. Both links change state, and raise their traps. */
    public void moveCableTo(SimulatedPort free) {
        simulation.scheduler.run(() -> simulation.subnet.move(port, free.in(simulation)));
    }

    /** The far end of its cable, even while the link is down. */
    public Optional<SimulatedPort> peer() {
        return simulation.scheduler.call(
                () -> Optional.ofNullable(port.peer()).map(peer -> new SimulatedPort(simulation, peer)));
    }

    /** Opens it, or on a switch port 0, to run code here. The adapter's name is {@code sim0}. */
    public MadTransport open() {
        return HostDevice.open(simulation, port.endPort());
    }

    /** The 64-bit value of a counter, unsigned. */
    public long counter(Counter counter) {
        return simulation.scheduler.call(() -> port.counters.read(counter, true, now()));
    }

    /** Sets both registers of a counter to an unsigned value, or as near as they hold. So -1 saturates both. */
    public void setCounter(Counter counter, long value) {
        simulation.scheduler.run(() -> {
            port.counters.write(counter, false, value, now());
            port.counters.write(counter, true, value, now());
        });
    }

    /** Sets a counter of an attribute in {@link io.ibmad.pma.detail}, to an unsigned value or as near as it holds. */
    public <A extends PmaAttribute<A>> void setCounter(Field<A> detail, long value) {
        simulation.scheduler.run(() -> DetailCounters.plant(port, detail, value, now()));
    }

    /** Sets only the register in PortCounters, to tell which of the two a reader used. */
    public void setNarrowCounter(Counter counter, long value) {
        simulation.scheduler.run(() -> port.counters.write(counter, false, value, now()));
    }

    /** Counts more events. */
    public void addToCounter(Counter counter, long amount) {
        simulation.scheduler.run(() -> port.counters.add(counter, amount, now()));
    }

    /** Resets every {@link Counter}, as another tool might. */
    public void resetCounters() {
        simulation.scheduler.run(() -> port.counters.reset(now()));
    }

    /** Refuses a port of another fabric. */
    Port in(Simulation fabric) {
        if (!simulation.equals(fabric)) {
            throw new IllegalArgumentException(this + " belongs to another simulated fabric");
        }
        return port;
    }

    private long now() {
        return simulation.time.now();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SimulatedPort that && port.equals(that.port);
    }

    @Override
    public int hashCode() {
        return port.hashCode();
    }

    @Override
    public String toString() {
        return port.toString();
    }
}
