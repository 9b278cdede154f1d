package io.ibmad.cli.routing;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Json;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.routing.PortPairs;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.util.List;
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
            paramLabel = "GUID PORT",
            hideParamSyntax = true,
            description = "List only the pairs that cross the cable at this node and port.")
    private List<String> crossing = List.of();

    @ArgGroup(exclusive = false)
    private @Nullable SavedFabric saved;

    @Override
    public Integer call() {
        PortId cableEnd = crossing.isEmpty()
                ? null
                : new PortId(Guid.parse(crossing.get(0)), Numbers.parse("port", crossing.get(1), 1, LidPort.MAX_PORT));
        NodeNameMap names = names();
        if (saved != null) {
            return show(names.applyTo(saved.topology()), saved.tables(), cableEnd);
        }
        Topology topology;
        TableSweep sweep;
        try (Fabric fabric = openForDiscovery()) {
            topology = discover(fabric, names);
            sweep = new TableReader(fabric).unicast(topology);
        }
        sweep.missed().values().forEach(cause -> warn(cause.getMessage()));
        return show(topology, sweep.tables(), cableEnd);
    }

    private int show(Topology topology, ForwardingTables tables, @Nullable PortId cableEnd) {
        RouteAnalysis analysis = withSwitches
                ? RouteAnalysis.between(topology, tables, allEndPorts(topology))
                : RouteAnalysis.of(topology, tables);
        boolean complete =
                analysis.uncheckedPairs().count() == 0 && topology.gaps().isEmpty();
        if (cableEnd != null) {
            Link cable = topology.port(cableEnd)
                    .flatMap(Port::link)
                    .orElseThrow(() -> new IllegalArgumentException("the topology has no cable at " + cableEnd));
            list(analysis.pairsCrossing(cable));
            if (!complete) {
                warn("Not all routes could be followed, so more pairs may cross the cable.");
            }
            return complete ? ExitStatus.OK : ExitStatus.FAILURE;
        }
        RoutesReport report = new RoutesReport(topology, analysis);
        if (json()) {
            printJson(report.json());
        } else {
            report.print(out());
        }
        return report.hasFindings() ? ExitStatus.FINDINGS : complete ? ExitStatus.OK : ExitStatus.FAILURE;
    }

    private void list(PortPairs pairs) {
        if (json()) {
            printJson(pairs.stream()
                    .map(pair -> Json.object(
                            "source", RoutesReport.json(pair.source()),
                            "destination", RoutesReport.json(pair.destination()))));
        } else {
            pairs.stream().forEach(pair -> out().println(pair.source() + " -> " + pair.destination()));
        }
    }

    private static List<Port> allEndPorts(Topology topology) {
        return topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.node().isSwitch() || port.isUp())
                .toList();
    }
}
