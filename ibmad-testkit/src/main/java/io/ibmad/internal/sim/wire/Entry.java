package io.ibmad.internal.sim.wire;

import io.ibmad.internal.sim.model.Port;
import io.ibmad.transport.MadAddress;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One MAD as it left, and what has become of it so far. */
public final class Entry {
    public enum Fate {
        /** Its sender expects no response. */
        SENT,
        WAITING,
        ANSWERED,
        TIMED_OUT,
        /** Its sender's port was closed first. */
        ABANDONED
    }

    /** A message without the zeros at its end, which are most of it and would double the size of a long log. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Trimmed(byte[] start, int length) {
        private static final VarHandle WORD =
                MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

        static Trimmed of(byte[] message) {
            int end = message.length;
            while (end >= Long.BYTES && (long) WORD.get(message, end - Long.BYTES) == 0) {
                end -= Long.BYTES;
            }
            return new Trimmed(Arrays.copyOf(message, end), message.length);
        }

        byte[] whole() {
            return Arrays.copyOf(start, length);
        }
    }

    public final Port from;

    /** The LID that its port had then. */
    public final int fromLid;

    public final MadAddress to;
    public final long nanos;
    private final Trimmed message;
    private Fate fate;
    private @Nullable Trimmed response;
    private long waitedNanos;

    public Entry(byte[] message, Port from, MadAddress to, long nanos, Fate fate) {
        this.message = Trimmed.of(message);
        this.from = from;
        this.fromLid = from.lid();
        this.to = to;
        this.nanos = nanos;
        this.fate = fate;
    }

    public byte[] bytes() {
        return message.whole();
    }

    public Fate fate() {
        return fate;
    }

    public byte @Nullable [] response() {
        return response == null ? null : response.whole();
    }

    public long waitedNanos() {
        return waitedNanos;
    }

    void end(Fate outcome, byte @Nullable [] answer, long now) {
        fate = outcome;
        response = answer == null ? null : Trimmed.of(answer);
        waitedNanos = now - nanos;
    }
}
