package io.ibmad.health;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.Stage.Coverage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.evidence.Scope;
import io.ibmad.internal.health.evidence.Unread;
import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps what one check says, and what was missing from the evidence that it asked for. */
final class RecordedVerdict implements Verdict {
    final String name;
    final List<Finding> findings = new ArrayList<>();
    final Set<Unread> unread = new LinkedHashSet<>();

    private final Scope scope;
    private final List<String> summary = new ArrayList<>();
    private Coverage coverage = Coverage.COMPLETE;

    RecordedVerdict(String name, Scope scope) {
        this.scope = scope;
        this.name = name;
    }

    @Override
    public void add(Finding finding) {
        if (scope.concerns(finding)) {
            findings.add(finding);
        }
    }

    @Override
    public void checked(String what) {
        summary.add(what);
    }

    @Override
    public void notApplicable(String reason) {
        lower(Coverage.NOT_APPLICABLE, reason);
    }

    @Override
    public void missed(String what) {
        lower(Coverage.PARTIAL, what);
    }

    @Override
    public void notRun(String reason) {
        lower(Coverage.NOT_RUN, reason);
    }

    /** Records the failure that ended the check. */
    void failed(IbmadException cause) {
        if (Outcome.Kind.of(cause) == Outcome.Kind.NOT_APPLICABLE) {
            notApplicable(cause.problem());
        } else {
            coverage = Coverage.NOT_RUN;
            unread.add(Unread.after(cause));
        }
    }

    private void lower(Coverage to, String why) {
        summary.add(why);
        coverage = Collections.max(List.of(coverage, to));
    }

    /** Ends the verdict. */
    Stage toStage() {
        unread.forEach(part -> missed(part.toString()));
        return new Stage(
                name,
                coverage,
                Text.printable(String.join("; ", summary)),
                findings.stream().map(Finding::severity).max(Comparator.naturalOrder()));
    }
}
