package io.ibmad.transport;

import io.ibmad.mad.MadHeader;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds what {@link MadTransport#receive} took, until the next call. A reader reuses one, so that receiving a plain
 * response allocates nothing.
 */
public final class Delivery {
    /** The longest message that is delivered, in bytes: 256 MiB, several million SA records. */
    public static final int MAX_LENGTH = 256 << 20;

    private final byte[] single = new byte[MadHeader.MAD_SIZE];
    private byte[] bytes = single;
    private int length;
    private boolean timeout;
    private @Nullable MadAddress source;

    /** Starts empty. */
    public Delivery() {}

    /** The message, in an array of at least 256 bytes that holds zeros after {@link #length}. The next receive reuses it. */
    public byte[] bytes() {
        return bytes;
    }

    /** The length of the message in bytes, which is 256 unless it is RMPP, a timeout or damaged. */
    public int length() {
        return length;
    }

    /** Whether this is the header of one of our own requests, which nobody answered. */
    public boolean isTimeout() {
        return timeout;
    }

    /** Where a request came from. Empty for responses and timeouts. */
    public Optional<MadAddress> source() {
        return Optional.ofNullable(source);
    }

    /**
     * For transports: starts a delivery, and returns the array to copy its {@code length} bytes into.
     *
     * @param source the sender of a request, and null for a response or timeout
     * @throws IllegalArgumentException if the length exceeds {@link #MAX_LENGTH}
     */
    public byte[] prepare(int length, boolean timeout, @Nullable MadAddress source) {
        if (length < 0 || length > MAX_LENGTH) {
            throw new IllegalArgumentException("a message cannot have " + length + " bytes");
        }
        this.length = length;
        this.timeout = timeout;
        this.source = source;
        bytes = length > single.length ? new byte[length] : single;
        Arrays.fill(bytes, length, bytes.length, (byte) 0);
        return bytes;
    }
}
