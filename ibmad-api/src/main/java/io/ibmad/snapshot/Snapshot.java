package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.internal.codec.AtomicFile;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.SnapshotPort;
import io.ibmad.internal.snapshot.format.SavedFiles;
import io.ibmad.internal.snapshot.format.SnapshotFile;
import io.ibmad.topology.Topology;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a fabric answered at one time. It opens as a fabric, so every read call works on it. Immutable.
 *
 * {@snippet :
 * Snapshot.take(fabric).write(Path.of("tonight.snap"));
 *
 * try (Fabric then = Fabric.open(Path.of("tonight.snap"))) {
 *     System.out.println(then.perfCounters(7, 1));
 * }
 * }
 *
 * <p>What it does not hold is {@linkplain io.ibmad.failure.Outcome.Kind#NOT_APPLICABLE not applicable}, and what failed
 * when it was taken fails again, at once. It holds no key.
 */
public final class Snapshot {
    /** The most samples of the counters in a snapshot. */
    public static final int MAX_SAMPLES = Contents.MAX_SAMPLES;

    private final Contents contents;

    private Snapshot(Contents contents) {
        this.contents = contents;
    }

    /** Reads the whole fabric, with one sample of the counters. What does not answer is noted, and the rest is read. */
    public static Snapshot take(Fabric fabric) {
        return take(fabric, 1, Duration.ofSeconds(1), _ -> {});
    }

    /**
     * Takes a snapshot with several samples of the counters. Opened, it starts at the first, and each {@linkplain
     * io.ibmad.transport.Timekeeper#sleepUntil sleep on its clock} leads to the next.
     *
     * @param observer runs on this thread about ten times a second; if it throws, so does this
     */
    public static Snapshot take(Fabric fabric, int samples, Duration interval, Consumer<SnapshotProgress> observer) {
        return new Snapshot(SnapshotTaker.take(
                fabric,
                Numbers.checkRange("number of samples", samples, 1, MAX_SAMPLES),
                Settings.checkDuration("interval", interval),
                (part, requests) -> observer.accept(new SnapshotProgress(part, requests))));
    }

    /**
     * Reads a snapshot, or what a topology file or ibdiagnet's {@code db_csv} holds of one.
     *
     * @throws io.ibmad.failure.FileFormatException if the file is cut, damaged, too new or too large
     */
    public static Snapshot read(Path file) {
        return new Snapshot(SavedFiles.read(file));
    }

    /** Reads only the topology, which is much faster, of any file that {@link Fabric#open(Path)} takes. */
    public static Topology readTopology(Path file) {
        return SavedFiles.readTopology(file).orElseGet(() -> {
            try (Fabric replay = Fabric.open(file)) {
                return replay.discover();
            }
        });
    }

    /**
     * Saves the snapshot. The file is replaced in one step or not at all.
     *
     * @throws IOException if it cannot be written
     */
    public void write(Path file) throws IOException {
        AtomicFile.write(file, SnapshotFile.encode(contents));
    }

    /** A new port that answers from the snapshot: {@code Fabric.open(snapshot.port())}. */
    public MadTransport port() {
        return new SnapshotPort(contents);
    }

    /** Where and when it was taken. */
    public Source source() {
        return contents.source();
    }

    /** What discovery found, with its gaps. */
    public Topology topology() {
        return contents.topology();
    }

    /** How many samples of the counters it has. */
    public int sampleCount() {
        return contents.samples().size();
    }

    /** What failed or was not asked when it was taken: a line for each part, with its first cause. */
    public List<String> missed() {
        return contents.missed();
    }
}
