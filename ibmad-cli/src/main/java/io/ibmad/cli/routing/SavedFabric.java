package io.ibmad.cli.routing;

import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Topology;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** An option group: files to work from in place of the live fabric. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SavedFabric {
    @Option(
            names = {"-i", "--input"},
            required = true,
            paramLabel = "FILE",
            description = "A saved topology, to use in place of the live fabric.")
    private Path topology;

    @Option(
            names = "--tables",
            required = true,
            paramLabel = "PATH",
            description = "Saved output of dump_fts or ibroute: a file or a folder of them. May be repeated.")
    private List<Path> tables;

    Path topologyFile() {
        return topology;
    }

    Topology topology() {
        return Snapshot.readTopology(topology);
    }

    ForwardingTables tables() {
        return ForwardingFile.read(tables.toArray(Path[]::new));
    }
}
