package io.ibmad.report;

import io.ibmad.report.Drawing.Point;

/** The course of a cable: it leaves and arrives upright, or arches over two ends that are level. */
record Curve(Point from, Point leaving, Point arriving, Point to) {
    private static final int ARCH = 26;

    static Curve between(Point from, Point to) {
        int rise = to.y() - from.y();
        return rise == 0
                ? new Curve(from, from.plus(-ARCH / 2, -ARCH), to.plus(ARCH / 2, -ARCH), to)
                : new Curve(from, from.plus(0, rise / 2), to.plus(0, -rise / 2), to);
    }

    /** The point at this fraction of the way. */
    Point at(double part) {
        double rest = 1 - part;
        double[] weights = {rest * rest * rest, 3 * rest * rest * part, 3 * rest * part * part, part * part * part};
        return new Point(
                (int) Math.round(weights[0] * from.x()
                        + weights[1] * leaving.x()
                        + weights[2] * arriving.x()
                        + weights[3] * to.x()),
                (int) Math.round(weights[0] * from.y()
                        + weights[1] * leaving.y()
                        + weights[2] * arriving.y()
                        + weights[3] * to.y()));
    }

    /** The SVG path. */
    String path() {
        return "M" + coordinates();
    }

    /** The SVG path around the band between this curve and one that runs back. */
    String band(Curve back) {
        return path() + "L" + back.coordinates() + "Z";
    }

    private String coordinates() {
        return from + "C" + leaving + " " + arriving + " " + to;
    }
}
