package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.Ending;
import io.ibmad.routing.PortPairs;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.RouteFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The forwarding tables join every two hosts, with no loop and no risk of deadlock. */
public final class RouteCheck implements Check {
    /** The check's name. */
    public static final String NAME = "routes";

    /** Each cable costs a pass over all routes, and nobody reads further down the list. */
    private static final int MOST_CABLES = 100;

    private static final int EXAMPLES = 3;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        if (evidence.activeEndPorts().isEmpty()) {
            verdict.notRun("no link is active, so there are no routes");
            return;
        }
        RouteAnalysis routes = evidence.routes();
        verdict.checked(count(routes.pairCount(), "host pair"));
        if (routes.uncheckedPairs().count() > 0) {
            verdict.missed(count(routes.uncheckedPairs().count(), "pair") + " not followed to the end");
        }
        List<RouteFault> losses = routes.faults().stream()
                .filter(fault -> fault.reason().isLoss() && fault.reason() != Ending.LOOP)
                .toList();
        report(Problem.UNREACHABLE_PAIRS, " between hosts do not arrive", losses, verdict);
        report(Problem.ROUTING_LOOP, " between hosts run in a circle", routes.loops(), verdict);
        for (CreditLoop loop : evidence.creditLoops()) {
            verdict.add(new Finding(
                    Problem.CREDIT_LOOP,
                    Severity.WARNING,
                    "Routes can deadlock in a cycle of " + count(loop.exits().size(), "cable"),
                    loop.exits(),
                    List.of("On the virtual lanes that the routes use, each waits for the buffers of the next"),
                    "Use a routing engine that cannot deadlock, such as updn or ftree."));
        }
    }

    /** One dead cable or one lost LID ends routes at many switches, so the faults share a finding. */
    private static void report(Problem problem, String what, List<RouteFault> faults, Verdict verdict) {
        if (!faults.isEmpty()) {
            verdict.add(new Finding(
                    problem,
                    Severity.ERROR,
                    count(faults.stream().mapToLong(RouteFault::routes).sum(), "route") + what,
                    faults.stream().map(RouteFault::at).distinct().toList(),
                    faults.stream()
                            .map(fault ->
                                    place(fault.at()) + ": " + fault.reason().description() + " for "
                                            + count(fault.routes(), "route") + ", such as to LID "
                                            + fault.example().destination())
                            .toList(),
                    "Have the subnet manager route the fabric anew, and follow a route with ibtracert."));
        }
    }

    /** Adds to the findings at one cable which hosts talk across it, if every route was followed. */
    public static List<Finding> withPairsCrossing(
            List<Finding> findings, RouteAnalysis routes, Optional<String> caveat) {
        List<Finding> extended = new ArrayList<>();
        int cables = 0;
        for (Finding finding : findings) {
            List<String> evidence = new ArrayList<>();
            if (routes.uncheckedPairs().count() == 0 && finding.cable().isPresent() && cables++ < MOST_CABLES) {
                PortPairs pairs = routes.pairsCrossing(finding.cable().orElseThrow());
                evidence.add("Crossed by " + number(pairs.count()) + " of " + count(routes.pairCount(), "host pair"));
                caveat.ifPresent(evidence::add);
                pairs.stream()
                        .limit(EXAMPLES)
                        .forEach(pair ->
                                evidence.add("Such as " + place(pair.source()) + " to " + place(pair.destination())));
            }
            extended.add(finding.with(evidence, List.of()));
        }
        return extended;
    }
}
