package io.ibmad.cli.topology;

import io.ibmad.cli.support.TopologyTool;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** What ibhosts, ibswitches, ibrouters and ibnodes share, which is all but the choice of nodes. */
abstract class NodeListTool extends TopologyTool {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as -i FILE.")
    private @Nullable Path file;

    abstract List<Node> select(Topology topology);

    @Override
    public final Integer call() {
        if (file != null) {
            if (input != null) {
                throw new IllegalArgumentException("give the topology file once, with or without -i");
            }
            input = file;
        }
        List<Node> nodes = select(topology());
        if (json()) {
            printJson(nodes.stream().map(TopologyJson::node));
        } else {
            nodes.forEach(node -> out().println(line(node)));
        }
        return exitStatus(false);
    }

    private static String line(Node node) {
        String common = "\t: " + node.guid() + " ports " + node.portCount() + " \"" + node.name() + "\"";
        if (!node.isSwitch()) {
            return (node.type().equals(NodeType.ROUTER) ? "Rt" : "Ca") + common;
        }
        Port port0 = node.port(0);
        return "Switch" + common + (node.hasEnhancedPort0() ? " enhanced" : " base") + " port 0 lid " + port0.lid()
                + " lmc " + port0.lmc();
    }
}
