package io.ibmad.internal.sim.ibsim;

import io.ibmad.mad.MadHeader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A datagram that carries one MAD: ibsim's {@code sim_request}. It has room for two LIDs and two queue pairs, but each
 * side reads only those of the far end.
 *
 * @param lid where a program's MAD goes, or where a MAD for a program came from
 * @param queuePair likewise
 * @param timedOut whether this is a program's own request, which comes back unanswered
 * @param mad at most 256 bytes
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Packet(int lid, int queuePair, boolean timedOut, byte[] mad) {
    static final int SIZE = 288;

    private static final int DESTINATION_LID = 0;
    private static final int SOURCE_LID = 4;
    private static final int DESTINATION_QP = 8;
    private static final int SOURCE_QP = 12;
    private static final int STATUS = 16;
    private static final int LENGTH = 24;
    private static final int MAD = 32;
    private static final int ETIMEDOUT = 110;

    /** A LID is two big-endian bytes, in the low half of a word that is in the machine's order. */
    private static final int LID_IN_WORD = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? Short.BYTES : 0;

    /** Reads what a program sent. */
    static Packet decode(ByteBuffer datagram) {
        byte[] mad = new byte[Math.clamp(datagram.getLong(LENGTH), 0, MadHeader.MAD_SIZE)];
        datagram.get(MAD, mad);
        return new Packet(
                datagram.getChar(DESTINATION_LID + LID_IN_WORD),
                datagram.getInt(DESTINATION_QP) & 0xff_ffff,
                false,
                mad);
    }

    /** Writes it for a program. */
    ByteBuffer encode() {
        return ByteBuffer.allocate(SIZE)
                .putChar(SOURCE_LID + LID_IN_WORD, (char) lid)
                .putInt(SOURCE_QP, queuePair)
                .putInt(STATUS, timedOut ? ETIMEDOUT : 0)
                .putLong(LENGTH, mad.length)
                .put(MAD, mad);
    }

    Packet unanswered() {
        return new Packet(lid, queuePair, true, mad);
    }

    /** The answer to this request, from where the request went. */
    Packet answeredBy(byte[] response) {
        return new Packet(lid, queuePair, false, response);
    }
}
