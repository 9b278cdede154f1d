package io.ibmad.capture;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.codec.InputFile;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the MADs of a pcap file from ibmad or {@code ibdump}, and passes over all other traffic. */
public final class CaptureReader {
    private static final int HAS_EXTENSION = 0x80;
    private static final int EXTENSION_SIZE = 8;

    private final Path file;
    private final Rmpp transfers;
    private Optional<CapturePoint> point = Optional.empty();

    private CaptureReader(Path file, Consumer<CapturedMad> action) {
        this.file = file;
        transfers = new Rmpp(action);
    }

    /**
     * Gives each message to the action in the order of the file, with RMPP transfers joined. Nothing is kept, so the
     * file may have any size.
     *
     * @return where the capture was made, if ibmad made it
     * @throws FileFormatException if the file is unreadable or damaged, after the messages before the damage
     */
    public static Optional<CapturePoint> read(Path file, Consumer<CapturedMad> action) {
        CaptureReader reader = new CaptureReader(file, action);
        try (InputStream in =
                new BufferedInputStream(new FileInputStream(InputFile.of(file).toFile()))) {
            reader.readFrames(in);
        } catch (IOException e) {
            throw reader.problem(String.valueOf(e.getMessage()), "");
        }
        reader.transfers.finish();
        return reader.point;
    }

    private void readFrames(InputStream in) throws IOException {
        ByteBuffer header = fileHeader(in);
        long nanosPerTick = header.getInt(0) == Pcap.MAGIC_NANOSECONDS ? 1 : 1000;
        int linkType = header.getInt(20);
        if (linkType != Pcap.LINK_ERF && linkType != Pcap.LINK_INFINIBAND) {
            throw problem(
                    "its link type is " + linkType + ", not InfiniBand", "Capture with ibmad --capture or ibdump");
        }
        ByteOrder order = header.order();
        for (long number = 1; ; number++) {
            ByteBuffer start = ByteBuffer.wrap(in.readNBytes(Pcap.FRAME_HEADER)).order(order);
            if (!start.hasRemaining()) {
                return;
            }
            ByteBuffer frame = frameAfter(start, in, number);
            Instant time = Instant.ofEpochSecond(
                    Integer.toUnsignedLong(start.getInt(0)), Integer.toUnsignedLong(start.getInt(4)) * nanosPerTick);
            if (linkType == Pcap.LINK_ERF) {
                acceptRecord(time, frame);
            } else {
                acceptPacket(time, frame);
            }
        }
    }

    /** Returns the header in the byte order of the machine that wrote the file. */
    private ByteBuffer fileHeader(InputStream in) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(Pcap.FILE_HEADER));
        if (header.limit() == Pcap.FILE_HEADER) {
            if (hasMagic(header) || hasMagic(header.order(LITTLE_ENDIAN))) {
                return header;
            }
            if (header.getInt(0) == Pcap.MAGIC_PCAPNG) {
                throw problem("it is a pcapng file", "Convert it with editcap -F pcap");
            }
        }
        throw problem("it is not a pcap file", "Unpack it if it is compressed");
    }

    private static boolean hasMagic(ByteBuffer header) {
        return header.getInt(0) == Pcap.MAGIC_MICROSECONDS || header.getInt(0) == Pcap.MAGIC_NANOSECONDS;
    }

    private ByteBuffer frameAfter(ByteBuffer header, InputStream in, long number) throws IOException {
        if (header.limit() == Pcap.FRAME_HEADER) {
            long size = Integer.toUnsignedLong(header.getInt(8));
            if (size > Pcap.LONGEST_FRAME) {
                throw problem("frame " + number + " claims to have " + size + " bytes", "");
            }
            byte[] frame = in.readNBytes((int) size);
            if (frame.length == size) {
                return ByteBuffer.wrap(frame);
            }
        }
        throw problem("it ends in the middle of frame " + number, "");
    }

    private void acceptRecord(Instant time, ByteBuffer record) {
        int start = Pcap.ERF_HEADER;
        for (int flag = 8;
                start <= record.limit() && (record.get(flag) & HAS_EXTENSION) != 0;
                start += EXTENSION_SIZE) {
            flag = start;
        }
        if (start > record.limit()) {
            return;
        }
        ByteBuffer content = record.slice(start, record.limit() - start);
        switch (record.get(8) & 0x7f) {
            case Pcap.ERF_INFINIBAND -> acceptPacket(time, content);
            case Pcap.ERF_METADATA -> acceptMetadata(content);
            default -> {}
        }
    }

    private void acceptPacket(Instant time, ByteBuffer packet) {
        Packet.unwrap(packet, (envelope, mad) -> transfers.accept(time, envelope, mad));
    }

    private void acceptMetadata(ByteBuffer tag) {
        if (point.isEmpty() && tag.limit() >= 4 && tag.getChar(0) == Pcap.TAG_COMMENT) {
            ByteBuffer comment = tag.slice(4, Math.min(tag.getChar(2), tag.limit() - 4));
            try {
                point = CapturePoint.parse(UTF_8.decode(comment).toString());
            } catch (IllegalArgumentException e) {
                throw problem("its note of the local port is damaged: " + e.getMessage(), "");
            }
        }
    }

    private FileFormatException problem(String problem, String remedy) {
        return new FileFormatException(file.toString(), 0, problem, remedy);
    }
}
