package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.LinkSpeed.Family;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of widths and a set of speeds: those that a port supports, or those that it has enabled. */
public final class LinkModes {
    /** No width and no speed: what a source that does not record them gives. */
    public static final LinkModes NONE = new LinkModes(0, 0);

    private final int widths;
    // Holds the mask of each family of speeds in a byte of its own.
    private final int speeds;

    private LinkModes(int widths, int speeds) {
        this.widths = widths;
        this.speeds = speeds;
    }

    /** The modes with these widths and speeds. */
    public static LinkModes of(Collection<LinkWidth> widths, Collection<LinkSpeed> speeds) {
        LinkModes modes = ofWidths(widths.stream().mapToInt(LinkWidth::code).reduce(0, (a, b) -> a | b));
        for (LinkSpeed speed : speeds) {
            modes = modes.plusSpeeds(speed.family(), speed.code());
        }
        return modes;
    }

    /** The modes with a wire mask of widths, and no speed yet. */
    public static LinkModes ofWidths(int mask) {
        return new LinkModes(Numbers.checkRange("width mask", mask, 0, 255), 0);
    }

    /** These modes and a wire mask of speeds. */
    public LinkModes plusSpeeds(Family family, int mask) {
        return mask == 0
                ? this
                : new LinkModes(widths, speeds | Numbers.checkRange("speed mask", mask, 0, 255) << shift(family));
    }

    /** The modes that are also in {@code other}: what a link between two such ports can train to. */
    public LinkModes commonWith(LinkModes other) {
        return new LinkModes(widths & other.widths, speeds & other.speeds);
    }

    /** The widths, narrowest first. */
    public List<LinkWidth> widths() {
        List<LinkWidth> all = new ArrayList<>();
        for (int left = widths; left != 0; left -= Integer.lowestOneBit(left)) {
            all.add(LinkWidth.of(Integer.lowestOneBit(left)));
        }
        Collections.sort(all);
        return List.copyOf(all);
    }

    /** The speeds, slowest first. */
    public List<LinkSpeed> speeds() {
        List<LinkSpeed> all = new ArrayList<>();
        for (Family family : Family.values()) {
            for (int left = speedMask(family); left != 0; left -= Integer.lowestOneBit(left)) {
                all.add(LinkSpeed.of(family, Integer.lowestOneBit(left)));
            }
        }
        return List.copyOf(all);
    }

    /** The widest width, or {@link LinkWidth#NONE}. */
    public LinkWidth widest() {
        return widths == 0 ? LinkWidth.NONE : widths().getLast();
    }

    /** The fastest speed, or {@link LinkSpeed#NONE}. */
    public LinkSpeed fastest() {
        return speeds == 0 ? LinkSpeed.NONE : speeds().getLast();
    }

    /** The widths as a wire mask. */
    public int widthMask() {
        return widths;
    }

    /** The speeds of one family as a wire mask. */
    public int speedMask(Family family) {
        return (speeds >>> shift(family)) & 0xff;
    }

    private static int shift(Family family) {
        return switch (family) {
            case LEGACY -> 0;
            case MELLANOX -> 8;
            case EXTENDED -> 16;
            case EXTENDED_2 -> 24;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkModes modes && widths == modes.widths && speeds == modes.speeds;
    }

    @Override
    public int hashCode() {
        return 257 * speeds + widths;
    }

    /** Prints {@code [1x, 4x] [SDR, DDR]}. */
    @Override
    public String toString() {
        return widths() + " " + speeds();
    }
}
