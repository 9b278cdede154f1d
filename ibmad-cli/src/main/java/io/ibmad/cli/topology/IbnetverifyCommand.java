package io.ibmad.cli.topology;

import static java.util.stream.Collectors.joining;

import io.ibmad.Fabric;
import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.plan.ExpectedFile;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import io.ibmad.transport.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ibnetverify",
        description = "Compare the fabric with a saved topology or a plan, and list ports with errors.")
@SuppressWarnings("NullAway.Init") // picocli sets the required option
public final class IbnetverifyCommand extends TopologyTool {
    private static final int FAILURES_SHOWN = 20;

    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "What is expected: " + ExpectedFile.KINDS + ".")
    private Path expectedFile;

    private final Map<Port, Map<String, CounterValue>> errors = new LinkedHashMap<>();
    private final List<IbmadException> unread = new ArrayList<>();

    @Override
    public Integer call() {
        NodeNameMap names = names();
        Expectation expected = ExpectedFile.read(expectedFile, names);
        if (expected instanceof SavedTopology(Topology saved)) {
            saved.gaps().forEach(gap -> warnOfMissing("In " + expectedFile + ", " + gap));
        }
        Topology actual;
        Source source;
        try (Fabric fabric = input != null ? Fabric.open(input) : openForDiscovery()) {
            source = fabric.source();
            actual = discover(fabric, names);
            if (input == null) {
                readErrors(fabric, actual);
            }
        }
        Deviations deviations = Deviations.of(expected, actual);
        if (json()) {
            printJson(Json.object(
                    "source",
                    source,
                    "differences",
                    deviations.json(),
                    "errors",
                    errors.entrySet().stream().map(port -> json(port.getKey(), port.getValue())),
                    "gaps",
                    TopologyJson.gaps(actual),
                    "unread",
                    unread));
        } else {
            print(deviations, actual, source);
        }
        unread.stream().limit(FAILURES_SHOWN).forEach(cause -> warnOfMissing(cause.getMessage()));
        if (unread.size() > FAILURES_SHOWN) {
            warn("The counters of " + (unread.size() - FAILURES_SHOWN)
                    + " more ports were not read; --json lists all.");
        }
        if (!deviations.found() && !deviations.items().isEmpty()) {
            warnOfMissing("Not every planned cable could be verified.");
        }
        return exitStatus(deviations.found()
                || !errors.isEmpty()
                || actual.gaps().stream().anyMatch(Gap.DuplicateGuid.class::isInstance));
    }

    private static Object json(Port port, Map<String, CounterValue> values) {
        Map<String, @Nullable Object> counters = Json.object();
        values.forEach((name, value) -> counters.put(name, Count.of(value)));
        return PortRef.of(port).with("counters", counters);
    }

    private void readErrors(Fabric fabric, Topology topology) {
        try {
            fabric.perfCounters(topology).forEach(this::note);
        } catch (PortUnavailableException | TransportException e) {
            // The cabling is worth checking even before there is a subnet manager.
            unread.add(e);
        }
    }

    private void note(Port port, Outcome<PerfCounters> outcome) {
        switch (outcome.kind()) {
            case VALUE ->
                outcome.orElseThrow()
                        .errors()
                        .forEach((counter, value) -> errors.computeIfAbsent(port, _ -> new LinkedHashMap<>())
                                .put(counter.specName(), value));
            case FAILED, NOT_ASKED -> outcome.failure().ifPresent(unread::add);
            case NOT_APPLICABLE -> {}
        }
    }

    private void print(Deviations deviations, Topology actual, Source source) {
        deviations.items().forEach(out()::println);
        deviations.tally().ifPresent(out()::println);
        errors.forEach((port, counts) -> out().println("Errors: " + port
                + port.peer().map(peer -> ", cabled to " + peer).orElse("")
                + counts.entrySet().stream()
                        .map(count -> count.getKey() + " " + count.getValue())
                        .collect(joining(", ", ": ", ""))));
        out().println(sourceLine(source));
        String counters = input != null || source.kind() == Source.Kind.TOPOLOGY_FILE
                ? ""
                : ", ports with errors: " + errors.size();
        out().println("Checked " + actual + ". Differences: "
                + deviations.items().size() + counters
                + (unread.isEmpty() ? "." : "; not all counters could be read."));
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }
}
