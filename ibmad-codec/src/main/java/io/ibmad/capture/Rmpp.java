package io.ibmad.capture;

import static io.ibmad.mad.MadHeader.MAD_SIZE;

import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.RmppHeader;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A capture holds packets, so a long message is cut into its RMPP segments for writing and joined when read. */
final class Rmpp {
    private static final int TYPE_DATA = 1;
    private static final int TYPE_ACKNOWLEDGEMENT = 2;
    private static final int PAYLOAD_START = RmppHeader.TYPE.size();

    private final Consumer<CapturedMad> messages;
    private final Map<Key, Transfer> transfers = new LinkedHashMap<>();

    private record Key(Envelope envelope, long transactionId) {}

    private static final class Transfer {
        private final Instant start;
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private long segments;

        Transfer(Instant start) {
            this.start = start;
        }
    }

    /** Starts joining segments, and passes each whole message on. */
    Rmpp(Consumer<CapturedMad> messages) {
        this.messages = messages;
    }

    static boolean isActive(byte[] mad) {
        return ManagementClass.of(mad).allowsRmpp() && RmppHeader.ACTIVE.get(mad, 0) == 1;
    }

    /** Gives out the MADs that carry a message on the wire. */
    static void split(Mad message, Consumer<byte[]> packets) {
        byte[] whole = message.bytes();
        int headers = message.managementClass().dataOffset();
        int data = whole.length - headers;
        if (data < 0 || whole.length == MAD_SIZE || !isActive(whole)) {
            packets.accept(whole);
            return;
        }
        int room = MAD_SIZE - headers;
        int count = Math.max(1, Math.ceilDiv(data, room));
        int repeated = headers - PAYLOAD_START;
        for (int index = 0; index < count; index++) {
            int size = Math.min(room, data - index * room);
            boolean last = index == count - 1;
            byte[] segment = Arrays.copyOf(Arrays.copyOf(whole, headers), MAD_SIZE);
            System.arraycopy(whole, headers + index * room, segment, headers, size);
            Headers.activateRmpp(segment);
            RmppHeader.FIRST.set(segment, 0, index == 0 ? 1 : 0);
            RmppHeader.LAST.set(segment, 0, last ? 1 : 0);
            RmppHeader.SEGMENT_NUMBER.set(segment, 0, index + 1L);
            RmppHeader.PAYLOAD_LENGTH.set(
                    segment, 0, last ? repeated + size : index == 0 ? count * repeated + data : 0);
            packets.accept(segment);
        }
    }

    /** Takes the next packet. Acknowledgements, and segments that are repeated or out of turn, go no further. */
    void accept(Instant time, Envelope envelope, byte[] mad) {
        long type = mad.length == MAD_SIZE && isActive(mad) ? RmppHeader.PACKET_TYPE.get(mad, 0) : 0;
        if (type == TYPE_DATA && RmppHeader.SEGMENT_NUMBER.get(mad, 0) != 0) {
            acceptSegment(time, new Key(envelope, MadHeader.TRANSACTION_ID.get(mad, 0)), mad);
        } else if (type != TYPE_ACKNOWLEDGEMENT) {
            messages.accept(new CapturedMad(time, envelope, Mad.of(mad, mad.length)));
        }
    }

    private void acceptSegment(Instant time, Key key, byte[] mad) {
        long number = RmppHeader.SEGMENT_NUMBER.get(mad, 0);
        Transfer transfer = number == 1 ? transfers.computeIfAbsent(key, _ -> new Transfer(time)) : transfers.get(key);
        if (transfer == null || number != transfer.segments + 1) {
            return;
        }
        int headers = ManagementClass.of(mad).dataOffset();
        boolean last = RmppHeader.LAST.get(mad, 0) == 1;
        int from = number == 1 ? 0 : headers;
        int to = last ? Math.clamp(PAYLOAD_START + RmppHeader.PAYLOAD_LENGTH.get(mad, 0), headers, MAD_SIZE) : MAD_SIZE;
        transfer.bytes.write(mad, from, to - from);
        transfer.segments++;
        if (last) {
            transfers.remove(key);
            messages.accept(
                    new CapturedMad(time, key.envelope, Mad.of(transfer.bytes.toByteArray(), transfer.bytes.size())));
        }
    }

    /** Passes on the first segment of each transfer that never ended. Its flags show that more was to come. */
    void finish() {
        transfers.forEach((key, transfer) -> messages.accept(
                new CapturedMad(transfer.start, key.envelope, Mad.of(transfer.bytes.toByteArray(), MAD_SIZE))));
    }
}
