package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Topology;
import java.util.List;

/** Hosts and switches are cabled as most of their kind are. Where there is no clear majority, it says nothing. */
public final class PatternCheck implements Check {
    /** The check's name. */
    public static final String NAME = "pattern";

    private final boolean hasPlan;

    /** A plan or a saved topology knows better than any majority, so with one the check stands back. */
    public PatternCheck(boolean hasPlan) {
        this.hasPlan = hasPlan;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        if (hasPlan) {
            verdict.notApplicable("the cabling is compared with what is expected");
            return;
        }
        Topology topology = evidence.topology();
        List<HostKind> kinds = HostKind.all(topology);
        kinds.forEach(kind -> new HostOddities(topology, kind).report(verdict));
        int hosts = kinds.stream().mapToInt(kind -> kind.hosts().size()).sum();
        int switches = new Uplinks(topology).report(verdict);
        if (hosts + switches == 0) {
            verdict.notApplicable("too few hosts or switches are alike");
        } else {
            verdict.checked(count(hosts, "host") + " and " + count(switches, "switch") + " against their like");
        }
    }
}
