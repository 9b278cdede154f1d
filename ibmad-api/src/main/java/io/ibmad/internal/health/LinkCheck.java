package io.ibmad.internal.health;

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
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every link is Active, and as wide and fast as its ends allow. */
public final class LinkCheck implements Check {
    @Override
    public String name() {
        return "links";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        List<Link> all = evidence.topology().links();
        List<Link> links = all.stream().filter(LinkCheck::isKnown).toList();
        verdict.checked(count(links.size(), "link"));
        if (links.size() < all.size()) {
            verdict.missed(count(all.size() - links.size(), "link") + " not read");
        }
        Port local = evidence.topology().origin().orElseThrow();
        if (!local.isUp() && !local.node().isSwitch()) {
            verdict.add(new Finding(
                    Problem.INACTIVE_LINK,
                    Severity.ERROR,
                    "The local port has no link",
                    List.of(local),
                    local.linkStatus().map(LinkStatus::toString).stream().toList(),
                    "Check its cable and the port at the far end, or choose another local port."));
        }
        reportInactive(evidence, links.stream().filter(LinkCheck::isInactive).toList(), verdict);
        links.stream().filter(LinkCheck::isDegraded).forEach(link -> verdict.add(degraded(link)));
    }

    /** Whether a link is below what both ends have enabled, or at 1x while both support 4x. */
    static boolean isDegraded(Link link) {
        // The link to a SHARP aggregation node lies within a chip.
        if (!isKnown(link) || link.second().node().isAggregationNode()) {
            return false;
        }
        LinkWidth width = link.width().orElse(LinkWidth.NONE);
        LinkSpeed speed = link.speed().orElse(LinkSpeed.NONE);
        return (width.isKnown() && width.compareTo(bestWidth(link)) < 0)
                || (speed.isKnown() && speed.compareTo(bestSpeed(link)) < 0);
    }

    private static LinkWidth bestWidth(Link link) {
        LinkWidth enabled = common(link, LinkStatus::enabled).widest();
        boolean needless1x =
                enabled.equals(LinkWidth.X1) && supported(link).widths().contains(LinkWidth.X4);
        return needless1x ? LinkWidth.X4 : enabled;
    }

    private static LinkSpeed bestSpeed(Link link) {
        return common(link, LinkStatus::enabled).fastest();
    }

    private static LinkModes supported(Link link) {
        return status(link.first()).supported().commonWith(status(link.second()).supported());
    }

    /** Some devices enable more than they support. */
    private static LinkModes common(Link link, Function<LinkStatus, LinkModes> modes) {
        return supported(link)
                .commonWith(modes.apply(status(link.first())))
                .commonWith(modes.apply(status(link.second())));
    }

    private static Finding degraded(Link link) {
        LinkStatus status = status(link.first());
        LinkWidth width = link.width().orElse(status.width());
        LinkSpeed speed = link.speed().orElse(status.speed());
        boolean limited = !common(link, LinkStatus::enabled).widest().equals(bestWidth(link));
        String best = Collections.max(List.of(width, bestWidth(link))) + " "
                + Collections.max(List.of(speed, bestSpeed(link)));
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

    /** Without a master all inactive links have one cause, and so have those of a switch with no other. */
    private static void reportInactive(Evidence evidence, List<Link> inactive, Verdict verdict) {
        if (inactive.isEmpty()) {
            return;
        }
        boolean managed = !ManagerCheck.masters(evidence).isEmpty();
        Set<Node> deadSwitches = evidence.topology().switches().stream()
                .filter(node -> node.ports().stream().noneMatch(Ports::isActive))
                .collect(toSet());
        Map<Object, List<Link>> byCause = new LinkedHashMap<>();
        for (Link link : inactive) {
            boolean atDeadSwitch = deadSwitches.contains(link.first().node())
                    || deadSwitches.contains(link.second().node());
            byCause.computeIfAbsent(!managed || atDeadSwitch ? evidence : link, _ -> new ArrayList<>())
                    .add(link);
        }
        for (List<Link> links : byCause.values()) {
            Link link = links.getFirst();
            verdict.add(new Finding(
                    Problem.INACTIVE_LINK,
                    Severity.ERROR,
                    (links.size() == 1 ? "Link is" : number(links.size()) + " links are") + " up but not Active",
                    links.stream().map(Link::first).toList(),
                    Stream.of(link.first(), link.second())
                            .map(port -> place(port) + " is in " + status(port).state())
                            .toList(),
                    "Look in the subnet manager's log for why it leaves the link unconfigured."));
        }
    }

    private static boolean isInactive(Link link) {
        return !Ports.isActive(link.first()) || !Ports.isActive(link.second());
    }

    private static boolean isKnown(Link link) {
        return link.first().linkStatus().isPresent()
                && link.second().linkStatus().isPresent();
    }

    private static LinkStatus status(Port port) {
        return port.linkStatus().orElseThrow();
    }
}
