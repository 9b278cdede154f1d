package io.ibmad.internal.codec;

import io.ibmad.text.Text;
import java.util.HexFormat;

/** Unsigned numbers as the C tools read and print them. */
public final class Numbers {
    /** The highest port number that a node can have. */
    public static final int MAX_PORT = 254;

    private Numbers() {}

    /**
     * Reads an unsigned 64-bit number: decimal, or hexadecimal after {@code 0x}. C reads {@code 010} as eight and
     * people as ten, so a leading zero is refused wherever the two readings differ.
     *
     * @param what names the number in the error message, such as "LID"
     * @throws IllegalArgumentException if the text is no such number
     */
    public static long parse(String what, String text) {
        boolean hex = text.regionMatches(true, 0, "0x", 0, 2);
        long value;
        try {
            value = hex
                    ? HexFormat.fromHexDigitsToLong(text, 2, Math.max(3, text.length()))
                    : Long.parseUnsignedLong(text);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException(
                    what + " '" + Text.excerpt(text) + "' is not a number: write it in decimal, or in hex after 0x", e);
        }
        if (!hex && text.charAt(0) == '0' && Long.compareUnsigned(value, 7) > 0) {
            throw new IllegalArgumentException(what + " '" + Text.excerpt(text)
                    + "' could be octal, decimal or hex: drop the leading zero, or add 0x");
        }
        return value;
    }

    /** Reads a number as {@link #parse(String, String)} does, and refuses one outside {@code min} to {@code max}. */
    public static int parse(String what, String text, int min, int max) {
        long value = parse(what, text);
        if (value < min || value > max) {
            throw outOfRange(what, text, min, max);
        }
        return (int) value;
    }

    /**
     * Returns {@code value} if it lies between {@code min} and {@code max}, both included.
     *
     * @throws IllegalArgumentException otherwise
     */
    public static int checkRange(String what, int value, int min, int max) {
        if (value < min || value > max) {
            throw outOfRange(what, Integer.toString(value), min, max);
        }
        return value;
    }

    /** Returns the port number, refusing one outside 0 to 254. */
    public static int checkPort(int port) {
        return checkRange("port", port, 0, MAX_PORT);
    }

    /** Prints {@code 0x} and lower-case hex digits, padded with zeros to at least {@code digits}. */
    public static String hex(long value, int digits) {
        String text = Long.toHexString(value);
        return "0x" + "0".repeat(Math.max(0, digits - text.length())) + text;
    }

    private static IllegalArgumentException outOfRange(String what, String value, int min, int max) {
        return new IllegalArgumentException(what + " " + value + " is out of range: it must be " + min + " to " + max);
    }
}
