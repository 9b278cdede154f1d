package io.ibmad.report;

import io.ibmad.report.Drawing.Point;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;

/** A fabric that has been drawn with its hosts and their findings, and tells where the other findings go. */
interface Layout {
    /** The width that is kept free on the left for the names of the tiers. */
    int GUTTER = 64;

    /** The width that the switches of a tier share. */
    int ROOM = Drawing.WIDTH - GUTTER;

    /** Where a switch is. */
    Rect box(Node node);

    /** Where the cable of a switch's port begins. */
    Point plug(Port port);

    static void nameTier(int tier, int y, Drawing drawing) {
        drawing.words("tier", new Point(GUTTER / 2 - 6, y), tier == 1 ? "Leaves" : "Tier " + tier, GUTTER);
    }

    /** What to write on a switch. The end of its GUID tells more than factory text. */
    static String shortName(Node node) {
        return node.switchName().isPresent()
                ? node.shortName()
                : "…" + node.guid().toString().substring(12);
    }

    static String title(Node node) {
        return node + ", LID " + node.port(0).lid();
    }
}
