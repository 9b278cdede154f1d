package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The LIDs that one end port answers to. A port ignores the lowest {@code lmc} bits of a destination LID, so the range
 * is the aligned block of 2<sup>lmc</sup> LIDs that holds the base LID. A subnet manager makes the base LID the first of
 * its block.
 *
 * @param base the LID that the port reports; the range is empty unless it is a unicast LID
 * @param lmc the LID mask control, 0 to 7
 */
public record LidRange(Lid base, int lmc) {
    /** Refuses an LMC that does not fit three bits. */
    public LidRange {
        Numbers.checkRange("LMC", lmc, 0, 7);
    }

    /** The lowest LID, which is never the reserved LID 0; the base LID if the range is empty. */
    public Lid first() {
        return isEmpty() ? base : new Lid(Math.max(1, base.value() & ~pathBits()));
    }

    /** The highest LID; the base LID if the range is empty. */
    public Lid last() {
        return isEmpty() ? base : new Lid(base.value() | pathBits());
    }

    /** Whether the port has no unicast LID. */
    public boolean isEmpty() {
        return !base.isUnicast();
    }

    /** Whether the port answers to this LID. */
    public boolean contains(Lid lid) {
        return !isEmpty() && lid.isUnicast() && (lid.value() | pathBits()) == (base.value() | pathBits());
    }

    /** The LIDs in ascending order. */
    public Stream<Lid> stream() {
        return isEmpty()
                ? Stream.empty()
                : IntStream.rangeClosed(first().value(), last().value()).mapToObj(Lid::new);
    }

    private int pathBits() {
        return (1 << lmc) - 1;
    }

    /** Prints {@code 8} for one LID, and {@code 8-11} for several. */
    @Override
    public String toString() {
        return first().equals(last()) ? first().toString() : first() + "-" + last();
    }
}
