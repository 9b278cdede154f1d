package io.ibmad.internal.health.evidence;

import io.ibmad.Fabric;
import io.ibmad.internal.health.pattern.LikeHosts;
import io.ibmad.internal.routing.UsedLinks;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hosts that one run is narrowed to, and the links that their traffic can take. */
public final class ChosenHosts {
    private final List<String> hosts;

    /** Empty until the scope has been found. */
    private UsedLinks used = new UsedLinks(List.of(), false, List.of());

    /** Prepares one run for these hosts. */
    public ChosenHosts(List<String> hosts) {
        this.hosts = hosts;
    }

    /** Finds what the run covers. A single host sends to nobody, so that is then just its own cables. */
    public Scope findScope(Fabric fabric, Topology topology) {
        List<String> present = hosts.stream().filter(topology.names()::hasHost).toList();
        List<Node> adapters = topology.names().adaptersOf(present);
        // The hosts may have been given without their domain, or in another case.
        Set<String> fullNames = adapters.stream()
                .flatMap(adapter -> adapter.hostName().stream())
                .collect(Collectors.toSet());
        List<Port> ports = Stream.concat(
                        adapters.stream().flatMap(adapter -> adapter.ports().stream()),
                        LikeHosts.namelessAdapters(topology, fullNames))
                .filter(Port::isUp)
                .toList();
        used = present.size() > 1
                ? UsedLinks.among(fabric, topology, ports)
                : new UsedLinks(
                        ports.stream().flatMap(port -> port.link().stream()).toList(), false, List.of());
        return Scope.of(
                used.links(), present.size() == hosts.size() ? Bystanders.find(fabric, topology, fullNames) : Set.of());
    }

    /** The names as they were given. */
    public List<String> names() {
        return hosts;
    }

    /** The links, once {@link #findScope} has found them. */
    public UsedLinks used() {
        return used;
    }
}
