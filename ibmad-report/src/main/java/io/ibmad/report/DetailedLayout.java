package io.ibmad.report;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.ibmad.internal.wording.Words;
import io.ibmad.report.Drawing.Line;
import io.ibmad.report.Drawing.Point;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A small fabric: every switch by name, every cable between switches, and the hosts in a column under their switch. */
final class DetailedLayout implements Layout {
    private static final int MOST_SWITCHES_IN_A_TIER = 9;
    private static final int MOST_HOSTS_NAMED = 8;
    private static final int WIDEST_SWITCH = 190;
    private static final int SWITCH_HEIGHT = 32;
    private static final int HOST_HEIGHT = 24;
    private static final int TIER_GAP = 96;

    private final Drawing drawing;
    private final Map<Port, Mark> hostMarks = new HashMap<>();
    private final Map<Node, Rect> boxes = new HashMap<>();
    private final Map<Port, Point> plugs = new HashMap<>();

    static boolean fits(Topology topology) {
        return topology.tiers().all().stream().allMatch(tier -> tier.size() <= MOST_SWITCHES_IN_A_TIER);
    }

    DetailedLayout(Topology topology, List<Mark> marks, Drawing drawing) {
        this.drawing = drawing;
        marks.forEach(mark -> mark.hostPorts().forEach(port -> hostMarks.putIfAbsent(port, mark)));
        List<List<Node>> tiers = topology.tiers().all();
        for (int tier = tiers.size(); tier >= 1; tier--) {
            int top = tier == tiers.size() ? 28 : drawing.height + TIER_GAP;
            Layout.nameTier(tier, top + SWITCH_HEIGHT / 2, drawing);
            drawTier(tiers.get(tier - 1), top);
        }
        topology.switches().forEach(this::spreadPlugs);
        for (Link link : topology.links()) {
            if (link.second().node().isSwitch()) {
                drawing.cables.add(new Line(
                        "cable",
                        Curve.between(plug(link.first()), plug(link.second())).path(),
                        link.toString()));
            }
        }
    }

    @Override
    public Rect box(Node node) {
        return requireNonNull(boxes.get(node));
    }

    @Override
    public Point plug(Port port) {
        Rect box = box(port.node());
        return plugs.getOrDefault(port, box.centre().plus(box.width() / 2, 0));
    }

    private void drawTier(List<Node> tier, int top) {
        int slot = ROOM / tier.size();
        for (int i = 0; i < tier.size(); i++) {
            Node node = tier.get(i);
            Rect box = Rect.below(
                    new Point(GUTTER + i * slot + slot / 2, top), Math.min(WIDEST_SWITCH, slot - 12), SWITCH_HEIGHT);
            boxes.put(node, box);
            drawing.box("switch", box, Layout.title(node));
            drawing.name("on-dark strong", box.centre(), Layout.shortName(node), box.width() - 8);
            drawHosts(node, box);
        }
    }

    /** Where there are too many to name, those at fault are named and the others counted. */
    private void drawHosts(Node node, Rect under) {
        List<Port> ports = node.ports().stream()
                .filter(port -> hostMarks.containsKey(port)
                        || port.peer().filter(Port::isHost).isPresent())
                .toList();
        List<Port> named = ports.stream()
                .filter(port -> ports.size() <= MOST_HOSTS_NAMED || hostMarks.containsKey(port))
                .limit(MOST_HOSTS_NAMED)
                .toList();
        Rect cell = Rect.below(under.bottom().plus(0, 6), under.width() - 12, HOST_HEIGHT - 3);
        for (Port port : named) {
            drawHost(port, cell);
            cell = Rect.below(cell.top().plus(0, HOST_HEIGHT), cell.width(), cell.height());
        }
        if (named.size() < ports.size()) {
            String rest = Words.count(ports.size() - named.size(), named.isEmpty() ? "adapter" : "other");
            drawing.box("host", cell, rest);
            drawing.words("", cell.centre(), rest, cell.width());
        }
    }

    private void drawHost(Port port, Rect cell) {
        String name = port.peer().map(peer -> peer.node().shortName()).orElse("port " + port.number());
        String place = port + port.peer().map(peer -> " - " + peer).orElse("");
        Mark mark = hostMarks.get(port);
        if (mark == null) {
            drawing.box("host", cell, place);
        } else {
            drawing.box(
                    "callout " + mark.level() + (port.link().isEmpty() ? " absent" : ""),
                    cell,
                    mark.summary() + ": " + place);
            drawing.badge(mark, List.of(cell.centre().plus(cell.width() / 2, 0)));
        }
        drawing.name(mark == null ? "" : "strong", cell.centre(), name, cell.width() - 24);
    }

    /** Orders the cables along each edge of a switch as their far ends are ordered, so that they do not cross there. */
    private void spreadPlugs(Node node) {
        Rect box = box(node);
        for (boolean downward : List.of(true, false)) {
            List<Port> ports = node.ports().stream()
                    .filter(port ->
                            port.peer().filter(peer -> peer.node().isSwitch()).isPresent())
                    .filter(port -> (farBox(port).y() > box.y()) == downward)
                    .sorted(comparingInt(port -> farBox(port).x()))
                    .toList();
            for (int i = 0; i < ports.size(); i++) {
                int x = box.x() + box.width() * (i + 1) / (ports.size() + 1);
                plugs.put(ports.get(i), new Point(x, downward ? box.bottom().y() : box.y()));
            }
        }
    }

    private Rect farBox(Port port) {
        return box(port.peer().orElseThrow().node());
    }
}
