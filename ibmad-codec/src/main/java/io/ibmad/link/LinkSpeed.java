package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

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

    /** The speeds that are newer than this library, filled as they are met. */
    private static final Map<String, LinkSpeed> UNKNOWN = new ConcurrentHashMap<>();

    /** No speed: the link is down, or its speed could not be read. */
    public static final LinkSpeed NONE = new LinkSpeed(Family.LEGACY, 0, "unknown", 0, 0);

    /** 2 Gb/s of data a lane. */
    public static final LinkSpeed SDR = new LinkSpeed(Family.LEGACY, 1, "SDR", 2.5, 2_000_000_000L);

    /** 4 Gb/s of data a lane. */
    public static final LinkSpeed DDR = new LinkSpeed(Family.LEGACY, 2, "DDR", 5, 4_000_000_000L);

    /** 8 Gb/s of data a lane. */
    public static final LinkSpeed QDR = new LinkSpeed(Family.LEGACY, 4, "QDR", 10, 8_000_000_000L);

    /** 10 Gb/s of data a lane. */
    public static final LinkSpeed FDR10 = new LinkSpeed(Family.MELLANOX, 1, "FDR10", 10.3125, 10_000_000_000L);

    /** 13.64 Gb/s of data a lane. */
    public static final LinkSpeed FDR = new LinkSpeed(Family.EXTENDED, 1, "FDR", 14.0625, 14_062_500_000L * 64 / 66);

    /** 25 Gb/s of data a lane. */
    public static final LinkSpeed EDR = new LinkSpeed(Family.EXTENDED, 2, "EDR", 25.78125, 25_000_000_000L);

    /** 50 Gb/s of data a lane. */
    public static final LinkSpeed HDR = new LinkSpeed(Family.EXTENDED, 4, "HDR", 53.125, 50_000_000_000L);

    /** 100 Gb/s of data a lane. */
    public static final LinkSpeed NDR = new LinkSpeed(Family.EXTENDED, 8, "NDR", 106.25, 100_000_000_000L);

    /** 200 Gb/s of data a lane. */
    public static final LinkSpeed XDR = new LinkSpeed(Family.EXTENDED_2, 1, "XDR", 212.5, 200_000_000_000L);

    /** The speeds that this library knows, slowest first. */
    public static final List<LinkSpeed> KNOWN = List.of(SDR, DDR, QDR, FDR10, FDR, EDR, HDR, NDR, XDR);

    private final Family family;
    private final String name;
    private final double signalledGbps;
    private final long dataBitsPerSecond;

    private LinkSpeed(Family family, int code, String name, double signalledGbps, long dataBitsPerSecond) {
        super(code);
        this.family = family;
        this.name = name;
        this.signalledGbps = signalledGbps;
        this.dataBitsPerSecond = dataBitsPerSecond;
    }

    /** Returns the instance for a code of a family, and refuses one that does not fit eight bits. */
    public static LinkSpeed of(Family family, int code) {
        if (family == Family.LEGACY && code == 0) {
            return NONE;
        }
        // Every port of a topology comes here, so no iterator is made.
        for (int i = 0; i < KNOWN.size(); i++) {
            LinkSpeed speed = KNOWN.get(i);
            if (speed.family == family && speed.code() == code) {
                return speed;
            }
        }
        Numbers.checkRange("link speed", code, 0, 255);
        return UNKNOWN.computeIfAbsent(
                "?(" + family + ":" + code + ")", name -> new LinkSpeed(family, code, name, 0, 0));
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
        return dataBitsPerSecond != 0;
    }

    /** The gigabits that one lane signals in a second, line coding included; 0 if the speed is unknown. */
    public double signalledGbps() {
        return signalledGbps;
    }

    /** The bits of data that one lane carries in a second; 0 if the speed is unknown. */
    public long dataBitsPerSecond() {
        return dataBitsPerSecond;
    }

    @Override
    public int compareTo(LinkSpeed other) {
        return family != other.family ? family.compareTo(other.family) : code() - other.code();
    }

    /** Prints {@code EDR}, {@code unknown} for {@link #NONE}, or {@code ?(EXTENDED_2:2)} for an unknown code. */
    @Override
    public String toString() {
        return name;
    }
}
