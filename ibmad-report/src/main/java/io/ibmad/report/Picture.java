package io.ibmad.report;

import io.ibmad.health.HealthReport;
import io.ibmad.report.Drawing.Line;
import io.ibmad.report.Drawing.Point;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws a fabric in the layout that suits its size, and marks the findings at its switches and their cables. */
final class Picture {
    /** More would bury the fabric, and the worst come first. A switch at fault gets its colour all the same. */
    private static final int MOST_MARKS = 20;

    private static final int MOST_CABLES_OF_A_MARK = 16;

    private final Drawing drawing;
    private final Layout layout;

    private Picture(Drawing drawing, Layout layout) {
        this.drawing = drawing;
        this.layout = layout;
    }

    static Drawing of(HealthReport report) {
        Topology topology = report.topology();
        List<Mark> all = Mark.all(report);
        List<Mark> marks = all.subList(0, Math.min(all.size(), MOST_MARKS));
        Drawing drawing = new Drawing();
        Layout layout = DetailedLayout.fits(topology)
                ? new DetailedLayout(topology, marks, drawing)
                : new GroupedLayout(topology, marks, drawing);
        Picture picture = new Picture(drawing, layout);
        all.reversed().forEach(picture::colourSwitches);
        marks.forEach(picture::draw);
        drawing.leftOut = all.stream().filter(mark -> !drawing.hasBadge(mark)).count();
        return drawing;
    }

    private void colourSwitches(Mark mark) {
        for (Port port : mark.switches()) {
            drawing.box(
                    "at-fault " + mark.level(),
                    layout.box(port.node()),
                    mark.summary() + ": " + Layout.title(port.node()));
        }
    }

    private void draw(Mark mark) {
        mark.switches().forEach(port -> badgeBeside(mark, layout.box(port.node())));
        mark.cables().stream()
                .limit(MOST_CABLES_OF_A_MARK)
                .forEach(port -> drawCable(mark, port, port.peer().orElseThrow(), ""));
        List<Port> loose = mark.looseEnds();
        if (loose.size() == 2
                && layout.box(loose.getFirst().node()).y()
                        != layout.box(loose.getLast().node()).y()) {
            drawCable(mark, loose.getFirst(), loose.getLast(), " absent");
        } else {
            for (Port port : loose) {
                drawing.faults.add(new Line(
                        "loose " + mark.level(), "M" + layout.plug(port) + "h0", mark.summary() + ": " + port));
                badgeBeside(mark, layout.box(port.node()));
            }
        }
    }

    private void drawCable(Mark mark, Port first, Port second, String style) {
        Curve curve = Curve.between(layout.plug(first), layout.plug(second));
        drawing.faults.add(
                new Line(mark.level() + style, curve.path(), mark.summary() + ": " + first + " - " + second));
        badgeOnce(
                mark,
                DoubleStream.of(.5, .42, .58, .34, .66, .26, .74)
                        .mapToObj(curve::at)
                        .toList());
    }

    private void badgeBeside(Mark mark, Rect box) {
        Point corner = box.top().plus(box.width() / 2 + 5, -6);
        badgeOnce(
                mark,
                List.of(
                        corner,
                        corner.plus(-box.width() - 10, 0),
                        corner.plus(0, box.height() + 12),
                        corner.plus(-box.width() - 10, box.height() + 12)));
    }

    private void badgeOnce(Mark mark, List<Point> choices) {
        if (!drawing.hasBadge(mark)) {
            drawing.badge(mark, choices);
        }
    }
}
