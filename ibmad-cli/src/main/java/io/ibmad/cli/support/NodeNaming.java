package io.ibmad.cli.support;

import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A mixin: the option that gives nodes names of the operator's choosing. */
@SuppressWarnings("NullAway.Init") // picocli sets the command
public final class NodeNaming {
    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Names for nodes: lines of GUID \"name\".")
    private @Nullable Path file;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    /** Reads the map, which is empty without the option, and warns of the entries that it skips. */
    public NodeNameMap read() {
        NodeNameMap names = file == null ? NodeNameMap.EMPTY : NodeNameMap.read(file);
        names.warnings().forEach(((Tool) command.userObject())::warn);
        return names;
    }
}
