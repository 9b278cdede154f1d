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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Follows which subnet manager is master. */
final class MasterWatch {
    private Optional<List<Endpoint>> latest = Optional.empty();
    private Optional<Endpoint> master = Optional.empty();
    private boolean hasLooked;
    private long changes;

    /**
     * The next search for the ports of the masters, which another thread may run. A lost MAD looks like a master that is
     * gone, so the search is repeated while it misses one that should be there. It gives nothing if there is no telling.
     */
    Supplier<Optional<List<Endpoint>>> search(Fabric fabric, Topology topology) {
        Optional<Endpoint> known = master;
        // Each look makes two calls.
        int looks = hasLooked && known.isEmpty() ? 1 : MissingSwitches.CALLS_TO_PROVE_SILENCE / 2;
        return () -> {
            Set<Endpoint> answered = new LinkedHashSet<>();
            for (int look = 0; look < looks; look++) {
                Optional<List<Endpoint>> found = look(fabric, topology);
                if (found.isEmpty() || found.get().stream().anyMatch(port -> known.isEmpty() || isAt(known, port))) {
                    return found;
                }
                answered.addAll(found.get());
            }
            return Optional.of(List.copyOf(answered));
        };
    }

    private static boolean isAt(Optional<Endpoint> master, Endpoint port) {
        return master.filter(known -> known.id().equals(port.id())).isPresent();
    }

    private static Optional<List<Endpoint>> look(Fabric fabric, Topology topology) {
        Optional<Port> named = topology.port(fabric.localPort().smLid());
        List<Port> managers = Stream.concat(
                        named.stream(),
                        topology.nodes().stream()
                                .flatMap(node -> node.endPorts().stream())
                                .filter(MasterWatch::hasManager))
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
        latest = masters.map(ports ->
                ports.stream().map(port -> port.orNamedAs(master.orElse(null))).toList());
        if (latest.isEmpty()) {
            return;
        }
        Optional<Endpoint> same =
                latest.get().stream().filter(port -> isAt(master, port)).findAny();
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
