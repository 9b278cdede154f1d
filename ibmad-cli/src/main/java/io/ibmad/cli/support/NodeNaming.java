package io.ibmad.cli.support;

import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: the option that gives nodes names of the operator's choosing. */
public final class NodeNaming {
    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Names for nodes: lines of GUID \"name\".")
    private @Nullable Path file;

    /** Reads the map, which is empty without the option. */
    public NodeNameMap read() {
        return file == null ? NodeNameMap.EMPTY : NodeNameMap.read(file);
    }
}
