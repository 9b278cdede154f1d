package io.ibmad.cli.health;

import static java.util.stream.Collectors.toSet;

import io.ibmad.Fabric;
import io.ibmad.Performance;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The counters that ibqueryerrors reads and resets: those of each port that discovery saw, down ones too. */
final class ErrorScan {
    private final Performance performance;
    private final Consumer<String> warn;
    private final List<Node> nodes;
    private final Map<Port, PerfCounters> counters = new HashMap<>();
    private int failures;

    ErrorScan(Fabric fabric, Topology topology, List<Node> nodes, Consumer<String> warn) {
        this.performance = fabric.performance();
        this.warn = warn;
        this.nodes = nodes;
        List<Port> ports =
                nodes.stream().flatMap(node -> portsOf(node).stream()).toList();
        Map<Node, String> problems = new LinkedHashMap<>();
        fabric.perfCounters(topology, ports).forEach((port, outcome) -> {
            switch (outcome) {
                case Outcome.Success<PerfCounters>(PerfCounters read) -> counters.put(port, read);
                case Outcome.Failure<PerfCounters>(IbmadException cause) -> {
                    failures++;
                    problems.putIfAbsent(port.node(), cause.problem());
                }
            }
        });
        problems.forEach((node, problem) -> warn.accept("Cannot read the counters of " + node + ": " + problem + "."));
    }

    List<Node> nodes() {
        return nodes;
    }

    /** How many ports could not be read. */
    int failures() {
        return failures;
    }

    /** The ports of a node that were read. */
    Map<Port, PerfCounters> of(Node node) {
        Map<Port, PerfCounters> read = new LinkedHashMap<>();
        portsOf(node).forEach(port -> read.compute(port, (_, _) -> counters.get(port)));
        return read;
    }

    /** What the agent of a port that was read offers. The sweep has left that in the cache. */
    ClassPortInfo capabilities(Port port) {
        return performance.capabilities(port.lid());
    }

    /** The causes that a port has counted behind an error counter, by name, if it keeps them. */
    Map<String, Long> details(Port port, Counter counter) {
        return switch (counter) {
            case RCV_ERRORS -> details(port, PortRcvErrorDetails.TYPE);
            case XMIT_DISCARDS -> details(port, PortXmitDiscardDetails.TYPE);
            default -> Map.of();
        };
    }

    private <A extends PmaAttribute<A>> Map<String, Long> details(Port port, AttributeType<A> type) {
        Map<String, Long> causes = new LinkedHashMap<>();
        try {
            A read = performance.get(type, port.lid(), port.number());
            type.fields().stream()
                    .filter(field -> !field.name().endsWith("Select") && read.get(field) != 0)
                    .forEach(field -> causes.put(field.name(), read.get(field)));
        } catch (NotSupportedException | MadStatusException | MadTimeoutException e) {
            warn.accept(e.getMessage());
        }
        return causes;
    }

    /** Resets only ports that were read, so that no count is lost unseen. Returns whether all went well. */
    boolean reset(boolean errors, boolean traffic, boolean details) {
        Set<Counter> chosen = Arrays.stream(Counter.values())
                .filter(counter -> ErrorListing.ERRORS.contains(counter) ? errors : traffic && !counter.isError())
                .collect(toSet());
        if (chosen.isEmpty()) {
            return true;
        }
        List<CompletableFuture<Optional<String>>> resets;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            resets = nodes.stream()
                    .map(node -> CompletableFuture.supplyAsync(() -> reset(node, chosen, errors && details), threads))
                    .toList();
        }
        List<String> problems =
                resets.stream().flatMap(reset -> reset.join().stream()).toList();
        problems.forEach(warn);
        return problems.isEmpty();
    }

    private Optional<String> reset(Node node, Set<Counter> chosen, boolean details) {
        try {
            for (Port port : of(node).keySet()) {
                performance.reset(port.lid(), port.number(), chosen);
                if (details) {
                    resetDetails(port);
                }
            }
            return Optional.empty();
        } catch (IbmadException e) {
            return Optional.of(e.getMessage());
        }
    }

    private void resetDetails(Port port) {
        try {
            performance.set(PmaAttribute.selecting(PortRcvErrorDetails.TYPE, port.number(), 0x3f), port.lid());
            performance.set(PmaAttribute.selecting(PortXmitDiscardDetails.TYPE, port.number(), 0xf), port.lid());
        } catch (NotSupportedException _) {
            // The agent keeps no details.
        }
    }

    private static List<Port> portsOf(Node node) {
        return Stream.concat(node.hasEnhancedPort0() ? Stream.of(node.port(0)) : Stream.empty(), node.ports().stream())
                .filter(port -> port.portInfo().isPresent())
                .toList();
    }
}
