package io.ibmad.internal.snapshot.format;

import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.InputFile;
import io.ibmad.internal.snapshot.CapturePort;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.SavedPort;
import io.ibmad.internal.snapshot.SnapshotPort;
import io.ibmad.internal.snapshot.ibdiagnet.DbCsv;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Opens a file of any kind that holds a fabric. Its first bytes tell the kind. */
public final class SavedFiles {
    private static final int START_LENGTH = 16;

    private SavedFiles() {}

    /** A transport that answers from a snapshot, a capture, a topology file or ibdiagnet's db_csv. */
    public static SavedPort open(Path file) {
        return InputFile.isCapture(start(file)) ? new CapturePort(file) : new SnapshotPort(read(file));
    }

    /** Reads a snapshot, a topology file or ibdiagnet's db_csv. */
    public static Contents read(Path file) {
        if (InputFile.isSnapshot(start(file))) {
            return SnapshotFile.read(file);
        }
        TextFile text = TextFile.read(file);
        return DbCsv.isOne(text) ? DbCsv.read(text) : Contents.ofTopologyFile(file, TopologyFile.read(text, file));
    }

    /** The topology in a file, without reading more than that needs. Empty for a capture, which must be replayed. */
    public static Optional<Topology> readTopology(Path file) {
        byte[] start = start(file);
        if (InputFile.isSnapshot(start)) {
            return Optional.of(SnapshotFile.readTopology(file));
        }
        if (InputFile.isCapture(start)) {
            return Optional.empty();
        }
        TextFile text = TextFile.read(file);
        return Optional.of(DbCsv.isOne(text) ? DbCsv.read(text).topology() : TopologyFile.read(text, file));
    }

    /** A pipe can be read only once, so it is taken for text. The reader of text also explains an unreadable file. */
    private static byte[] start(Path file) {
        if (!Files.isRegularFile(file)) {
            return new byte[0];
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(START_LENGTH);
        } catch (IOException _) {
            return new byte[0];
        }
    }
}
