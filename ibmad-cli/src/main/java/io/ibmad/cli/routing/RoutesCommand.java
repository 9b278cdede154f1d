package io.ibmad.cli.routing;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.NodeNaming;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.routing.CreditLoopProof;
import io.ibmad.routing.PortPairs;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.transport.Source;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad routes}. */
@Command(name = "routes", description = "Check the routes between all hosts for dead ends, loops and credit loops.")
public final class RoutesCommand extends DiscoveringTool {
    @Option(names = "--switches", description = "Include the routes from and to switches.")
    private boolean withSwitches;

    @Option(
            names = "--crossing",
            arity = "2",
            paramLabel = "NODE PORT",
            hideParamSyntax = true,
            description = "List only the pairs that cross the cable at this node (a name or GUID) and port.")
    private List<String> crossing = List.of();

    @ArgGroup(exclusive = false)
    private @Nullable SavedFabric saved;

    @Override
    public Integer call() {
        Function<Topology, PortId> cableEnd = crossing.isEmpty() ? null : cableEnd(crossing.get(0), crossing.get(1));
        NodeNameMap names = names();
        if (saved != null) {
            return checkFiles(saved, names, cableEnd);
        }
        try (Fabric fabric = openForDiscovery()) {
            Topology topology = discover(fabric, names);
            TableSweep sweep = new TableReader(fabric).unicast(topology);
            RouteAnalysis analysis = analyse(topology, sweep.tables());
            if (MissedTables.areNotApplicable(sweep)) {
                return showWithoutTables(topology, analysis);
            }
            MissedTables.warnings(sweep).forEach(this::warnOfMissing);
            analysis.adaptiveRouting(fabric).caveat().ifPresent(caveat -> warn(caveat + "."));
            return show(source(), topology, analysis, cableEnd, () -> analysis.proveCreditLoops(fabric));
        }
    }

    private int checkFiles(SavedFabric files, NodeNameMap names, @Nullable Function<Topology, PortId> cableEnd) {
        // The topology is read only once, since it may come from a pipe.
        try (Fabric fabric = Fabric.open(files.topologyFile())) {
            Topology topology = discover(fabric, names);
            ForwardingTables tables = files.tables();
            Source file = fabric.source();
            Source source = new Source(file.kind(), file.name(), file.time(), file.simulated() || tables.isSimulated());
            RouteAnalysis analysis = analyse(topology, tables);
            // Files say nothing of virtual lanes, so no cycle is proved.
            return show(
                    source,
                    topology,
                    analysis,
                    cableEnd,
                    () -> new CreditLoopProof(List.of(), analysis.creditLoops(), List.of()));
        }
    }

    private int showWithoutTables(Topology topology, RouteAnalysis analysis) {
        if (!crossing.isEmpty()) {
            // An empty list would read as a cable that is safe to pull.
            throw new IllegalArgumentException(
                    "--crossing needs forwarding tables, and the file has none: give -i FILE --tables PATH");
        }
        warn(MissedTables.NOT_APPLICABLE + " No route was checked. To check saved tables, give -i FILE --tables PATH.");
        RoutesReport report = new RoutesReport(
                source(), topology, analysis, new CreditLoopProof(List.of(), List.of(), List.of()), true);
        if (json()) {
            printJson(report.json());
        } else {
            report.printWithoutRoutes(out());
        }
        return exitStatus(report.hasFindings());
    }

    private static Function<Topology, PortId> cableEnd(String node, String port) {
        if (NodeNaming.isName(node) && !node.matches("[:\\p{XDigit}]{16,}")) {
            return topology -> topology.names().port(node, port).id();
        }
        PortId id = new PortId(Guid.parse(node), Numbers.parse("port", port, 1, LidPort.MAX_PORT));
        return _ -> id;
    }

    private RouteAnalysis analyse(Topology topology, ForwardingTables tables) {
        return withSwitches
                ? RouteAnalysis.between(topology, tables, allEndPorts(topology))
                : RouteAnalysis.of(topology, tables);
    }

    private int show(
            Source source,
            Topology topology,
            RouteAnalysis analysis,
            @Nullable Function<Topology, PortId> cableEnd,
            Supplier<CreditLoopProof> prover) {
        if (analysis.uncheckedPairs().count() > 0) {
            warnOfMissing("The routes of " + analysis.uncheckedPairs() + " could not be followed to their end.");
        }
        if (cableEnd != null) {
            PortId end = cableEnd.apply(topology);
            Link cable = topology.port(end)
                    .flatMap(Port::link)
                    .orElseThrow(() -> new IllegalArgumentException("the topology has no cable at " + end));
            list(analysis.pairsCrossing(cable).stream());
            return exitStatus(false);
        }
        CreditLoopProof proof = prover.get();
        proof.failures().forEach(cause -> warnOfMissing("A credit loop may have been missed. " + cause.getMessage()));
        RoutesReport report = new RoutesReport(source, topology, analysis, proof, saved != null);
        if (json()) {
            printJson(report.json());
        } else {
            report.print(out());
        }
        return exitStatus(report.hasFindings());
    }

    private void list(Stream<PortPairs.Pair> pairs) {
        if (json()) {
            printJson(pairs.map(pair -> Json.object(
                    "source", PortRef.of(pair.source()),
                    "destination", PortRef.of(pair.destination()))));
        } else {
            pairs.forEach(pair -> out().println(pair.source() + " -> " + pair.destination()));
        }
    }

    private static List<Port> allEndPorts(Topology topology) {
        return topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.node().isSwitch() || port.isUp())
                .toList();
    }

    @Override
    protected boolean namesItsSource() {
        return crossing.isEmpty();
    }
}
