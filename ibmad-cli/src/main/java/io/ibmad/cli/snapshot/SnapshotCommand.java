package io.ibmad.cli.snapshot;

import io.ibmad.Fabric;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.OutputFile;
import io.ibmad.cli.support.SamplingOptions;
import io.ibmad.internal.codec.AtomicFile;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ibmad snapshot}. */
@Command(
        name = "snapshot",
        description = "Save what the fabric answers, for any command to read later with --from.",
        footer = "%nThe exit status is 3 if anything went unread. The snapshot is saved all the same, and says so.")
@SuppressWarnings("NullAway.Init") // picocli sets the file
public final class SnapshotCommand extends DiscoveringTool {
    @Mixin
    private SamplingOptions sampling = new SamplingOptions();

    @Option(names = "--force", description = "Replace FILE even if the topology has gaps.")
    private boolean force;

    @Parameters(paramLabel = "FILE", description = "Write to this file, replacing it in one step.")
    private Path file;

    @Override
    public Integer call() {
        int howMany = sampling.count(Snapshot.MAX_SAMPLES);
        Duration apart = sampling.interval();
        checkDestination();
        Snapshot snapshot;
        try (Fabric fabric = openForDiscovery()) {
            snapshot = withProgress(show -> Snapshot.take(
                    fabric,
                    howMany,
                    apart,
                    progress -> show.accept(
                            "Reading the " + progress.part() + ": " + progress.requests() + " requests so far")));
        }
        Path saved = save(snapshot);
        snapshot.missed().forEach(this::warnOfMissing);
        Topology topology = snapshot.topology();
        if (json()) {
            printJson(Json.object(
                    "source",
                    source(),
                    "file",
                    saved.toString(),
                    "nodes",
                    topology.nodes().size(),
                    "links",
                    topology.links().size(),
                    "samples",
                    snapshot.sampleCount(),
                    "missed",
                    snapshot.missed()));
        } else {
            out().println(sourceLine(source()));
            out().println("Saved " + topology + " in " + Text.printable(saved.toString()) + ".");
        }
        return exitStatus(false);
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }

    /** A large fabric takes minutes to read, which a mistake in the file's name should not waste. */
    private void checkDestination() {
        if (file.toString().equals("-") || Files.isDirectory(file)) {
            throw new IllegalArgumentException(
                    "name a file for the snapshot, not '" + Text.excerpt(file.toString()) + "'");
        }
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw OutputFile.cannotWrite(file, new NoSuchFileException(file.toString()));
        }
    }

    /** A snapshot of a broken fabric is worth having, but not at the price of the last one of the whole fabric. */
    private Path save(Snapshot snapshot) {
        try {
            boolean keep = !force && !snapshot.topology().gaps().isEmpty() && AtomicFile.wouldReplaceData(file);
            Path target = file;
            for (int number = 1; keep && Files.exists(target); number++) {
                target = Path.of(file + "." + number);
            }
            snapshot.write(target);
            if (keep) {
                warn(file + " is left as it was, because the topology has gaps. Add --force to replace it.");
            }
            return target;
        } catch (IOException e) {
            throw OutputFile.cannotWrite(file, e);
        }
    }
}
