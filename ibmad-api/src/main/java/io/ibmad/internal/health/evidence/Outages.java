package io.ibmad.internal.health.evidence;

import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.address.PKey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.health.check.Outage;
import io.ibmad.health.check.Outage.Kind;
import io.ibmad.internal.health.Ports;
import io.ibmad.internal.survey.PortReads;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Tracer;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out who is to blame for silence, at the start of a run and whenever a sample meets more of it. */
final class Outages {
    private final Fabric fabric;
    private final Topology topology;
    private final Supplier<Topology> rediscovery;

    // The sampler's thread fills these, with ports of the run's topology. They are read once it has ended.
    private final Map<Port, IbmadException> silentBeyond = new LinkedHashMap<>();
    private final Set<Port> lostLinks = new LinkedHashSet<>();
    private final Map<Port, String> silentAgents = new LinkedHashMap<>();
    private final Map<Port, String> unrouted = new LinkedHashMap<>();
    private Set<Port> silentLastTime = Set.of();

    Outages(Fabric fabric, Topology topology, Supplier<Topology> rediscovery) {
        this.rediscovery = rediscovery;
        this.fabric = fabric;
        this.topology = topology;
    }

    /** Looks into the topology's own gaps, waits for the samples, and lists what both showed. */
    Part<List<Outage>> list(Supplier<Part<Samples>> samples) {
        Map<Port, IbmadException> silent = new LinkedHashMap<>();
        List<Outage> outages = new ArrayList<>();
        whileAble(() -> {
            silent.putAll(new SilentGaps(fabric).confirm(topology, _ -> true));
            List<Port> blind =
                    silent.keySet().stream().filter(Port::isPeerUnknown).toList();
            for (List<Port> ports : SilentPeers.group(fabric, topology, blind)) {
                IbmadException cause = requireNonNull(silent.get(ports.getFirst()));
                outages.add(new Outage(Kind.SILENT_PEER, ports, List.of(cause.target() + ": " + cause.problem())));
            }
        });
        Optional<Unread> unread = samples.get().unread();
        silent.putAll(silentBeyond);
        Map<Port, IbmadException> nodes = new LinkedHashMap<>();
        silent.forEach((port, cause) -> port.peer().ifPresent(peer -> nodes.putIfAbsent(peer.endPort(), cause)));
        nodes.forEach(
                (end, cause) -> outages.add(new Outage(Kind.SILENT_NODE, List.of(end), List.of(cause.getMessage()))));
        lostLinks.stream()
                .collect(groupingBy(port -> port.peer().orElseThrow().node(), LinkedHashMap::new, toList()))
                .values()
                .forEach(ports -> outages.add(new Outage(Kind.LOST_LINK, ports, List.of())));
        silentAgents.keySet().removeAll(nodes.keySet());
        outages.add(
                new Outage(Kind.SILENT_AGENT, List.copyOf(silentAgents.keySet()), List.copyOf(silentAgents.values())));
        outages.add(new Outage(Kind.NO_ROUTE, List.copyOf(unrouted.keySet()), List.copyOf(unrouted.values())));
        return new Part<>(
                outages.stream().filter(outage -> !outage.ports().isEmpty()).toList(), unread);
    }

    /** If a node has newly fallen silent, discovers the fabric again to see where the living part ends now. */
    void lookInto(Readings<PerfCounters> sweep) {
        Set<Port> silent = timeouts(sweep).keySet().stream().map(Port::endPort).collect(toSet());
        if (!silentLastTime.containsAll(silent)) {
            Set<Port> alive =
                    sweep.answered().keySet().stream().map(Port::endPort).collect(toSet());
            whileAble(() -> compareWith(rediscovery.get(), silent, alive));
        }
        silentLastTime = silent;
    }

    private void compareWith(Topology now, Set<Port> silent, Set<Port> alive) {
        if (Ports.isCutOff(now)) {
            return;
        }
        for (Port port : now.ports()) {
            if (Ports.isDown(port)
                    && peerOf(port).filter(peer -> !lostLinks.contains(peer)).isPresent()) {
                lostLinks.add(ours(port));
            }
        }
        // A node that gives counters is alive, even if this host cannot get an SMP through to it.
        Predicate<Port> isSuspect = port ->
                peerOf(port).filter(peer -> !alive.contains(peer.endPort())).isPresent();
        new SilentGaps(fabric)
                .confirm(now, isSuspect.and(port -> !silentBeyond.containsKey(ours(port))))
                .forEach((port, cause) -> silentBeyond.put(ours(port), cause));
        // If nobody else answers either, the cause is more likely here than at every one of them.
        now.origin()
                .filter(local -> alive.stream().anyMatch(port -> !port.id().equals(local.id())))
                .ifPresent(local -> lookIntoTheLiving(now, local, silent));
    }

    /** The port of the run's topology that a later discovery saw again. */
    private Port ours(Port port) {
        return topology.port(port.id()).orElseThrow();
    }

    /** What the port was cabled to in the run's topology. */
    private Optional<Port> peerOf(Port port) {
        return topology.port(port.id()).flatMap(Port::peer);
    }

    /** A node that is still there, and still silent at its LID, has a hung agent or no route. */
    private void lookIntoTheLiving(Topology now, Port local, Set<Port> silent) {
        Survey survey = fabric.survey(now);
        List<Port> again = Topologies.activeEndPorts(now).stream()
                .filter(end -> topology.port(end.id()).filter(silent::contains).isPresent())
                .flatMap(end ->
                        Topologies.behind(end).stream().filter(Port::isUp).limit(1))
                .toList();
        Map<Port, IbmadException> still = timeouts(survey.counters(again));
        if (still.isEmpty()) {
            return;
        }

        boolean hasSmps = local.route().isPresent();
        Tracer tracer = Tracer.saved(
                now,
                new TableReader(fabric)
                        .unicast(now, hasSmps ? now.switches() : List.of())
                        .tables());
        Map<Port, List<PKey>> keys = survey.pKeys(
                        Stream.concat(Stream.of(local), still.keySet().stream().map(Port::endPort))
                                .distinct()
                                .toList())
                .answered();
        boolean unchanged = !Topologies.hasChanged(topology, now);
        Set<Port> stillEnds = still.keySet().stream().map(Port::endPort).collect(toSet());
        still.forEach((port, cause) -> {
            Port end = port.endPort();
            Port ours = ours(end);
            String seen = place(ours) + ", LID " + end.lid() + ": ";
            if (!hasSmps) {
                // Neither the way nor the node can be asked, so only an answering neighbour speaks against it.
                if (unchanged
                        && Topologies.behind(end).stream()
                                .flatMap(exit -> exit.peer().stream())
                                .anyMatch(peer -> !stillEnds.contains(peer.endPort()))) {
                    silentAgents.put(ours, seen + cause.problem());
                }
            } else if (sharePartition(keys.get(local), keys.get(end))
                    && now.port(local.lid()).isPresent()) {
                List<Trace> ways = List.of(tracer.trace(local.lid(), end.lid()), tracer.trace(end.lid(), local.lid()));
                ways.stream()
                        .filter(way -> way.ending().isLoss())
                        .forEach(way -> unrouted.putIfAbsent(ours, seen + way));
                if (ways.stream().allMatch(Trace::arrived)) {
                    silentAgents.put(ours, seen + cause.problem());
                }
            }
        });
    }

    /** Partitions keep our packets from some hosts by design. A node that gave no keys has fallen silent altogether. */
    private static boolean sharePartition(@Nullable List<PKey> local, @Nullable List<PKey> remote) {
        return local != null
                && remote != null
                && local.stream()
                        .anyMatch(key ->
                                key.canTalkTo(PKey.DEFAULT) && remote.stream().anyMatch(key::canTalkTo));
    }

    /** If our own node or port fails meanwhile, nobody is blamed. The counters and gaps already show as unread. */
    private static void whileAble(Runnable search) {
        try {
            search.run();
        } catch (MadTimeoutException
                | MadStatusException
                | MalformedMadException
                | NotFoundException
                | PortUnavailableException _) {
            // What was found until then stands.
        }
    }

    /** The ports that were asked and stayed silent. */
    private static Map<Port, IbmadException> timeouts(Readings<?> readings) {
        Map<Port, IbmadException> silent = new LinkedHashMap<>(readings.failures());
        silent.values().removeIf(cause -> !PortReads.isSilence(cause));
        return silent;
    }
}
