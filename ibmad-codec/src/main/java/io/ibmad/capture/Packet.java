package io.ibmad.capture;

import io.ibmad.address.Lid;
import io.ibmad.mad.ManagementClass;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** The unreliable datagram that carries a MAD: local route, base transport and datagram headers, and two checksums. */
final class Packet {
    private static final int LRH = 8;
    private static final int GRH = 40;
    private static final int BTH = 12;
    private static final int DETH = 8;
    private static final int ICRC = 4;
    private static final int VCRC = 2;
    private static final int NEXT_IS_BTH = 2;
    private static final int NEXT_IS_GRH = 3;
    private static final int UD_SEND_ONLY = 0x64;
    private static final int VL15 = 0xf0;

    private Packet() {}

    /** Builds the packet that the adapter would. Checksums stay zero. */
    static byte[] wrap(Envelope envelope, boolean smp, byte[] mad) {
        int padding = -mad.length & 3;
        int size = LRH + BTH + DETH + mad.length + padding + ICRC;
        int queuePair = smp ? 0 : 1;
        return ByteBuffer.allocate(size + VCRC)
                .put((byte) (smp ? VL15 : 0))
                .put((byte) ((envelope.serviceLevel() << 4) | NEXT_IS_BTH))
                .putShort((short) envelope.destination().value())
                .putShort((short) (size / 4))
                .putShort((short) envelope.source().value())
                .put((byte) UD_SEND_ONLY)
                .put((byte) (padding << 4))
                .putShort((short) envelope.pKey())
                .putInt(queuePair)
                .putInt(0) // the packet sequence number
                .putInt(smp ? 0 : (int) ManagementClass.GENERAL_SERVICES_Q_KEY)
                .putInt(queuePair)
                .put(mad)
                .array();
    }

    /** Gives out the MAD in a packet to or from queue pair 0 or 1, as much of it as was captured. */
    static void unwrap(ByteBuffer packet, BiConsumer<Envelope, byte[]> action) {
        int next = packet.limit() < LRH ? 0 : packet.get(1) & 3;
        int bth = next == NEXT_IS_GRH ? LRH + GRH : LRH;
        int start = bth + BTH + DETH;
        if (next < NEXT_IS_BTH || packet.limit() <= start || packet.get(bth) != UD_SEND_ONLY) {
            return;
        }
        int destinationQueuePair = packet.getInt(bth + 4) & 0xffffff;
        int sourceQueuePair = packet.getInt(bth + BTH + 4) & 0xffffff;
        int padding = (packet.get(bth + 1) >> 4) & 3;
        int end = Math.min(packet.limit(), 4 * (packet.getShort(4) & 0x7ff) - ICRC - padding);
        if (Math.min(destinationQueuePair, sourceQueuePair) > 1 || end <= start) {
            return;
        }
        byte[] mad = new byte[end - start];
        packet.get(start, mad);
        action.accept(
                new Envelope(
                        new Lid(packet.getChar(6)),
                        new Lid(packet.getChar(2)),
                        (packet.get(1) >> 4) & 0xf,
                        packet.getChar(bth + 2)),
                mad);
    }
}
