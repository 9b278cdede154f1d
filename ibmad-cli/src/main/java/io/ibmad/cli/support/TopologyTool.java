package io.ibmad.cli.support;

import io.ibmad.Fabric;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that can take a saved topology in place of a discovery. */
public abstract class TopologyTool extends DiscoveringTool {
    @Option(
            names = {"-i", "--input"},
            paramLabel = "FILE",
            description = "Use a saved topology instead of discovering one.")
    protected @Nullable Path input;

    /** The topology, for a command that needs nothing else: with a file, no port is opened. */
    protected final Topology topology() {
        NodeNameMap names = names();
        if (input != null) {
            return load(input, names);
        }
        try (Fabric fabric = openForDiscovery()) {
            return discover(fabric, names);
        }
    }

    /** The topology, for a command that goes on to read the fabric. */
    protected final Topology topology(Fabric fabric, NodeNameMap names) {
        return input == null ? discover(fabric, names) : load(input, names);
    }

    /** Reads a saved topology, and warns of its gaps. */
    protected final Topology load(Path file, NodeNameMap names) {
        Topology saved = Snapshot.readTopology(file);
        if (saved.isSimulated()) {
            warn(file + " describes a simulated fabric.");
        }
        return warnOfGaps(names.applyTo(saved));
    }
}
