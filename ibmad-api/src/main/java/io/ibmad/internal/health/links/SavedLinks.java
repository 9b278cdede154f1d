package io.ibmad.internal.health.links;

import static io.ibmad.internal.wording.Words.count;
import static java.util.Objects.requireNonNull;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Link;
import io.ibmad.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges the links of a topology file, which gives each link's width and speed but not what its ends support. So a link
 * is held against the other links between devices of the same two models.
 */
final class SavedLinks {
    /** A slower mode is taken for a choice, such as split cables, unless the faster one is this many times as common. */
    private static final int RARITY = 5;

    private record Mode(LinkWidth width, LinkSpeed speed) {
        static Optional<Mode> of(Link link) {
            return link.width().flatMap(width -> link.speed().map(speed -> new Mode(width, speed)));
        }

        boolean exceeds(Mode other) {
            return !equals(other) && width.compareTo(other.width) >= 0 && speed.compareTo(other.speed) >= 0;
        }

        @Override
        public String toString() {
            return width + " " + speed;
        }
    }

    private SavedLinks() {}

    static void check(Topology topology, Verdict verdict) {
        List<Link> known = topology.links().stream()
                .filter(link -> Mode.of(link).isPresent())
                .toList();
        if (known.isEmpty()) {
            verdict.notApplicable("the file gives no widths and speeds");
            return;
        }
        verdict.checked(count(known.size(), "link") + ", each against others between the same models");
        if (known.size() < topology.links().size()) {
            verdict.missed(count(topology.links().size() - known.size(), "link") + " with an unknown width or speed");
        }
        Map<Object, Map<Mode, Long>> modes = known.stream()
                .collect(Collectors.groupingBy(
                        SavedLinks::models,
                        Collectors.groupingBy(
                                link -> Mode.of(link).orElseThrow(), LinkedHashMap::new, Collectors.counting())));
        for (Link link : known) {
            Mode mode = Mode.of(link).orElseThrow();
            Map<Mode, Long> alike = requireNonNull(modes.get(models(link)));
            alike.entrySet().stream()
                    .filter(usual ->
                            usual.getKey().exceeds(mode) && usual.getValue() >= RARITY * alike.getOrDefault(mode, 0L))
                    .max(Map.Entry.comparingByValue())
                    .ifPresent(usual -> verdict.add(new Finding(
                            Problem.DEGRADED_LINK,
                            Severity.WARNING,
                            "Link runs at " + mode + " instead of " + usual.getKey(),
                            List.of(link.first()),
                            List.of(count(usual.getValue(), "link") + " between devices of the same models run at "
                                    + usual.getKey()),
                            "Unless it is meant to, reseat both ends, and replace the cable if it stays so.")));
        }
    }

    private static Object models(Link link) {
        return Stream.of(link.first().node(), link.second().node())
                .map(node -> List.of(node.type().code(), node.vendorId(), node.deviceId()))
                .collect(Collectors.toSet());
    }
}
