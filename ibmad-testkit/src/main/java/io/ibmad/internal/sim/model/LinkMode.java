package io.ibmad.internal.sim.model;

import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The width and speed that a link has trained to. */
public record LinkMode(LinkWidth width, LinkSpeed speed) {
    /** What the fields of a port without a link are left at. */
    public static final LinkMode IDLE = new LinkMode(LinkWidth.X4, LinkSpeed.SDR);

    private static final Map<LinkSpeed, LinkModes> GENERATIONS = new HashMap<>();

    static {
        for (LinkSpeed top : LinkSpeed.KNOWN) {
            boolean splits = top.compareTo(LinkSpeed.HDR) >= 0;
            List<LinkSpeed> speeds = new ArrayList<>(LinkSpeed.KNOWN.subList(0, LinkSpeed.KNOWN.indexOf(top) + 1));
            if (splits) {
                speeds.remove(LinkSpeed.FDR10);
            }
            GENERATIONS.put(
                    top,
                    LinkModes.of(List.of(LinkWidth.X1, splits ? LinkWidth.X2 : LinkWidth.X1, LinkWidth.X4), speeds));
        }
    }

    /** What the ports of a device with this top speed support. */
    public static LinkModes supportedUpTo(LinkSpeed top) {
        return Objects.requireNonNull(GENERATIONS.get(top));
    }

    /** What a cable lets through if it manages this mode at best. */
    public LinkModes orLess() {
        return LinkModes.of(
                LinkWidth.KNOWN.stream()
                        .filter(other -> other.compareTo(width) <= 0)
                        .toList(),
                LinkSpeed.KNOWN.stream()
                        .filter(other -> other.compareTo(speed) <= 0)
                        .toList());
    }

    public long bitsPerSecond() {
        return width.lanes() * speed.dataBitsPerSecond();
    }

    /** The rate that the link is sold as, which up to QDR includes the line coding. */
    public double nominalGbps() {
        boolean legacy = speed.family() == LinkSpeed.Family.LEGACY;
        return width.lanes() * (legacy ? speed.signalledGbps() : Math.rint(speed.dataBitsPerSecond() / 1e9));
    }
}
