package io.ibmad.cli.topology;

import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "ibhosts", description = "List the channel adapters.")
public final class IbhostsCommand extends NodeListTool {
    @Override
    List<Node> select(Topology topology) {
        return topology.adapters();
    }
}
