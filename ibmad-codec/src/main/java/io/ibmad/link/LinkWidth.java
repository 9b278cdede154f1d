package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.List;

/**
 * The number of lanes of a link. Widths compare by their lanes, which their codes do not.
 *
 * @param code the value of PortInfo:LinkWidthActive
 */
public record LinkWidth(int code) implements Comparable<LinkWidth> {
    /** The width of no link. */
    public static final LinkWidth NONE = new LinkWidth(0);

    /** One lane. */
    public static final LinkWidth X1 = new LinkWidth(1);

    /** Two lanes: half of a split port. */
    public static final LinkWidth X2 = new LinkWidth(16);

    /** Four lanes: the usual cable. */
    public static final LinkWidth X4 = new LinkWidth(2);

    /** Eight lanes. */
    public static final LinkWidth X8 = new LinkWidth(4);

    /** Twelve lanes. */
    public static final LinkWidth X12 = new LinkWidth(8);

    /** The widths that this library knows, narrowest first. */
    public static final List<LinkWidth> KNOWN = List.of(X1, X2, X4, X8, X12);

    /** Refuses a code that does not fit eight bits. */
    public LinkWidth {
        Numbers.checkRange("link width", code, 0, 255);
    }

    /** Reads {@code 4x} or {@code 4X}. */
    public static LinkWidth parse(String text) {
        for (LinkWidth width : KNOWN) {
            if (width.toString().equalsIgnoreCase(text)) {
                return width;
            }
        }
        throw new IllegalArgumentException("link width '" + Text.excerpt(text) + "' is none of " + KNOWN);
    }

    /** The number of lanes, or 0 if the code is unknown. */
    public int lanes() {
        return switch (code) {
            case 1 -> 1;
            case 16 -> 2;
            case 2 -> 4;
            case 4 -> 8;
            case 8 -> 12;
            default -> 0;
        };
    }

    /** Whether this is one of {@link #KNOWN}. */
    public boolean isKnown() {
        return lanes() != 0;
    }

    @Override
    public int compareTo(LinkWidth other) {
        return lanes() != other.lanes() ? lanes() - other.lanes() : code - other.code;
    }

    /** Prints {@code 4x}, or {@code ?(32)} for an unknown code. */
    @Override
    public String toString() {
        return isKnown() ? lanes() + "x" : "?(" + code + ")";
    }
}
