package io.ibmad.oracles.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One change to a true reply. Random bytes would hardly ever pass for a reply, so an input is a list of these, which
 * can still turn any reply into any bytes of any length up to 2,047.
 *
 * @param reply which reply, counted from 0
 * @param sticks whether it also changes every later reply with the same attribute, retries included
 * @param at the new length, or where to write
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // equal only to itself, and stored only in a corpus
record Edit(int reply, Kind kind, boolean sticks, int at, byte[] bytes) {
    private static final int HEADER = 5;
    private static final int STICKS = 0x80;

    enum Kind {
        WRITE,
        RESIZE,
        LOSE
    }

    static List<Edit> parse(ByteBuffer in) {
        List<Edit> edits = new ArrayList<>();
        while (in.remaining() >= HEADER) {
            int reply = in.get() & 0xff;
            int flags = in.get() & 0xff;
            int at = in.getChar() & 0x7ff;
            byte[] bytes = new byte[Math.min(in.get() & 0xff, in.remaining())];
            in.get(bytes);
            edits.add(new Edit(reply, Kind.values()[(flags & ~STICKS) % 3], (flags & STICKS) != 0, at, bytes));
        }
        return edits;
    }

    void writeTo(ByteBuffer out) {
        out.put((byte) reply)
                .put((byte) (kind.ordinal() | (sticks ? STICKS : 0)))
                .putChar((char) at)
                .put((byte) bytes.length)
                .put(bytes);
    }

    /** Returns the changed reply, or null if it is lost. */
    byte[] applyTo(byte[] mad) {
        if (mad == null || kind == Kind.LOSE) {
            return null;
        }
        if (kind == Kind.RESIZE) {
            return Arrays.copyOf(mad, at);
        }
        if (mad.length > 0) {
            int start = at % mad.length;
            System.arraycopy(bytes, 0, mad, start, Math.min(bytes.length, mad.length - start));
        }
        return mad;
    }
}
