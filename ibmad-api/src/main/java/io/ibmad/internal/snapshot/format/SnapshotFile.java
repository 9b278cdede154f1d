package io.ibmad.internal.snapshot.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ibmad.address.Gid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.Source;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;

/** A snapshot's file: a signature, a version, a table of sections, and the sections, each compressed by itself. */
public final class SnapshotFile {
    /** The most bytes that the sections may unpack to: 1 GiB. A fabric of 10,000 hosts takes under a tenth of that. */
    public static final int MAX_SIZE = 1 << 30;

    /** Like PNG's, this signature is spoilt by whatever treats the file as text. */
    private static final byte[] SIGNATURE = {(byte) 0x89, 'I', 'B', 'S', 'N', 'A', 'P', '\r', '\n', 0};

    private static final int VERSION = 1;
    private static final int ENTRY_SIZE = 3 * Integer.BYTES;
    private static final String ABOUT = "ABOU";
    private static final String TOPOLOGY = "TOPO";
    private static final String ANSWERS = "ANSW";

    /** The end of the year 9999, and a century, in microseconds. */
    private static final long LATEST_TIME = 253_402_300_799_999_999L;

    private static final long LONGEST_TAKING = 3_155_760_000_000_000L;
    private static final int MOST_MISSED_PARTS = 1000;

    private record Section(long offset, int packedSize, int size) {}

    private final String name;
    private final RandomAccessFile file;
    private final Map<String, Section> sections = new HashMap<>();

    private SnapshotFile(String name, RandomAccessFile file) {
        this.name = name;
        this.file = file;
    }

    /**
     * The whole file.
     *
     * @throws IOException if it would be past a limit, and so could not be read again
     */
    public static byte[] encode(Contents contents) throws IOException {
        if (AnswersSection.count(contents.answers()) > AnswersSection.MAX_ANSWERS) {
            throw tooLargeToWrite();
        }
        Map<String, Output> parts = new LinkedHashMap<>();
        writeAbout(contents, parts.computeIfAbsent(ABOUT, _ -> new Output()));
        TopologySection.write(contents.topology(), parts.computeIfAbsent(TOPOLOGY, _ -> new Output()));
        AnswersSection.write(contents.answers(), parts.computeIfAbsent(ANSWERS, _ -> new Output()));
        ByteBuffer header = ByteBuffer.allocate(SIGNATURE.length + 2 * Short.BYTES + parts.size() * ENTRY_SIZE)
                .put(SIGNATURE)
                .putShort((short) VERSION)
                .putShort((short) parts.size());
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(new byte[header.capacity()]);
        long total = 0;
        for (Map.Entry<String, Output> part : parts.entrySet()) {
            byte[] plain = part.getValue().toBytes();
            total += plain.length;
            if (total > MAX_SIZE) {
                throw tooLargeToWrite();
            }
            int start = file.size();
            try (OutputStream packed = new DeflaterOutputStream(file)) {
                packed.write(plain);
            }
            header.put(part.getKey().getBytes(US_ASCII))
                    .putInt(file.size() - start)
                    .putInt(plain.length);
        }
        byte[] bytes = file.toByteArray();
        header.get(0, bytes, 0, header.capacity());
        return bytes;
    }

    private static IOException tooLargeToWrite() {
        return new IOException(
                "a snapshot holds at most 1 GiB and " + AnswersSection.MAX_ANSWERS + " answers, so take fewer samples");
    }

    /** Reads a whole snapshot, or throws a {@link FileFormatException}. */
    public static Contents read(Path path) {
        return open(path, file -> file.section(ABOUT, file::readContents));
    }

    /** Reads only the topology. A cut file is still refused, but damage in the answers goes unnoticed. */
    public static Topology readTopology(Path path) {
        return open(path, file -> file.readTopology(file.section(ABOUT, file::readSource)));
    }

    private static <T> T open(Path path, Function<SnapshotFile, T> reader) {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            SnapshotFile snapshot = new SnapshotFile(path.toString(), file);
            snapshot.readTable();
            return reader.apply(snapshot);
        } catch (EOFException _) {
            throw new FileFormatException(path.toString(), 0, "it is cut short within its header", "Copy it again");
        } catch (IOException e) {
            throw new FileFormatException(path.toString(), 0, String.valueOf(e.getMessage()), "");
        }
    }

    private void readTable() throws IOException {
        if (!Arrays.equals(next(SIGNATURE.length), SIGNATURE)) {
            throw problem(
                    "its signature is damaged, as happens when a file is copied as text", "Copy it again, as binary");
        }
        int version = file.readUnsignedShort();
        if (version != VERSION) {
            throw problem(
                    "it is a snapshot of version " + version + ", and this ibmad reads version " + VERSION,
                    "Use a newer ibmad");
        }
        ByteBuffer table = ByteBuffer.wrap(next(file.readUnsignedShort() * ENTRY_SIZE));
        long end = file.getFilePointer();
        long total = 0;
        byte[] tag = new byte[Integer.BYTES];
        while (table.hasRemaining()) {
            table.get(tag);
            long packedSize = Integer.toUnsignedLong(table.getInt());
            long size = Integer.toUnsignedLong(table.getInt());
            total += Math.max(size, packedSize);
            if (total > MAX_SIZE) {
                throw problem("it unpacks to more than the limit of 1 GiB", "");
            }
            sections.put(new String(tag, US_ASCII), new Section(end, (int) packedSize, (int) size));
            end += packedSize;
        }
        if (file.length() != end) {
            throw problem(
                    (file.length() < end ? "it is cut short" : "it is damaged") + ": it has " + file.length()
                            + " bytes instead of " + end,
                    "Copy it again");
        }
    }

    private byte[] next(int length) throws IOException {
        byte[] bytes = new byte[length];
        file.readFully(bytes);
        return bytes;
    }

    private <T> T section(String tag, Function<Input, T> reader) {
        Section section = sections.get(tag);
        if (section == null) {
            throw problem("it is damaged: it has no section " + tag, "");
        }
        try {
            return reader.apply(new Input(unpack(section)));
        } catch (IOException | DataFormatException | IllegalArgumentException e) {
            throw problem("its section " + tag + " is damaged: " + e.getMessage(), "");
        }
    }

    /** The array grows only as data arrives, so a wrong size in the table takes no memory. */
    private byte[] unpack(Section section) throws IOException, DataFormatException {
        file.seek(section.offset);
        try (Inflater inflater = new Inflater()) {
            inflater.setInput(next(section.packedSize));
            byte[] plain = new byte[0];
            while (inflater.getBytesWritten() == plain.length && plain.length < section.size) {
                int filled = plain.length;
                plain = Arrays.copyOf(plain, (int)
                        Math.min(section.size, Math.max(2L * filled, 32L * section.packedSize + 1)));
                inflater.inflate(plain, filled, plain.length - filled);
            }
            // The checksum follows the last byte, and is verified by asking for more.
            if (inflater.inflate(new byte[1]) != 0
                    || !inflater.finished()
                    || inflater.getBytesWritten() != section.size) {
                throw new DataFormatException("it does not unpack to the " + section.size + " bytes that it should");
            }
            return plain;
        }
    }

    private static void writeAbout(Contents contents, Output out) {
        LocalPort port = contents.port();
        out.optional(contents.source().time(), time -> out.number(ChronoUnit.MICROS.between(Instant.EPOCH, time)))
                .flag(contents.source().simulated())
                .text(port.adapter())
                .number(port.number())
                .number(port.state().code())
                .number(port.physicalState().code())
                .text(port.rate())
                .number(port.lid().value())
                .number(port.lmc())
                .number(port.smLid().value())
                .number(port.smServiceLevel())
                .number(port.gid().prefix())
                .number(port.gid().interfaceId())
                .number(Integer.toUnsignedLong(port.capabilityMask()))
                .number(port.plane())
                .list(contents.samples(), out::number)
                .list(contents.missed(), out::text);
    }

    private Source readSource(Input in) {
        Optional<Instant> time =
                in.flag() ? Optional.of(Instant.EPOCH.plus(in.upTo(LATEST_TIME), ChronoUnit.MICROS)) : Optional.empty();
        return new Source(Source.Kind.SNAPSHOT, name, time, in.flag());
    }

    private Topology readTopology(Source source) {
        Topology topology = section(TOPOLOGY, TopologySection::read);
        return source.simulated() ? topology.asSimulated() : topology;
    }

    private Contents readContents(Input in) {
        Source source = readSource(in);
        LocalPort port = new LocalPort(
                Text.printable(in.text()),
                in.upTo(LidPort.MAX_PORT),
                LocalPort.LinkLayer.INFINIBAND,
                PortState.of(in.upTo(15)),
                PhysicalState.of(in.upTo(15)),
                Text.printable(in.text()),
                in.lid(),
                in.upTo(7),
                in.lid(),
                in.upTo(15),
                new Gid(in.number(), in.number()),
                (int) in.upTo(0xffff_ffffL),
                in.upTo(LidPort.MAX_PORT));
        List<Long> samples = in.list(Contents.MAX_SAMPLES, () -> in.upTo(LONGEST_TAKING));
        List<String> missed = in.list(MOST_MISSED_PARTS, () -> Text.printable(in.text()));
        Topology topology = readTopology(source);
        boolean startsElsewhere = port.smpPortNumber() != 0
                && topology.nodes().stream()
                        .flatMap(node -> node.endPorts().stream())
                        .flatMap(end -> end.route().stream())
                        .anyMatch(route -> route.hopCount() > 0 && route.exitPort(1) != port.smpPortNumber());
        if (startsElsewhere) {
            throw new IllegalArgumentException("the routes do not start at the local port");
        }
        return new Contents(source, port, samples, missed, topology, section(ANSWERS, AnswersSection::read));
    }

    private FileFormatException problem(String problem, String remedy) {
        return new FileFormatException(name, 0, problem, remedy);
    }
}
