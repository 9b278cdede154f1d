package io.ibmad.cli.topology;

import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "ibnodes", description = "List the channel adapters and then the switches.")
public final class IbnodesCommand extends NodeListTool {
    @Override
    List<Node> select(Topology topology) {
        return Stream.concat(topology.adapters().stream(), topology.switches().stream())
                .toList();
    }
}
