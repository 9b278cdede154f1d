package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hosts and switches are cabled as most of their kind are. Where there is no clear majority, it says nothing. */
public final class PatternCheck implements Check {
    /** The check's name. */
    public static final String NAME = "pattern";

    private final @Nullable Expectation expected;

    /** A plan or a saved topology knows better than any majority, so the check stands back wherever one speaks. */
    public PatternCheck(@Nullable Expectation expected) {
        this.expected = expected;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        if (expected instanceof SavedTopology) {
            verdict.notApplicable("the cabling is compared with what is expected");
            return;
        }
        Topology topology = evidence.topology();
        Set<Port> planned = expected == null ? Set.of() : expected.cabledPorts(topology);
        Consumer<Finding> unlessPlanned = finding -> {
            List<Port> cables = finding.ports().stream()
                    .flatMap(port ->
                            port.number() == 0 ? topology.tiers().uplinks(port.node()).stream() : Stream.of(port))
                    .toList();
            if (cables.isEmpty() || !planned.containsAll(cables)) {
                verdict.add(finding);
            }
        };
        long hosts = 0;
        for (HostKind kind : HostKind.all(topology)) {
            hosts += new HostOddities(topology, kind).report(evidence::covers, unlessPlanned);
        }
        int switches = new Uplinks(topology, evidence::covers).report(unlessPlanned);
        if (hosts + switches == 0) {
            verdict.notApplicable("too few hosts or switches are alike");
        } else {
            verdict.checked(Stream.of(
                            hosts > 0 ? "the adapters of " + count(hosts, "host") : "",
                            switches > 0 ? "the uplinks of " + count(switches, "switch") : "")
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" and ")));
        }
    }
}
