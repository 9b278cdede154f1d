package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hosts and switches are cabled as most of their kind are. Where there is no clear majority, it says nothing. */
public final class PatternCheck implements Check {
    /** The check's name. */
    public static final String NAME = "pattern";

    private final @Nullable Expectation expected;
    private final boolean readsModules;

    /**
     * A plan or a saved topology knows better than any majority, so the check stands back wherever one speaks.
     *
     * @param readsModules whether it may ask switches if a down port has a cable
     */
    public PatternCheck(@Nullable Expectation expected, boolean readsModules) {
        this.expected = expected;
        this.readsModules = readsModules;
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
        List<Finding> findings = new ArrayList<>();
        Predicate<Finding> isPlanned = finding -> {
            List<Port> cables = finding.ports().stream()
                    .flatMap(port ->
                            port.number() == 0 ? topology.tiers().uplinks(port.node()).stream() : Stream.of(port))
                    .toList();
            return !cables.isEmpty() && planned.containsAll(cables);
        };
        long hosts = 0;
        for (HostKind kind : HostKind.all(topology)) {
            hosts += new HostOddities(topology, kind).report(evidence::covers, findings::add);
        }
        int switches = new Uplinks(topology, evidence::covers).report(findings::add);
        new SwitchesDown(evidence, readsModules).byTier().forEach((tier, down) -> {
            // An adapter that is missing from no port had a leaf that is gone.
            Predicate<Finding> isSymptom = finding -> tier == 1
                    && finding.shows(Problem.MISSING_ADAPTERS)
                    && finding.ports().isEmpty();
            if (!isPlanned.test(down)) {
                List<Finding> symptoms = findings.stream().filter(isSymptom).toList();
                findings.removeIf(isSymptom);
                findings.add(down.with(List.of(), symptoms));
            }
        });
        findings.removeIf(isPlanned);
        findings.forEach(verdict::add);
        if (hosts + switches == 0 && findings.isEmpty()) {
            verdict.notApplicable("too few hosts or switches are alike");
        } else if (hosts + switches > 0) {
            verdict.checked(Stream.of(
                            hosts > 0 ? "the adapters of " + count(hosts, "host") : "",
                            switches > 0 ? "the uplinks of " + count(switches, "switch") : "")
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" and ")));
        }
    }
}
