package io.ibmad.cli.health;

import static java.util.Objects.requireNonNull;

import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.cli.json.Count;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.wording.Words;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What ibqueryerrors reads and resets: the counters of each known port, down ones too. What fails is warned of. */
final class ErrorScan {
    /** The attributes that hold the causes behind an error counter. */
    private static final Map<Counter, Details<?>> DETAILS = Map.of(
            Counter.RCV_ERRORS, new Details<>(PortRcvErrorDetails.TYPE),
            Counter.XMIT_DISCARDS, new Details<>(PortXmitDiscardDetails.TYPE));

    private final Survey survey;
    private final Consumer<String> warn;
    private final Map<Node, Map<Port, PerfCounters>> byNode = new LinkedHashMap<>();
    private final Map<Counter, Map<Port, Map<String, Count>>> details = new EnumMap<>(Counter.class);
    private final int failures;
    private boolean complete = true;

    private record Details<A extends PmaAttribute<A>>(AttributeType<A> type) {
        Map<Port, Map<String, Count>> read(ErrorScan scan, List<Port> ports) {
            Map<Port, Map<String, Count>> causes = new LinkedHashMap<>();
            scan.take("read the details", scan.survey.get(type, ports)).forEach((port, read) -> {
                Map<String, Count> counts = causes.computeIfAbsent(port, _ -> new LinkedHashMap<>());
                type.fields().stream()
                        .filter(field -> !field.name().endsWith("Select") && read.get(field) != 0)
                        .forEach(field -> counts.put(field.name(), Count.of(read, field)));
            });
            return causes;
        }
    }

    ErrorScan(Survey survey, List<Node> nodes, Consumer<String> warn) {
        this.survey = survey;
        this.warn = warn;
        nodes.forEach(node -> byNode.put(node, new LinkedHashMap<>()));
        Readings<PerfCounters> readings =
                survey.counters(nodes.stream().flatMap(ErrorScan::portsOf).toList());
        failures = readings.failures().size();
        take("read the counters", readings)
                .forEach((port, counters) ->
                        requireNonNull(byNode.get(port.node())).put(port, counters));
    }

    /** Every chosen node, with those of its ports that were read. */
    Map<Node, Map<Port, PerfCounters>> byNode() {
        return byNode;
    }

    /** How many ports could not be read. */
    int failures() {
        return failures;
    }

    /** Whether everything so far was read or reset. */
    boolean isComplete() {
        return complete;
    }

    /** What the agents of these ports offer. That only shapes the listing, so one that does not say is no failure. */
    Map<Port, ClassPortInfo> capabilities(List<Port> ports) {
        return survey.capabilities(ports).answered();
    }

    /** Reads the causes behind those error counters that are shown. */
    void readDetails(BiPredicate<Counter, PerfCounters> isShown) {
        DETAILS.forEach((counter, kind) -> details.put(
                counter,
                kind.read(
                        this,
                        all().filter(port -> isShown.test(counter, port.getValue()))
                                .map(Map.Entry::getKey)
                                .toList())));
    }

    /** The causes that a port has counted behind an error counter, by name, if they were read. */
    Map<String, Count> details(Port port, Counter counter) {
        return details.getOrDefault(counter, Map.of()).getOrDefault(port, Map.of());
    }

    /** Resets counters and their details only where they were read, so that no count is lost unseen. */
    void reset(Set<Counter> chosen) {
        take("reset the counters", survey.reset(all().map(Map.Entry::getKey).toList(), chosen));
        details.forEach((counter, ports) -> {
            if (chosen.contains(counter)) {
                take(
                        "reset the details",
                        survey.reset(requireNonNull(DETAILS.get(counter)).type(), List.copyOf(ports.keySet())));
            }
        });
    }

    Stream<Map.Entry<Port, PerfCounters>> all() {
        return byNode.values().stream().flatMap(ports -> ports.entrySet().stream());
    }

    /** Returns the values. Each node that failed gets a warning, and all that were not asked share one. */
    private <T> Map<Port, T> take(String operation, Readings<T> readings) {
        complete &= readings.isComplete();
        Set<Node> named = new HashSet<>();
        readings.failures(Outcome.Kind.FAILED).forEach((port, cause) -> {
            if (named.add(port.node())) {
                warn.accept("Cannot " + operation + " of " + port.node() + ": " + cause.problem() + ".");
            }
        });
        Collection<IbmadException> notAsked =
                readings.failures(Outcome.Kind.NOT_ASKED).values();
        notAsked.stream()
                .findFirst()
                .ifPresent(first -> warn.accept("Did not " + operation + " of " + Words.count(notAsked.size(), "port")
                        + ". " + first.getMessage()));
        return readings.answered();
    }

    /** An adapter's ports that discovery did not arrive at may be in another subnet. */
    private static Stream<Port> portsOf(Node node) {
        return Stream.concat(node.hasEnhancedPort0() ? Stream.of(node.port(0)) : Stream.empty(), node.ports().stream())
                .filter(port ->
                        node.isSwitch() || port.isUp() || port.portInfo().isPresent());
    }
}
