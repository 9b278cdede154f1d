package io.ibmad.report;

import io.ibmad.internal.wording.Words;
import io.ibmad.report.Drawing.Line;
import io.ibmad.report.Drawing.Point;
import io.ibmad.report.GroupedLayout.Panel;
import io.ibmad.topology.Node;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Draws the cables between two tiers as one band for each pair of panels. A panel's edge is shared by their number. */
final class Bands {
    private static final int INSET = 10;
    private static final int MOST_LABELS = 8;

    private Bands() {}

    /** The part of a panel's edge that one band takes. */
    private record Edge(Point left, Point right) {
        static Edge of(Panel panel, int y, long[] cables, int band) {
            long all = Arrays.stream(cables).sum();
            long before = Arrays.stream(cables, 0, band).sum();
            int width = panel.at().width() - 2 * INSET;
            Point start = new Point(panel.at().x() + INSET, y);
            return new Edge(
                    start.plus((int) (width * before / all), 0),
                    start.plus((int) (width * (before + cables[band]) / all), 0));
        }

        Point middle() {
            return left.plus((right.x() - left.x()) / 2, 0);
        }
    }

    static void draw(List<Panel> upper, List<Panel> lower, Drawing drawing) {
        long[][] down = cables(upper, lower);
        long[][] up = cables(lower, upper);
        long bands = Arrays.stream(down)
                .flatMapToLong(Arrays::stream)
                .filter(cables -> cables > 0)
                .count();
        for (int i = 0; i < upper.size(); i++) {
            for (int j = 0; j < lower.size(); j++) {
                if (down[i][j] > 0) {
                    Edge top = Edge.of(upper.get(i), upper.get(i).at().bottom().y(), down[i], j);
                    Edge bottom = Edge.of(lower.get(j), lower.get(j).at().y(), up[j], i);
                    String count = Words.count(down[i][j], "cable");
                    String path = Curve.between(top.left, bottom.left).band(Curve.between(bottom.right, top.right));
                    drawing.cables.add(new Line("band", path, count));
                    if (bands <= MOST_LABELS && bands == Math.max(upper.size(), lower.size())) {
                        drawing.words(
                                "dim",
                                Curve.between(top.middle(), bottom.middle()).at(.5),
                                count,
                                Drawing.WIDTH);
                    }
                }
            }
        }
    }

    /** The number of cables from each of some panels to each of the others. */
    private static long[][] cables(List<Panel> from, List<Panel> to) {
        List<Set<Node>> targets =
                to.stream().map(panel -> Set.copyOf(panel.switches())).toList();
        return from.stream()
                .map(panel -> targets.stream()
                        .mapToLong(target -> panel.switches().stream()
                                .flatMap(SwitchGroups::neighbours)
                                .filter(target::contains)
                                .count())
                        .toArray())
                .toArray(long[][]::new);
    }
}
