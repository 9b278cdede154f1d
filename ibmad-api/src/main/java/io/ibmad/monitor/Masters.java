package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows which subnet manager is master. */
final class Masters {
    /** The least time between two looks. */
    static final long PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

    private Optional<List<Endpoint>> latest = Optional.empty();
    private Optional<Endpoint> master = Optional.empty();
    private boolean hasLooked;
    private long changes;

    /** Finds the ports of the masters, which can take several timeouts. Empty if there is no telling. */
    static Optional<List<Endpoint>> find(Fabric fabric, Topology topology) {
        Optional<Port> named = topology.port(fabric.localPort().smLid());
        List<Port> managers = Stream.concat(
                        named.stream(),
                        topology.nodes().stream()
                                .flatMap(node -> node.endPorts().stream())
                                .filter(Masters::hasManager))
                .toList();
        List<Endpoint> masters = fabric.survey(topology).get(SmInfo.TYPE, managers).answered().entrySet().stream()
                .filter(manager -> manager.getValue().state().equals(SmState.MASTER))
                .map(manager -> Endpoint.of(manager.getKey()))
                .toList();
        if (!masters.isEmpty()) {
            return Optional.of(masters);
        }
        // SMPs may be blocked or their routes outdated. Only a master has an administrator, so that settles it.
        try {
            var _ = fabric.administration().classPortInfo();
            return named.map(port -> List.of(Endpoint.of(port)));
        } catch (IbmadException e) {
            boolean nobodyThere = Outcome.Kind.of(e) == Outcome.Kind.FAILED
                    || (e instanceof PortUnavailableException local
                            && local.reason() == PortUnavailableException.Reason.NO_SUBNET_MANAGER);
            return nobodyThere ? Optional.of(List.of()) : Optional.empty();
        }
    }

    private static boolean hasManager(Port port) {
        return port.portInfo().filter(info -> info.has(PortCapability.SM)).isPresent();
    }

    void take(Optional<List<Endpoint>> masters, List<Incident> found) {
        latest = masters;
        if (masters.isEmpty()) {
            return;
        }
        Optional<Endpoint> same = masters.get().stream()
                .filter(port ->
                        master.filter(known -> known.id().equals(port.id())).isPresent())
                .findAny();
        Optional<Endpoint> now = same.or(() -> masters.get().stream().findFirst());
        boolean changed = hasLooked ? same.isEmpty() && (now.isPresent() || master.isPresent()) : now.isEmpty();
        if (changed) {
            changes++;
            found.add(new Incident.MasterChanged(master, now));
        }
        master = now;
        hasLooked = true;
    }

    /** Notes that there is no telling for now. */
    void doubt() {
        latest = Optional.empty();
    }

    Optional<List<Endpoint>> latest() {
        return latest;
    }

    long changes() {
        return changes;
    }
}
