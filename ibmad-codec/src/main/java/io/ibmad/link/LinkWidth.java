package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.List;

/** The number of lanes of a link: PortInfo:LinkWidthActive. Widths compare by their lanes, which their codes do not. */
public final class LinkWidth extends Code implements Comparable<LinkWidth> {
    private static final LinkWidth[] ALL = instances(new LinkWidth[256], LinkWidth::new);

    /** The width of no link. */
    public static final LinkWidth NONE = of(0);

    /** One lane. */
    public static final LinkWidth X1 = of(1);

    /** Two lanes: half of a split port. */
    public static final LinkWidth X2 = of(16);

    /** Four lanes: the usual cable. */
    public static final LinkWidth X4 = of(2);

    /** Eight lanes. */
    public static final LinkWidth X8 = of(4);

    /** Twelve lanes. */
    public static final LinkWidth X12 = of(8);

    /** The widths that this library knows, narrowest first. */
    public static final List<LinkWidth> KNOWN = List.of(X1, X2, X4, X8, X12);

    private LinkWidth(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit eight bits. */
    public static LinkWidth of(int code) {
        return ALL[Numbers.checkRange("link width", code, 0, 255)];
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
        return switch (code()) {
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
        return lanes() != other.lanes() ? lanes() - other.lanes() : code() - other.code();
    }

    /** Prints {@code 4x}, or {@code ?(32)} for an unknown code. */
    @Override
    public String toString() {
        return isKnown() ? lanes() + "x" : "?(" + code() + ")";
    }
}
