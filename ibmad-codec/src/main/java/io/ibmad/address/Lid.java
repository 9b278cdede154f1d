package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * A local identifier: the address that the subnet manager gave to an end port or a multicast group. It can pass to
 * another device, so it is no identity.
 *
 * @param value 0 to 65535. Real ports report even 0 and 65535, which are no addresses.
 */
public record Lid(int value) implements PortAddress, Comparable<Lid> {
    /** What a port reports before a subnet manager has configured it. */
    public static final Lid NONE = new Lid(0);

    /** The highest unicast LID; multicast LIDs follow it. */
    public static final Lid LAST_UNICAST = new Lid(0xbfff);

    /** The lowest multicast LID. */
    public static final Lid FIRST_MULTICAST = new Lid(0xc000);

    /** Addresses whichever port receives the packet. Directed routes use it. */
    public static final Lid PERMISSIVE = new Lid(0xffff);

    /** Refuses a value that does not fit 16 bits. */
    public Lid {
        Numbers.checkRange("LID", value, 0, 0xffff);
    }

    /** Returns the LID of an end port, refusing anything outside 1 to 49151. */
    public static Lid unicast(int value) {
        return new Lid(Numbers.checkRange("LID", value, 1, LAST_UNICAST.value));
    }

    /** Reads {@code 26} or {@code 0x1a}. */
    public static Lid parse(String text) {
        return new Lid(Numbers.parse("LID", text, 0, 0xffff));
    }

    /** Whether an end port can own this LID. */
    public boolean isUnicast() {
        return value >= 1 && value <= LAST_UNICAST.value;
    }

    /** Whether a multicast group can own this LID. */
    public boolean isMulticast() {
        return value >= FIRST_MULTICAST.value && value < PERMISSIVE.value;
    }

    // A record's own equals and hashCode are generated on their first call, which would delay every command.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Lid lid && value == lid.value;
    }

    @Override
    public int hashCode() {
        return value;
    }

    @Override
    public int compareTo(Lid other) {
        return Integer.compare(value, other.value);
    }

    /** Prints the LID in decimal. */
    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
