package io.ibmad.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;

/**
 * Writes a pcap stream that Wireshark decodes. Each message goes out in one write, so a file is whole at any moment.
 * Not thread-safe.
 *
 * <p>The first frame is a metadata record that names the local port. Linux hands over MADs and not packets, so the rest
 * of each packet is reconstructed:
 *
 * <ul>
 *   <li>The headers have the true LIDs and service level, P_Key 0xffff unless one was chosen, no global route header,
 *       and checksums of zero.
 *   <li>A request lacks the upper 32 bits of its transaction ID, which Linux sets later.
 *   <li>An RMPP message has its data segments, without acknowledgements.
 *   <li>A timeout shows as a request with no response.
 * </ul>
 */
public final class CaptureWriter {
    private static final int VARYING_LENGTH = 0x04;

    private final OutputStream out;

    /** Writes the file's header, and a first frame that says where the capture is made. The caller closes the stream. */
    public CaptureWriter(OutputStream out, CapturePoint point, Instant start) throws IOException {
        this.out = out;
        out.write(ByteBuffer.allocate(Pcap.FILE_HEADER)
                .order(LITTLE_ENDIAN)
                .putInt(Pcap.MAGIC_NANOSECONDS)
                .putShort((short) 2) // version 2.4
                .putShort((short) 4)
                .putLong(0)
                .putInt(Pcap.LONGEST_FRAME)
                .putInt(Pcap.LINK_ERF)
                .array());
        byte[] comment = point.toString().getBytes(UTF_8);
        ByteBuffer tag = ByteBuffer.allocate(4 + Math.ceilDiv(comment.length, 4) * 4)
                .putShort((short) Pcap.TAG_COMMENT)
                .putShort((short) comment.length)
                .put(comment);
        out.write(frame(start, Pcap.ERF_METADATA, tag.array()));
    }

    /** Writes a MAD as one frame, and an RMPP message as a frame for each segment. */
    public void write(CapturedMad message) throws IOException {
        boolean smp = message.mad().managementClass().isSubnetManagement();
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        Rmpp.split(
                message.mad(),
                mad -> frames.writeBytes(
                        frame(message.time(), Pcap.ERF_INFINIBAND, Packet.wrap(message.envelope(), smp, mad))));
        frames.writeTo(out);
    }

    private static byte[] frame(Instant time, int type, byte[] content) {
        int size = Pcap.ERF_HEADER + content.length;
        long binaryFraction = Math.ceilDiv((long) time.getNano() << 32, 1_000_000_000L);
        return ByteBuffer.allocate(Pcap.FRAME_HEADER + size)
                .order(LITTLE_ENDIAN)
                .putInt((int) time.getEpochSecond())
                .putInt(time.getNano())
                .putInt(size)
                .putInt(size)
                .putLong((time.getEpochSecond() << 32) | binaryFraction)
                .order(BIG_ENDIAN)
                .put((byte) type)
                .put((byte) VARYING_LENGTH)
                .putShort((short) size)
                .putShort((short) 0) // frames lost
                .putShort((short) content.length)
                .put(content)
                .array();
    }
}
