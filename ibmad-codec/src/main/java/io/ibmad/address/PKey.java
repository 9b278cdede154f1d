package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;

/**
 * A partition key: a partition's number, and whether its holder is a full member.
 *
 * @param value all 16 bits, of which the top one is full membership
 */
public record PKey(int value) implements Comparable<PKey> {
    /** Full membership of the default partition. */
    public static final PKey DEFAULT = new PKey(0xffff);

    private static final int FULL_MEMBER = 0x8000;

    /** Refuses a value that does not fit 16 bits. */
    public PKey {
        Numbers.checkRange("P_Key", value, 0, 0xffff);
    }

    /** Reads {@code 0x8001} or its decimal value. */
    public static PKey parse(String text) {
        return new PKey(Numbers.parse("P_Key", text, 0, 0xffff));
    }

    /** The partition's number, without the membership bit. */
    public int partition() {
        return value & ~FULL_MEMBER;
    }

    /** Whether the holder may talk to every member of the partition, rather than only to the full ones. */
    public boolean isFullMember() {
        return (value & FULL_MEMBER) != 0;
    }

    /** Whether the key names a partition. Tables hold 0x0000 or 0x8000 in unused entries. */
    public boolean isValid() {
        return partition() != 0;
    }

    /** Whether ports that hold the two keys can talk: the partition is the same, and one is a full member. */
    public boolean canTalkTo(PKey other) {
        return isValid() && partition() == other.partition() && (isFullMember() || other.isFullMember());
    }

    @Override
    public int compareTo(PKey other) {
        return Integer.compare(value, other.value);
    }

    /** Prints {@code 0x} and four hex digits. */
    @Override
    public String toString() {
        return Numbers.hex(value, 4);
    }
}
