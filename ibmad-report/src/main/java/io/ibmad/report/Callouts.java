package io.ibmad.report;

import static java.util.Comparator.comparingDouble;

import io.ibmad.report.Drawing.Line;
import io.ibmad.report.Drawing.Point;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.List;

/** Names the hosts at fault below a fabric that is too large to show its hosts, each with its cables to the leaves. */
final class Callouts {
    private static final int IN_A_ROW = 6;
    private static final int MOST = 2 * IN_A_ROW - 1;
    private static final int MOST_CABLES = 16;
    private static final int SLOT = Layout.ROOM / IN_A_ROW;
    private static final int WIDTH = SLOT - 14;
    private static final int TEXT_WIDTH = WIDTH - 12;
    private static final int BOLD_TEXT_WIDTH = TEXT_WIDTH * 6 / 7;
    private static final int HEIGHT = 38;
    private static final int GAP = 34;

    private Callouts() {}

    /** If one row is not enough, every second callout goes into a lower one, and its cables pass between the others. */
    static void draw(List<Mark> marks, Layout layout, Drawing drawing) {
        List<Mark> shown = marks.stream()
                .filter(mark -> !mark.hostPorts().isEmpty())
                .limit(MOST)
                .sorted(comparingDouble(mark -> middle(mark, layout)))
                .toList();
        boolean twoRows = shown.size() > IN_A_ROW;
        int step = twoRows ? SLOT / 2 : SLOT;
        int top = drawing.height + GAP;
        int leftmost = Layout.GUTTER + SLOT / 2;
        for (int i = 0; i < shown.size(); i++) {
            int rightmost = Layout.GUTTER + IN_A_ROW * SLOT - SLOT / 2 - (shown.size() - 1 - i) * step;
            Point entry = new Point(Math.clamp(Math.round(middle(shown.get(i), layout)), leftmost, rightmost), top);
            int drop = twoRows && i % 2 == 1 ? HEIGHT + 14 : 0;
            drawCables(shown.get(i), entry, drop, layout, drawing);
            drawBox(shown.get(i), Rect.below(entry.plus(0, drop), WIDTH, HEIGHT), drawing);
            leftmost = entry.x() + step;
        }
    }

    private static double middle(Mark mark, Layout layout) {
        return mark.hostPorts().stream()
                .mapToInt(port -> layout.plug(port).x())
                .average()
                .orElseThrow();
    }

    private static void drawCables(Mark mark, Point entry, int drop, Layout layout, Drawing drawing) {
        mark.hostPorts().stream()
                .limit(MOST_CABLES)
                .forEach(port -> drawing.faults.add(new Line(
                        mark.level() + (port.link().isEmpty() ? " absent" : ""),
                        Curve.between(layout.plug(port), entry).path() + "v" + drop,
                        mark.summary() + ": " + port)));
    }

    private static void drawBox(Mark mark, Rect box, Drawing drawing) {
        List<Node> adapters = mark.hostPorts().stream()
                .flatMap(port -> port.peer().stream())
                .map(Port::node)
                .toList();
        String hosts = adapters.size() == 1
                ? adapters.getFirst().shortName()
                : HostList.format(adapters.stream()
                        .map(node -> node.hostName().orElse(node.shortName()))
                        .distinct()
                        .toList());
        Point upper = box.centre().plus(0, -8);
        Point lower = box.centre().plus(0, 8);
        // A host that is gone is named only by the summary, which then gets both lines.
        int split = mark.summary().indexOf(' ', mark.summary().length() * 2 / 5);
        drawing.box("callout " + mark.level() + (adapters.isEmpty() ? " absent" : ""), box, mark.summary());
        if (adapters.isEmpty() && split > 0) {
            drawing.words("strong", upper, mark.summary().substring(0, split), BOLD_TEXT_WIDTH);
            drawing.words("", lower, mark.summary().substring(split + 1), TEXT_WIDTH);
        } else {
            drawing.name("strong", upper, hosts, TEXT_WIDTH);
            drawing.words("", lower, mark.summary(), TEXT_WIDTH);
        }
        drawing.badge(mark, List.of(new Point(box.x() + 10, box.y() - 3)));
    }
}
