package io.ibmad.cli.routing;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.LinkRef;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.support.Tool;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.CreditLoopProof;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.RouteFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Presents an analysis. The text shortens long lists, and the JSON holds them whole. */
record RoutesReport(
        Source source, Topology topology, RouteAnalysis analysis, CreditLoopProof proof, boolean fromFiles) {
    private static final int BUSIEST_SHOWN = 5;
    private static final int FINDINGS_SHOWN = 20;

    boolean hasFindings() {
        return analysis.unreachablePairs().count() > 0
                || !analysis.portsWithoutLid().isEmpty()
                || !proof.proved().isEmpty();
    }

    void print(PrintWriter out) {
        out.println(Tool.sourceLine(source));
        out.println(analysis.endPorts().size() + " ports, " + analysis.pairCount() + " pairs: "
                + analysis.unreachablePairs().count() + " unreachable, "
                + analysis.uncheckedPairs().count() + " unchecked, "
                + analysis.loops().size() + " routing loops, " + proof.proved().size() + " credit loops"
                + (proof.unproved().isEmpty() ? "" : ", " + proof.unproved().size() + " unproved cycles"));
        if (!analysis.hopHistogram().isEmpty()) {
            out.println("\nSwitches crossed      Routes");
            analysis.hopHistogram().forEach((switches, routes) -> out.printf("%16d %11d%n", switches, routes));
        }
        List<String> busiest = busiestFirst()
                .filter(port -> port.node().isSwitch()
                        && port.peer().orElseThrow().node().isSwitch())
                .limit(BUSIEST_SHOWN)
                .map(port -> analysis.routesLeaving(port) + " routes: " + port + " -> "
                        + port.peer().orElseThrow())
                .toList();
        section(out, "Busiest links between switches", busiest);
        section(out, "Ports without a LID", analysis.portsWithoutLid());
        section(out, "Routes that end early", analysis.faults());
        proof.proved().forEach(loop -> section(out, "Credit loop", loop.exits()));
        if (fromFiles) {
            String title =
                    "Cycle that is a credit loop if its routes share a virtual lane, which only the live fabric can tell";
            proof.unproved().forEach(cycle -> section(out, title, cycle.exits()));
        }
    }

    /** For a file that holds no table, where only the ports can be judged. */
    void printWithoutRoutes(PrintWriter out) {
        out.println(Tool.sourceLine(source));
        out.println(analysis.endPorts().size() + " ports, " + analysis.pairCount() + " pairs: none checked");
        section(out, "Ports without a LID", analysis.portsWithoutLid());
    }

    private static void section(PrintWriter out, String title, List<?> lines) {
        if (!lines.isEmpty()) {
            out.println("\n" + title);
            lines.stream().limit(FINDINGS_SHOWN).forEach(line -> out.println("  " + line));
        }
        if (lines.size() > FINDINGS_SHOWN) {
            out.println("  and " + (lines.size() - FINDINGS_SHOWN) + " more, which --json lists");
        }
    }

    Object json() {
        return Json.object(
                "source",
                source,
                "ports",
                analysis.endPorts().size(),
                "pairs",
                analysis.pairCount(),
                "unreachablePairs",
                analysis.unreachablePairs().count(),
                "uncheckedPairs",
                analysis.uncheckedPairs().count(),
                "portsWithoutLid",
                analysis.portsWithoutLid().stream().map(PortRef::of),
                "hopHistogram",
                analysis.hopHistogram().entrySet().stream()
                        .map(bar -> Json.object("switches", bar.getKey(), "routes", bar.getValue())),
                "faults",
                analysis.faults().stream().map(RoutesReport::json),
                "creditLoops",
                json(proof.proved()),
                "unprovedCycles",
                json(proof.unproved()),
                "links",
                busiestFirst().map(port -> LinkRef.leaving(port).with("routes", analysis.routesLeaving(port))));
    }

    private static Object json(List<CreditLoop> cycles) {
        return cycles.stream().map(cycle -> cycle.exits().stream().map(PortRef::of));
    }

    private static Object json(RouteFault fault) {
        return Json.object(
                "reason", fault.reason().name(),
                "at", PortRef.of(fault.at()),
                "routes", fault.routes(),
                "example",
                        Json.object(
                                "sourceLid",
                                fault.example().source().lid(),
                                "destinationLid",
                                fault.example().destination()));
    }

    private Stream<Port> busiestFirst() {
        return topology.ports().stream()
                .filter(port -> analysis.routesLeaving(port) > 0)
                .sorted(Comparator.comparingLong(analysis::routesLeaving).reversed());
    }
}
