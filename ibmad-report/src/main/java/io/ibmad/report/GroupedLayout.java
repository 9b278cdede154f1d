package io.ibmad.report;

import static java.util.Objects.requireNonNull;

import io.ibmad.internal.wording.Words;
import io.ibmad.report.Drawing.Point;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A large fabric: a panel for each group of like switches, with a cell for each, and bands for the cables between. */
final class GroupedLayout implements Layout {
    private static final int NARROWEST_SLOT = 130;
    private static final int PADDING = 8;
    private static final int LINE = 16;
    private static final int WIDEST_GAP = 44;
    private static final int NARROWEST_GAP = 24;
    private static final int HEIGHT_OF_ALL_CELLS = 210;
    private static final int LARGEST_CELL = 22;
    private static final int SMALLEST_CELL = 6;
    private static final int LONGEST_NAME_IN_A_CELL = 26;

    private final Drawing drawing;
    private final Map<Node, Rect> cells = new HashMap<>();

    /** A group of switches, and where it is. */
    record Panel(List<Node> switches, Rect at) {}

    /** The distance from one cell to the next. Cells that are wider than high bear names. */
    private record Pitch(int across, int down) {}

    GroupedLayout(Topology topology, List<Mark> marks, Drawing drawing) {
        this.drawing = drawing;
        List<List<List<Node>>> tiers = SwitchGroups.of(topology);
        int gap = tiers.size() <= 3 ? WIDEST_GAP : NARROWEST_GAP;
        List<Panel> above = List.of();
        for (int tier = tiers.size(); tier >= 1; tier--) {
            int top = above.isEmpty() ? PADDING : drawing.height + gap;
            List<Panel> panels = drawTier(tiers.get(tier - 1), top, HEIGHT_OF_ALL_CELLS / tiers.size());
            Layout.nameTier(tier, panels.getFirst().at.centre().y(), drawing);
            Bands.draw(above, panels, drawing);
            above = panels;
        }
        Callouts.draw(marks, this, drawing);
    }

    @Override
    public Rect box(Node node) {
        return requireNonNull(cells.get(node));
    }

    @Override
    public Point plug(Port port) {
        Rect cell = box(port.node());
        // A name stays readable if the cable ends beside it.
        return cell.width() > cell.height() ? cell.centre().plus(5 - cell.width() / 2, 0) : cell.centre();
    }

    private List<Panel> drawTier(List<List<Node>> groups, int top, int cellsHeight) {
        int switches = groups.stream().mapToInt(List::size).sum();
        int spare = ROOM - groups.size() * NARROWEST_SLOT;
        List<Rect> slots = new ArrayList<>();
        int left = GUTTER;
        for (List<Node> group : groups) {
            int width = NARROWEST_SLOT + (int) ((long) spare * group.size() / switches);
            slots.add(new Rect(left + PADDING / 2, top, width - PADDING, 0));
            left += width;
        }
        Pitch pitch = largestPitch(groups, slots, cellsHeight);
        int height = height(groups, slots, pitch);
        List<Panel> panels = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            panels.add(drawPanel(groups.get(i), slots.get(i), pitch, height));
        }
        return panels;
    }

    private static Pitch largestPitch(List<List<Node>> groups, List<Rect> slots, int cellsHeight) {
        int longest = groups.stream()
                .flatMap(List::stream)
                .mapToInt(node -> Layout.shortName(node).length())
                .max()
                .orElseThrow();
        Pitch named = new Pitch(longest * Drawing.LETTER + 3 * PADDING, LARGEST_CELL);
        if (longest <= LONGEST_NAME_IN_A_CELL
                && slots.stream().allMatch(slot -> slot.width() - 2 * PADDING >= named.across)
                && height(groups, slots, named) <= cellsHeight) {
            return named;
        }
        int size = LARGEST_CELL;
        while (size > SMALLEST_CELL && height(groups, slots, new Pitch(size, size)) > cellsHeight) {
            size--;
        }
        return new Pitch(size, size);
    }

    private static int height(List<List<Node>> groups, List<Rect> slots, Pitch pitch) {
        int rows = 0;
        for (int i = 0; i < groups.size(); i++) {
            rows = Math.max(rows, rows(groups.get(i), slots.get(i), pitch));
        }
        return rows * pitch.down;
    }

    private static int rows(List<Node> group, Rect slot, Pitch pitch) {
        return Math.ceilDiv(group.size(), (slot.width() - 2 * PADDING) / pitch.across);
    }

    private Panel drawPanel(List<Node> group, Rect slot, Pitch pitch, int cellsHeight) {
        Rect panel = new Rect(slot.x(), slot.y(), slot.width(), cellsHeight + 2 * LINE + 2 * PADDING);
        drawing.box("panel", panel, Words.count(group.size(), "switch"));
        drawCaptions(group, panel);
        int rows = rows(group, slot, pitch);
        int columns = Math.ceilDiv(group.size(), rows);
        Point corner = panel.centre().plus(1 - columns * pitch.across / 2, 1 - rows * pitch.down / 2);
        for (int i = 0; i < group.size(); i++) {
            Point at = corner.plus(i % columns * pitch.across, i / columns * pitch.down);
            drawCell(group.get(i), new Rect(at.x(), at.y(), pitch.across - 2, pitch.down - 2));
        }
        return new Panel(group, panel);
    }

    /** Above the cells are the names, if all have one, and below them the counts that fit. */
    private void drawCaptions(List<Node> group, Rect panel) {
        long adapters = group.stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer().filter(Port::isHost).isPresent())
                .count();
        int width = panel.width() - PADDING;
        List<String> captions = new ArrayList<>();
        names(group, width).ifPresent(captions::add);
        captions.add(Words.count(group.size(), "switch"));
        if (adapters > 0) {
            captions.add(Words.count(adapters, "adapter"));
        }
        String counts = String.join(", ", captions.subList(1, captions.size()));
        drawing.name("strong", panel.top().plus(0, PADDING + LINE / 4), captions.getFirst(), width);
        drawing.words(
                "dim",
                panel.bottom().plus(0, -PADDING - LINE / 4),
                counts.length() * Drawing.LETTER <= width ? counts : captions.getLast(),
                width);
    }

    private void drawCell(Node node, Rect cell) {
        cells.put(node, cell);
        drawing.box("cell", cell, Layout.title(node));
        if (cell.width() > cell.height()) {
            drawing.name("", cell.centre(), Layout.shortName(node), cell.width());
        }
    }

    /** The names as a host list if that fits, and else the first of them. */
    private static Optional<String> names(List<Node> group, int width) {
        List<String> names = group.stream()
                .flatMap(node -> node.switchName().stream())
                .distinct()
                .sorted(HostList.ORDER)
                .toList();
        if (group.stream().anyMatch(node -> node.switchName().isEmpty())) {
            return Optional.empty();
        }
        if (names.size() == 1) {
            return Optional.of(names.getFirst());
        }
        String list = HostList.format(names);
        return Optional.of(list.length() * Drawing.LETTER <= width ? list : names.getFirst() + " etc.");
    }
}
