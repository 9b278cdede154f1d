package io.ibmad.health.check;

import io.ibmad.internal.wording.Words;
import io.ibmad.text.Text;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that is wrong, or worth knowing. Its texts are single lines, safe to print.
 *
 * @param summary what it is, in a few words
 * @param ports where it is: one end of each cable, or port 0 for a whole switch; empty for the fabric as a whole
 * @param evidence what was seen
 * @param nextStep what to do about it
 * @param symptoms the findings that this one explains, each with its own problem, ports and evidence
 */
public record Finding(
        Problem problem,
        Severity severity,
        String summary,
        List<Port> ports,
        List<String> evidence,
        String nextStep,
        List<Finding> symptoms) {
    /** Copies the lists, and makes the texts printable. */
    public Finding {
        summary = Text.printable(summary);
        ports = List.copyOf(ports);
        evidence = evidence.stream().map(Text::printable).toList();
        nextStep = Text.printable(nextStep);
        symptoms = List.copyOf(symptoms);
    }

    /** A finding as a check reports it, with no symptoms yet. */
    public Finding(
            Problem problem,
            Severity severity,
            String summary,
            List<Port> ports,
            List<String> evidence,
            String nextStep) {
        this(problem, severity, summary, ports, evidence, nextStep, List.of());
    }

    /** This finding with more evidence and symptoms. It is as severe as the worst of them. */
    public Finding with(List<String> moreEvidence, List<Finding> moreSymptoms) {
        return new Finding(
                problem,
                moreSymptoms.stream().map(Finding::severity).reduce(severity, (a, b) -> Collections.max(List.of(a, b))),
                summary,
                ports,
                Stream.concat(evidence.stream(), moreEvidence.stream()).toList(),
                nextStep,
                Stream.concat(symptoms.stream(), moreSymptoms.stream()).toList());
    }

    /** Whether this finding or one of its symptoms is of that kind. */
    public boolean shows(Problem kind) {
        return problem.equals(kind) || symptoms.stream().anyMatch(symptom -> symptom.shows(kind));
    }

    /** The cable with both its ends, if the finding is at just one. */
    public Optional<Link> cable() {
        return ports.size() == 1 ? ports.getFirst().link() : Optional.empty();
    }

    /** Each of {@link #ports} by name and number, with the other end of its cable. */
    public List<String> places() {
        return ports.stream().map(Words::cable).toList();
    }

    /** Prints the severity, the summary and the first place. */
    @Override
    public String toString() {
        return severity + " " + summary + (ports.isEmpty() ? "" : ": " + Words.cable(ports.getFirst()));
    }
}
