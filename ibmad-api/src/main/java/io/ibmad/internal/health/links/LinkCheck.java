package io.ibmad.internal.health.links;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;
import static java.util.stream.Collectors.toSet;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every link is Active, and as wide and fast as its ends allow. */
public final class LinkCheck implements Check {
    @Override
    public String name() {
        return "links";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Topology topology = evidence.topology();
        List<Link> covered = topology.links().stream()
                .filter(link -> evidence.covers(link.first()))
                .toList();
        List<Link> links =
                covered.stream().filter(link -> link.enabled().isPresent()).toList();
        if (links.isEmpty() && evidence.source().kind() != Source.Kind.PORT) {
            SavedLinks.check(topology, verdict);
            return;
        }
        if (links.isEmpty()) {
            verdict.notRun("the state of no link is known");
            return;
        }
        verdict.checked(count(links.size(), "link"));
        long unknown =
                covered.size() - links.stream().filter(LinkCheck::isFullyKnown).count();
        if (unknown > 0) {
            verdict.missed(count(unknown, "link") + " with an unknown state, width or speed");
        }
        reportInactive(topology, links.stream().filter(LinkCheck::isInactive).toList(), verdict);
        links.stream().filter(Link::isDegraded).forEach(link -> verdict.add(degraded(link)));
    }

    private static boolean isFullyKnown(Link link) {
        return link.enabled().isPresent()
                && link.width().isPresent()
                && link.speed().isPresent();
    }

    private static Finding degraded(Link link) {
        LinkWidth width = link.width().orElse(LinkWidth.NONE);
        LinkSpeed speed = link.speed().orElse(LinkSpeed.NONE);
        boolean limited =
                link.couldBeWider() && !link.enabled().map(LinkModes::widest).equals(link.bestWidth());
        String best = (link.couldBeWider() ? link.bestWidth().orElseThrow() : width) + " "
                + (link.couldBeFaster() ? link.bestSpeed().orElseThrow() : speed);
        return new Finding(
                Problem.DEGRADED_LINK,
                Severity.WARNING,
                "Link runs at " + width + " " + speed + " instead of " + best,
                List.of(link.first()),
                List.of(
                        limited
                                ? "Both ends support 4x, but 1x is the widest that both have enabled"
                                : "Both ends have " + best + " enabled"),
                limited
                        ? "Enable 4x at both ends with ibportstate, and reset the link."
                        : "Reseat both ends, and replace the cable if it stays so or is not rated for " + best + ".");
    }

    /** The links of switches that have no Active link share a finding, since the subnet manager missed them as a whole. */
    private static void reportInactive(Topology topology, List<Link> inactive, Verdict verdict) {
        Set<Node> unconfigured = topology.switches().stream()
                .filter(node -> node.ports().stream().noneMatch(Ports::isActive))
                .collect(toSet());
        Map<Boolean, List<Link>> atSuchASwitch = inactive.stream()
                .collect(Collectors.partitioningBy(
                        link -> unconfigured.contains(link.first().node())
                                || unconfigured.contains(link.second().node())));
        List<List<Link>> groups = new ArrayList<>();
        atSuchASwitch.forEach((shared, links) -> groups.addAll(
                shared && !links.isEmpty()
                        ? List.of(links)
                        : links.stream().map(List::of).toList()));
        for (List<Link> links : groups) {
            Link link = links.getFirst();
            verdict.add(new Finding(
                    Problem.INACTIVE_LINK,
                    Severity.ERROR,
                    (links.size() == 1 ? "Link is" : number(links.size()) + " links are") + " up but not Active",
                    links.stream().map(Link::first).toList(),
                    Stream.of(link.first(), link.second())
                            .map(port -> place(port) + " is in "
                                    + port.linkStatus().orElseThrow().state())
                            .toList(),
                    "Look in the subnet manager's log for why it leaves the link unconfigured."));
        }
    }

    private static boolean isInactive(Link link) {
        return !Ports.isActive(link.first()) || !Ports.isActive(link.second());
    }
}
