package io.ibmad.address;

import io.ibmad.text.Text;
import java.net.Inet6Address;
import java.nio.ByteBuffer;
import java.util.StringJoiner;

/**
 * A global identifier of an end port or a multicast group, written like an IPv6 address.
 *
 * @param prefix the upper 64 bits: the subnet prefix of a port's GID
 * @param interfaceId the lower 64 bits: the port GUID of a port's GID
 */
public record Gid(long prefix, long interfaceId) implements PortAddress {
    /** The subnet prefix {@code fe80::}, which subnets have unless configured otherwise. */
    public static final long DEFAULT_PREFIX = 0xfe80_0000_0000_0000L;

    private static final int GROUPS = 8;

    /** Reads any IPv6 notation, such as {@code fe80::2:c903:0:1234}. */
    public static Gid parse(String text) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Inet6Address.ofLiteral(text).getAddress());
            // The JDK shortens ::ffff:a.b.c.d, which RoCE ports have, to four bytes.
            return bytes.capacity() == Integer.BYTES
                    ? new Gid(0, 0xffff_0000_0000L | Integer.toUnsignedLong(bytes.getInt()))
                    : new Gid(bytes.getLong(), bytes.getLong());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "GID '" + Text.excerpt(text) + "' is not written like an IPv6 address, such as fe80::2:c903:0:1234",
                    e);
        }
    }

    /** The lower half as a GUID. */
    public Guid guid() {
        return new Guid(interfaceId);
    }

    /** Whether this names a multicast group. */
    public boolean isMulticast() {
        return prefix >>> 56 == 0xff;
    }

    /** Prints the shortest IPv6 notation, with the longest run of zero groups left out. */
    @Override
    public String toString() {
        int gapStart = 0;
        int gapLength = 0;
        for (int i = 0, run = 0; i < GROUPS; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gapStart = i + 1 - run;
            }
        }
        return gapLength < 2 ? groups(0, GROUPS) : groups(0, gapStart) + "::" + groups(gapStart + gapLength, GROUPS);
    }

    private String groups(int from, int to) {
        StringJoiner text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? prefix : interfaceId) >>> (48 - 16 * (index % 4))) & 0xffff;
    }
}
