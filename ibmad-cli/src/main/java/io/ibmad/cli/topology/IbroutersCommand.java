package io.ibmad.cli.topology;

import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "ibrouters", description = "List the routers.")
public final class IbroutersCommand extends NodeListTool {
    @Override
    List<Node> select(Topology topology) {
        return topology.routers();
    }
}
