package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A globally unique identifier of a node, port or system, set by its maker. As an address it means a port GUID.
 *
 * @param value all 64 bits, unsigned
 */
public record Guid(long value) implements PortAddress, Comparable<Guid> {
    private static final Pattern GROUPED = Pattern.compile("\\p{XDigit}{4}(:\\p{XDigit}{4}){3}");

    /** Reads {@code 0x0002c90300001234}, its decimal value, or sysfs's {@code 0002:c903:0000:1234}. */
    public static Guid parse(String text) {
        return new Guid(
                GROUPED.matcher(text).matches()
                        ? HexFormat.fromHexDigitsToLong(text.replace(":", ""))
                        : Numbers.parse("GUID", text));
    }

    // A record's own equals and hashCode are generated on their first call, which would delay every command.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Guid guid && value == guid.value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public int compareTo(Guid other) {
        return Long.compareUnsigned(value, other.value);
    }

    /** Prints {@code 0x} and 16 hex digits. */
    @Override
    public String toString() {
        return Numbers.hex(value, 16);
    }
}
