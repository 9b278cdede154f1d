package io.ibmad.attribute;

import io.ibmad.internal.codec.Numbers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Where one field lies in a wire structure, and what it holds. This is a record because the JIT trusts a record's
 * components: on a constant, {@link #get} compiles to one load and two shifts.
 *
 * @param <A> the structure that the field belongs to
 * @param name the name in the InfiniBand specification
 * @param label the name in the dumps of infiniband-diags
 * @param offset in bits from the top bit of the structure's first byte, as the specification counts
 * @param width in bits; a field wider than 64 is whole bytes, and no number
 * @param format what kind of value it holds
 */
@SuppressWarnings("UnusedTypeParameter") // A keeps a field from being used on another structure
public record Field<A>(String name, String label, int offset, int width, Format format) {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** Refuses a field that neither fits in eight consecutive bytes nor consists of whole bytes. */
    public Field {
        if (offset < 0 || width < 1 || (offset % 8 + width > Long.SIZE && (offset % 8 != 0 || width % 8 != 0))) {
            throw new IllegalArgumentException(name + " cannot have offset " + offset + " and width " + width);
        }
    }

    /** Whether the field has at most 64 bits, so that {@link #get} and {@link #set} apply. */
    public boolean isNumber() {
        return width <= Long.SIZE;
    }

    /** The value with every bit set, at which a counter sticks. Unsigned. */
    public long max() {
        return -1L >>> (Long.SIZE - width);
    }

    /** Whether the field is declared to hold a code of this class, such as a rate. */
    public boolean holds(Class<?> type) {
        return format instanceof Format.Typed typed && typed.type() == type;
    }

    /** Reads the unsigned value from a structure that starts at {@code bytes[base]}. */
    public long get(byte[] bytes, int base) {
        if (width > Long.SIZE) {
            throw notANumber();
        }
        return getNumber(bytes, base);
    }

    /**
     * Reads a field that is known to be a number. Keep this method short: the JIT limits how much it inlines into one
     * caller, and reading all of PortInfo only just stays within that limit.
     */
    long getNumber(byte[] bytes, int base) {
        // Load the eight bytes that end with the field, so that the load never reaches past the structure. The left
        // shift drops the bits before the field. Java takes a shift count modulo 64, so -width drops those after it.
        int start = Math.max(0, (offset + width + (7 - Long.SIZE)) >> 3);
        return (long) LONG.get(bytes, base + start) << (offset - 8 * start) >>> -width;
    }

    /**
     * Writes the unsigned value into a structure that starts at {@code bytes[base]}.
     *
     * @throws IllegalArgumentException if the value is too wide for the field
     */
    public void set(byte[] bytes, int base, long value) {
        if (width > Long.SIZE || (value & ~max()) != 0) {
            throw cannotHold(value);
        }
        int index = base + (offset >>> 3);
        switch (offset % 8 == 0 ? width : 0) {
            case Byte.SIZE -> bytes[index] = (byte) value;
            case Short.SIZE -> SHORT.set(bytes, index, (short) value);
            case Integer.SIZE -> INT.set(bytes, index, (int) value);
            case Long.SIZE -> LONG.set(bytes, index, value);
            default -> setBits(bytes, base, value);
        }
    }

    private void setBits(byte[] bytes, int base, long value) {
        int end = Math.max(Long.BYTES, (offset + width + 7) >>> 3);
        int index = base + end - Long.BYTES;
        int shift = 8 * end - offset - width;
        LONG.set(bytes, index, ((long) LONG.get(bytes, index) & ~(max() << shift)) | (value << shift));
    }

    private IllegalArgumentException cannotHold(long value) {
        return isNumber()
                ? new IllegalArgumentException(name + " has " + width + " bits and cannot hold " + value + " ("
                        + Numbers.hex(value, 1) + "): it must be 0 to " + max())
                : notANumber();
    }

    private IllegalArgumentException notANumber() {
        return new IllegalArgumentException(name + " is " + width / 8 + " bytes, not a number");
    }

    @Override
    public String toString() {
        return name;
    }
}
