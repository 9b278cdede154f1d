package io.ibmad.internal.health.counters;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;

import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.evidence.ChosenHosts;
import io.ibmad.internal.routing.UsedLinks;
import io.ibmad.internal.wording.Words;
import io.ibmad.pma.Counter;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Link;
import io.ibmad.topology.Names;
import io.ibmad.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Chosen hosts are in the fabric. With samples, it also ranks the links that their traffic can take. */
public final class HostsCheck implements Check {
    private final ChosenHosts chosen;

    /** Checks these hosts. */
    public HostsCheck(ChosenHosts chosen) {
        this.chosen = chosen;
    }

    @Override
    public String name() {
        return "hosts";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        List<String> hosts = chosen.names();
        UsedLinks used = chosen.used();
        Names names = evidence.topology().names();
        List<String> absent =
                hosts.stream().filter(host -> !names.hasHost(host)).toList();
        verdict.checked(count(hosts.size() - absent.size(), "host") + " and "
                + count(used.links().size(), "link")
                + (used.isAdaptive() ? " of every shortest path, as routing may be adaptive" : ""));
        if (used.missed().stream().anyMatch(cause -> Outcome.Kind.of(cause) != Outcome.Kind.NOT_APPLICABLE)) {
            verdict.missed(
                    count(used.missed().size(), "forwarding table") + " not read, so every shortest path counts");
        } else if (!used.missed().isEmpty()) {
            verdict.checked("without forwarding tables, every shortest path counts");
        }
        if (!absent.isEmpty() && !evidence.isComplete()) {
            verdict.missed(HostList.format(absent) + " may be in the part that was not seen");
        } else if (!absent.isEmpty()) {
            verdict.add(new Finding(
                    Problem.HOST_DOWN,
                    Severity.WARNING,
                    (absent.size() == 1 ? "Host " : "Hosts ") + HostList.format(absent)
                            + (absent.size() == 1 ? " is" : " are") + " not in the fabric",
                    List.of(),
                    List.of("No adapter has such a name"),
                    "Check the spelling, and that the host is running and has named its adapters."));
        }
        if (evidence.sampleCount() > 1) {
            rank(evidence.growth(), verdict);
        }
    }

    /** What both ends of a cable counted in a second. */
    private record Trouble(Port at, double errors, double waits) {}

    private void rank(Map<Port, Growth> growth, Verdict verdict) {
        List<Trouble> ranking = chosen.used().links().stream()
                .map(link -> new Trouble(
                        link.first(),
                        rate(link, ErrorCounters.ALL, growth),
                        rate(link, List.of(Counter.XMIT_WAIT), growth)))
                .filter(link -> link.errors > 0 || link.waits > 0)
                .sorted(Comparator.comparingDouble(Trouble::errors)
                        .thenComparingDouble(Trouble::waits)
                        .reversed())
                .toList();
        if (!ranking.isEmpty()) {
            verdict.add(new Finding(
                    Problem.LINK_RANKING,
                    Severity.NOTE,
                    count(ranking.size(), "link") + " of these hosts counted errors or waits, worst first",
                    ranking.stream().map(Trouble::at).toList(),
                    ranking.stream()
                            .map(link -> String.format(
                                    Locale.ROOT,
                                    "%s: %,.1f errors/s, PortXmitWait +%s/s",
                                    Words.place(link.at),
                                    link.errors,
                                    number(Math.round(link.waits))))
                            .toList(),
                    "If a job on these hosts is slow, start at the top."));
        }
    }

    private static double rate(Link link, List<Counter> counters, Map<Port, Growth> growth) {
        return Stream.of(link.first(), link.second())
                .flatMap(end -> Stream.ofNullable(growth.get(end)))
                .flatMapToDouble(seen -> counters.stream().mapToDouble(seen::perSecond))
                .sum();
    }
}
