package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.address.PKey;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.health.check.Outage;
import io.ibmad.health.check.Outage.Kind;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Tracer;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out who is to blame for silence. A request also times out when anything on its way is dead, so silence counts
 * against a node only if the neighbour that leads to it answers, and has its port up, before and after.
 */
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
            silent.putAll(confirmGaps(topology, _ -> true));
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
        Set<Port> silent =
                Ports.timeouts(sweep).keySet().stream().map(Port::endPort).collect(toSet());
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
        confirmGaps(now, isSuspect.and(port -> !silentBeyond.containsKey(ours(port))))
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

    /** The ports beyond which a discovery met a node that is itself silent, and not just cut off. */
    private Map<Port, IbmadException> confirmGaps(Topology seen, Predicate<Port> wanted) {
        Map<Port, Gap> gaps = new LinkedHashMap<>();
        for (Gap gap : seen.gaps()) {
            if (Ports.causeOf(gap)
                    .filter(cause -> Outcome.Kind.of(cause) == Outcome.Kind.FAILED)
                    .isPresent()) {
                seen.port(gap.port())
                        .flatMap(port -> gap instanceof Gap.UnknownPeer
                                ? Optional.of(port)
                                : arrivalAt(port).peer())
                        .filter(wanted)
                        .ifPresent(lastHop -> gaps.putIfAbsent(lastHop, gap));
            }
        }
        keepThoseUp(seen, gaps.keySet());
        keepThoseSilentAgain(gaps, Gap.UnknownPeer.class, NodeInfo.TYPE);
        keepThoseSilentAgain(gaps, Gap.Unanswered.class, PortInfo.TYPE);
        keepThoseUp(seen, gaps.keySet());
        Map<Port, IbmadException> causes = new LinkedHashMap<>();
        gaps.forEach((port, gap) -> causes.put(port, Ports.causeOf(gap).orElseThrow()));
        return causes;
    }

    /** The port at which a node's directed route enters it. */
    private static Port arrivalAt(Port port) {
        Node node = port.node();
        return node.isSwitch()
                ? node.port(node.nodeInfo().map(NodeInfo::localPortNum).orElse(0))
                : port;
    }

    private void keepThoseUp(Topology seen, Set<Port> ports) {
        Map<Port, PortInfo> states =
                fabric.survey(seen).get(PortInfo.TYPE, List.copyOf(ports)).answered();
        ports.removeIf(port -> !states.containsKey(port) || !states.get(port).isUp());
    }

    /**
     * Asks again where a request timed out. A node that gave a bad answer has shown that the way to it is open. No survey
     * can do this, since what lies beyond a gap is no port of the topology.
     */
    private <A extends SmpAttribute<A>> void keepThoseSilentAgain(
            Map<Port, Gap> gaps, Class<? extends Gap> kind, AttributeType<A> type) {
        List<Port> ports = gaps.keySet().stream()
                .filter(port -> kind.isInstance(gaps.get(port))
                        && Ports.causeOf(gaps.get(port)).orElseThrow() instanceof MadTimeoutException)
                .toList();
        List<SmpTarget> peers = ports.stream()
                .map(port -> new SmpTarget(port.route().orElseThrow().then(port.number()), 0))
                .toList();
        List<Outcome<A>> answers = fabric.subnet().getAll(type, peers);
        IntStream.range(0, ports.size())
                .filter(i -> answers.get(i).kind() != Outcome.Kind.FAILED)
                .forEach(i -> gaps.remove(ports.get(i)));
    }

    /** A node that is still there, and still silent at its LID, has a hung agent or no route. */
    private void lookIntoTheLiving(Topology now, Port local, Set<Port> silent) {
        Survey survey = fabric.survey(now);
        List<Port> again = Ports.activeEndPorts(now).stream()
                .filter(end -> topology.port(end.id()).filter(silent::contains).isPresent())
                .flatMap(end -> Ports.behind(end).stream().filter(Port::isUp).limit(1))
                .toList();
        Map<Port, IbmadException> still = Ports.timeouts(survey.counters(again));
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
        boolean unchanged = !Ports.hasChanged(topology, now);
        Set<Port> stillEnds = still.keySet().stream().map(Port::endPort).collect(toSet());
        still.forEach((port, cause) -> {
            Port end = port.endPort();
            Port ours = ours(end);
            String seen = place(ours) + ", LID " + end.lid() + ": ";
            if (!hasSmps) {
                // Neither the way nor the node can be asked, so only an answering neighbour speaks against it.
                if (unchanged
                        && Ports.behind(end).stream()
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
}
