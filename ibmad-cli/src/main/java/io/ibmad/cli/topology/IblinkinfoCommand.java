package io.ibmad.cli.topology;

import io.ibmad.cli.support.NodeChoice;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "iblinkinfo", description = "Show the state, width, speed and peer of each port.")
public final class IblinkinfoCommand extends TopologyTool {
    @Mixin
    private NodeChoice choice = new NodeChoice();

    private Predicate<Node> ofChosenType = _ -> true;

    @Option(
            names = {"-d", "--down"},
            description = "Only ports that are down.")
    private boolean onlyDown;

    @Option(
            names = {"-l", "--line"},
            description = "Put all about a port on one line.")
    private boolean oneLine;

    @Option(
            names = {"-p", "--additional"},
            description = "Add the HOQLife and VLStallCount settings.")
    private boolean withSettings;

    /** The C tool accepts this and ignores it. */
    @Option(names = "-R", hidden = true)
    boolean ignored;

    @Option(names = "--switch", paramLabel = "GUID", hidden = true)
    void byPortGuid(String guid) {
        choice.byPortGuid(guid);
    }

    @Option(names = "--switches-only", description = "Only switches.")
    void onlySwitches(boolean given) {
        ofChosenType = given ? Node::isSwitch : ofChosenType;
    }

    @Option(names = "--cas-only", description = "Only channel adapters.")
    void onlyAdapters(boolean given) {
        ofChosenType = given ? node -> node.type().equals(NodeType.CHANNEL_ADAPTER) : ofChosenType;
    }

    @Override
    public Integer call() {
        List<Node> nodes = choice.read().apply(topology()).stream()
                .filter(ofChosenType)
                .filter(node -> !shownPorts(node).isEmpty())
                .toList();
        if (json()) {
            printJson(nodes.stream().map(node -> TopologyJson.nodeWithPorts(node, shownPorts(node))));
        } else {
            LinkLines lines = new LinkLines(oneLine, withSettings);
            nodes.forEach(node -> out().print(lines.of(node, shownPorts(node))));
        }
        return exitStatus(false);
    }

    private List<Port> shownPorts(Node node) {
        return node.ports().stream()
                .filter(port -> port.isUp() ? !onlyDown : isKnownDown(port))
                .toList();
    }

    /** A file lists only cabled ports, and says nothing of an adapter's others, which may be in another subnet. */
    private boolean isKnownDown(Port port) {
        return port.portInfo().isPresent() || (input != null && port.node().isSwitch() && !port.isStateUnknown());
    }
}
