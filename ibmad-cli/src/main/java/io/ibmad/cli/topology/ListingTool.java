package io.ibmad.cli.topology;

import io.ibmad.Fabric;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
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
            return warnOfGaps(names.applyTo(TopologyFile.read(input)));
        }
        try (Fabric fabric = openForDiscovery()) {
            return discover(fabric, names);
        }
    }

    /** A script must be able to tell a listing with gaps from a whole one. */
    static int status(Topology topology) {
        return topology.gaps().isEmpty() ? ExitStatus.OK : ExitStatus.FAILURE;
    }
}
