package io.ibmad.cli.health;

import static io.ibmad.cli.support.Json.object;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Severity;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a fabric out for the page: switches by tier, a cell for each host under its switch, and the findings on top. */
final class Picture {
    private static final int WIDTH = 1200;
    private static final int MARGIN = 16;
    private static final int NARROWEST_SLOT = 11;
    private static final int WIDEST_BOX = 150;
    private static final int LETTER = 7;
    private static final int LONGEST_LABEL = 24;
    private static final int TIER_GAP = 110;
    private static final int BADGE = 22;
    private static final int BADGES_PER_FINDING = 3;

    private final Topology topology;
    private final Map<Port, Mark> marks = new LinkedHashMap<>();
    private final Map<Node, Box> boxes = new HashMap<>();
    private final List<Object> switches = new ArrayList<>();
    private final List<Object> hosts = new ArrayList<>();
    private final List<Object> badCables = new ArrayList<>();
    private final List<Object> badges = new ArrayList<>();
    private final Map<Integer, Integer> badgeCounts = new HashMap<>();

    private record Mark(int number, String level, String title) {}

    private record Box(int centre, int top, int bottom) {}

    Picture(HealthReport report) {
        topology = report.topology();
        for (int i = 0; i < report.findings().size(); i++) {
            Finding finding = report.findings().get(i);
            List<String> places = finding.severity() == Severity.NOTE ? List.of() : finding.places();
            for (int at = 0; at < places.size(); at++) {
                Port port = finding.ports().get(at);
                marks.putIfAbsent(
                        port.link().map(Link::first).orElse(port),
                        new Mark(
                                i + 1, HealthText.word(finding.severity()), finding.summary() + ": " + places.get(at)));
            }
        }
    }

    /** The shapes for the template, or false if there is no switch to draw. */
    Object model() {
        List<List<Node>> tiers = topology.tiers().all();
        if (tiers.isEmpty()) {
            return false;
        }
        int fullest = tiers.stream().mapToInt(List::size).max().orElseThrow();
        int width = Math.max(WIDTH, fullest * NARROWEST_SLOT + 2 * MARGIN);
        int bottom = MARGIN - TIER_GAP;
        for (List<Node> tier : tiers.reversed()) {
            bottom = placeTier(tier, bottom + TIER_GAP, width - 2 * MARGIN);
        }
        Set<String> cables = new LinkedHashSet<>();
        for (Link link : topology.links()) {
            if (link.second().node().isSwitch()) {
                placeCable(link, cables);
            }
        }
        return object(
                "width", width,
                "height", bottom + 2 * MARGIN,
                "scrolls", width > WIDTH,
                "cables", cables,
                "opacity", Math.clamp(Math.round(600 / Math.sqrt(cables.size() + 1)), 10, 70) + "%",
                "badCables", badCables,
                "switches", switches,
                "hosts", hosts,
                "badges", badges);
    }

    /** Returns where the tier ends, hosts included. Names lie flat if they fit, and stand upright if not. */
    private int placeTier(List<Node> tier, int top, int width) {
        List<String> labels = labels(tier);
        int text = labels.stream().mapToInt(String::length).max().orElseThrow() * LETTER + 12;
        double slot = (double) width / tier.size();
        boolean flat = slot >= text + 6;
        int boxWidth = (int) (flat ? Math.min(Math.max(WIDEST_BOX, text), slot - 6) : Math.min(26, slot - 1));
        int boxHeight = flat ? 30 : text - 8;
        int bottom = top + boxHeight;
        for (int i = 0; i < tier.size(); i++) {
            Node node = tier.get(i);
            Box box = new Box(MARGIN + (int) ((i + 0.5) * slot), top, top + boxHeight);
            boxes.put(node, box);
            Mark mark = markOf(node);
            Map<String, @Nullable Object> shape =
                    shape(mark, node + ", LID " + node.port(0).lid());
            shape.put("at", rectangle(box.centre - boxWidth / 2, top, boxWidth, boxHeight));
            shape.putAll(object("flat", flat, "label", labels.get(i)));
            switches.add(shape);
            badge(mark, box.centre, top - 6);
            bottom = Math.max(bottom, placeHosts(node, box, (int) Math.min(Math.max(boxWidth, slot - 8), 200)));
        }
        return bottom;
    }

    private int placeHosts(Node node, Box box, int width) {
        List<Port> ports = node.ports().stream()
                .filter(port -> port.peer().map(Port::isHost).orElse(port.isUp()))
                .toList();
        boolean named = width >= WIDEST_BOX && ports.size() <= 8;
        int size = named ? 22 : Math.clamp(width / 4, 5, 14);
        int columns = named ? 1 : Math.clamp(ports.size(), 1, Math.max(1, width / size));
        int cellWidth = named ? WIDEST_BOX - 20 : size;
        int bottom = box.bottom;
        Map<Integer, Mark> marked = new TreeMap<>();
        for (int i = 0; i < ports.size(); i++) {
            Port port = ports.get(i);
            String name = port.peer().map(peer -> peer.node().name()).orElse("no answer");
            int x = box.centre - columns * cellWidth / 2 + i % columns * cellWidth;
            int y = box.bottom + 4 + i / columns * size;
            int gap = size > 8 ? 2 : 1;
            Mark mark = marks.get(port);
            Map<String, @Nullable Object> shape = shape(mark, name + " at " + node.name() + " port " + port.number());
            shape.put("at", rectangle(x, y, cellWidth - gap, size - gap));
            shape.putAll(object("named", named, "label", shorten(name, cellWidth / LETTER)));
            hosts.add(shape);
            bottom = y + size;
            if (named) {
                badge(mark, x + cellWidth + BADGE / 2, y + size / 2);
            } else if (mark != null) {
                marked.putIfAbsent(mark.number, mark);
            }
        }
        // Among small cells a badge would hide the neighbours, so it goes under its switch's block.
        for (Mark mark : marked.values()) {
            if (badge(mark, box.centre, bottom + BADGE / 2 + 2)) {
                bottom += BADGE;
            }
        }
        return bottom;
    }

    private void placeCable(Link link, Set<String> cables) {
        Box first = requireNonNull(boxes.get(link.first().node()));
        Box second = requireNonNull(boxes.get(link.second().node()));
        Box upper = first.top <= second.top ? first : second;
        Box lower = first.top <= second.top ? second : first;
        boolean level = upper.top == lower.top;
        // A cable within a tier arches over it.
        int from = level ? upper.top : upper.bottom;
        int bend = level ? upper.top - 2 * MARGIN : (from + lower.top) / 2;
        int middle = (upper.centre + lower.centre) / 2;
        String path = "M" + upper.centre + " " + from + (level ? "Q" + middle + " " + bend + " " : "L") + lower.centre
                + " " + lower.top;
        cables.add(path);
        Mark mark = marks.get(link.first());
        if (mark != null) {
            Map<String, @Nullable Object> shape = shape(mark, "");
            shape.put("path", path);
            badCables.add(shape);
            badge(mark, middle, level ? upper.top - MARGIN / 2 : bend);
        }
    }

    /** A finding at a switch itself, or at a port of it that has no link to draw. */
    private @Nullable Mark markOf(Node node) {
        return Stream.concat(Stream.of(node.port(0)), node.ports().stream().filter(port -> !port.isUp()))
                .flatMap(port -> Optional.ofNullable(marks.get(port)).stream())
                .min(Comparator.comparingInt(Mark::number))
                .orElse(null);
    }

    private static Map<String, @Nullable Object> shape(@Nullable Mark mark, String title) {
        return mark == null ? object("level", "", "title", title) : object("level", mark.level, "title", mark.title);
    }

    private static Object rectangle(int x, int y, int width, int height) {
        return Map.of(
                "x", x, "y", y, "width", width, "height", height, "centreX", x + width / 2, "centreY", y + height / 2);
    }

    /** Returns whether it was drawn: a finding at many places gets only a few. */
    private boolean badge(@Nullable Mark mark, int x, int y) {
        return mark != null
                && badgeCounts.merge(mark.number, 1, Integer::sum) <= BADGES_PER_FINDING
                && badges.add(object("number", mark.number, "level", mark.level, "title", mark.title, "x", x, "y", y));
    }

    /** Short names that tell the switches apart. Where many keep the maker's name, that is the end of the GUID. */
    private static List<String> labels(List<Node> tier) {
        Map<String, List<Node>> byName = tier.stream().collect(groupingBy(Node::name));
        return tier.stream()
                .map(node -> byName.getOrDefault(node.name(), List.of()).size() > 1
                        ? "…" + node.guid().toString().substring(12)
                        // Managed Mellanox switches call themselves "MF0;name:model/U1".
                        : shorten(node.name().replaceFirst("^MF0;(.*):[^/]*(/.*?)??(/U1)?$", "$1$2"), LONGEST_LABEL))
                .toList();
    }

    private static String shorten(String name, int most) {
        return name.length() <= most || most < 4
                ? name
                : name.substring(0, most / 2) + "…" + name.substring(name.length() - (most - 1) / 2);
    }
}
