package io.ibmad.health;

import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Takes what one {@link Check} has to say. It is for that check's thread alone. */
public final class Verdict {
    private final List<Finding> findings = new ArrayList<>();
    private final StringJoiner summary = new StringJoiner("; ");
    private Stage.Coverage coverage = Stage.Coverage.COMPLETE;

    Verdict() {}

    /** Reports a finding. Among findings of one severity, the order is kept. */
    public void add(Finding finding) {
        findings.add(finding);
    }

    /** Says in a few words what was looked at, such as {@code 27 links}. */
    public void checked(String what) {
        summary.add(Text.printable(what));
    }

    /** Says that a part could not be looked at, such as {@code 3 ports not read}. */
    public void missed(String what) {
        checked(what);
        if (coverage == Stage.Coverage.COMPLETE) {
            coverage = Stage.Coverage.PARTIAL;
        }
    }

    /** Says why the check could not run. */
    public void notRun(String reason) {
        checked(reason);
        coverage = Stage.Coverage.NOT_RUN;
    }

    List<Finding> findings() {
        return findings;
    }

    Stage toStage(String name) {
        return new Stage(
                name,
                coverage,
                summary.toString(),
                findings.stream().map(Finding::severity).max(Comparator.naturalOrder()));
    }
}
