package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The speed of each lane of a link: a code in the field that its {@link #family()} names. Faster compares as greater. */
public final class LinkSpeed extends Code implements Comparable<LinkSpeed> {
    /** The sets of fields that speeds have outgrown one after another, slowest first. */
    public enum Family {
        /** PortInfo:LinkSpeed, for SDR to QDR. */
        LEGACY,
        /** Mellanox's ExtendedPortInfo, for FDR10. */
        MELLANOX,
        /** PortInfo:LinkSpeedExt, for FDR to NDR. */
        EXTENDED,
        /** PortInfo:LinkSpeedExt2, for XDR. */
        EXTENDED_2
    }

    private static final int CODES = 256;
    private static final LinkSpeed[] ALL = Stream.of(Family.values())
            .flatMap(family -> IntStream.range(0, CODES).mapToObj(code -> new LinkSpeed(family, code)))
            .toArray(LinkSpeed[]::new);

    /** No speed: the link is down, or its speed could not be read. */
    public static final LinkSpeed NONE = of(Family.LEGACY, 0);

    /** 2 Gb/s of data a lane. */
    public static final LinkSpeed SDR = of(Family.LEGACY, 1);

    /** 4 Gb/s of data a lane. */
    public static final LinkSpeed DDR = of(Family.LEGACY, 2);

    /** 8 Gb/s of data a lane. */
    public static final LinkSpeed QDR = of(Family.LEGACY, 4);

    /** 10 Gb/s of data a lane. */
    public static final LinkSpeed FDR10 = of(Family.MELLANOX, 1);

    /** 13.64 Gb/s of data a lane. */
    public static final LinkSpeed FDR = of(Family.EXTENDED, 1);

    /** 25 Gb/s of data a lane. */
    public static final LinkSpeed EDR = of(Family.EXTENDED, 2);

    /** 50 Gb/s of data a lane. */
    public static final LinkSpeed HDR = of(Family.EXTENDED, 4);

    /** 100 Gb/s of data a lane. */
    public static final LinkSpeed NDR = of(Family.EXTENDED, 8);

    /** 200 Gb/s of data a lane. */
    public static final LinkSpeed XDR = of(Family.EXTENDED_2, 1);

    /** The speeds that this library knows, slowest first. */
    public static final List<LinkSpeed> KNOWN = List.of(SDR, DDR, QDR, FDR10, FDR, EDR, HDR, NDR, XDR);

    private record Lane(String name, double signalledGbps, long dataBitsPerSecond) {}

    private static final Lane UNKNOWN = new Lane("", 0, 0);
    private static final Map<LinkSpeed, Lane> LANES = Map.of(
            SDR, new Lane("SDR", 2.5, 2_000_000_000L),
            DDR, new Lane("DDR", 5, 4_000_000_000L),
            QDR, new Lane("QDR", 10, 8_000_000_000L),
            FDR10, new Lane("FDR10", 10.3125, 10_000_000_000L),
            FDR, new Lane("FDR", 14.0625, 14_062_500_000L * 64 / 66),
            EDR, new Lane("EDR", 25.78125, 25_000_000_000L),
            HDR, new Lane("HDR", 53.125, 50_000_000_000L),
            NDR, new Lane("NDR", 106.25, 100_000_000_000L),
            XDR, new Lane("XDR", 212.5, 200_000_000_000L));

    private final Family family;

    private LinkSpeed(Family family, int code) {
        super(code);
        this.family = family;
    }

    /** Returns the instance for a code of a family, and refuses one that does not fit eight bits. */
    @SuppressWarnings("EnumOrdinal") // The table is built from Family.values().
    public static LinkSpeed of(Family family, int code) {
        return ALL[family.ordinal() * CODES + Numbers.checkRange("link speed", code, 0, CODES - 1)];
    }

    /** Reads a name such as {@code EDR}, in either case. */
    public static LinkSpeed parse(String text) {
        for (LinkSpeed speed : KNOWN) {
            if (speed.toString().equalsIgnoreCase(text)) {
                return speed;
            }
        }
        throw new IllegalArgumentException("link speed '" + Text.excerpt(text) + "' is none of " + KNOWN);
    }

    /** The field that carries the speed. */
    public Family family() {
        return family;
    }

    /** Whether this is one of {@link #KNOWN}. */
    public boolean isKnown() {
        return LANES.containsKey(this);
    }

    /** The gigabits that one lane signals in a second, line coding included; 0 if the speed is unknown. */
    public double signalledGbps() {
        return lane().signalledGbps();
    }

    /** The bits of data that one lane carries in a second; 0 if the speed is unknown. */
    public long dataBitsPerSecond() {
        return lane().dataBitsPerSecond();
    }

    private Lane lane() {
        return LANES.getOrDefault(this, UNKNOWN);
    }

    @Override
    public int compareTo(LinkSpeed other) {
        return family != other.family ? family.compareTo(other.family) : code() - other.code();
    }

    /** Prints {@code EDR}, {@code unknown} for {@link #NONE}, or {@code ?(EXTENDED_2:2)} for an unknown code. */
    @Override
    public String toString() {
        if (this == NONE) {
            return "unknown";
        }
        return isKnown() ? lane().name() : "?(" + family + ":" + code() + ")";
    }
}
