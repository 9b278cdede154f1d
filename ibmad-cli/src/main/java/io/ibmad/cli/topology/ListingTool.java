package io.ibmad.cli.topology;

import io.ibmad.Fabric;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.TopologyFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works as well on a saved topology as on the live fabric. */
abstract class ListingTool extends DiscoveringTool {
    @Option(
            names = {"-i", "--input"},
            paramLabel = "FILE",
            description = "Use a saved topology instead of the fabric.")
    @Nullable
    Path input;

    final Topology topology() {
        NodeNameMap names = names();
        if (input != null) {
            return load(input, names);
        }
        try (Fabric fabric = openForDiscovery()) {
            return discover(fabric, names);
        }
    }

    /** Reads a saved topology, and warns of its gaps. */
    final Topology load(Path file, NodeNameMap names) {
        return warnOfGaps(names.applyTo(TopologyFile.read(file)));
    }
}
