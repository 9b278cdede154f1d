package io.ibmad.cli.topology;

import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "ibswitches", description = "List the switches.")
public final class IbswitchesCommand extends NodeListTool {
    @Override
    List<Node> select(Topology topology) {
        return topology.switches();
    }
}
