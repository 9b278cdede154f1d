package io.ibmad.health;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Verdict;
import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Keeps what a check says, for the report. */
final class RecordedVerdict implements Verdict {
    private final List<Finding> findings = new ArrayList<>();
    private final StringJoiner summary = new StringJoiner("; ");
    private Stage.Coverage coverage = Stage.Coverage.COMPLETE;

    @Override
    public void add(Finding finding) {
        findings.add(finding);
    }

    @Override
    public void checked(String what) {
        summary.add(Text.printable(what));
    }

    @Override
    public void missed(String what) {
        checked(what);
        if (coverage == Stage.Coverage.COMPLETE) {
            coverage = Stage.Coverage.PARTIAL;
        }
    }

    @Override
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
