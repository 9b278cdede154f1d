package io.ibmad.cli.topology;

import io.ibmad.cli.support.NodeChoice;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "iblinkinfo", description = "Show the state, width, speed and peer of each port.")
public final class IblinkinfoCommand extends TopologyTool {
    @Mixin
    private NodeChoice choice = new NodeChoice();

    @Option(
            names = {"-a", "--all"},
            description = "With -G or -D, also the nodes around that one.")
    private boolean withNeighbours;

    @Option(
            names = {"-n", "--hops"},
            paramLabel = "N",
            description = "How far -a reaches (default: 1). Without -G or -D, only nodes this near the local one.")
    private String hops = "0";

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
        List<Node> nodes = chosenNodes().stream()
                .filter(ofChosenType)
                .filter(node -> !shownPorts(node).isEmpty())
                .toList();
        if (json()) {
            printJson(nodes.stream().map(node -> TopologyJson.nodeWithPorts(node, shownPorts(node))));
        } else {
            LinkLines lines = new LinkLines(oneLine, withSettings);
            nodes.forEach(node -> out().print(lines.of(node, shownPorts(node))));
        }
        warnOfUnknownSpeeds(nodes.stream().flatMap(node -> shownPorts(node).stream()));
        return exitStatus(false);
    }

    private List<Node> chosenNodes() {
        int reach = Numbers.parse("number of hops", hops, 0, Integer.MAX_VALUE);
        Function<Topology, List<Node>> chooser = choice.read();
        Topology topology = topology();
        List<Node> chosen = chooser.apply(topology);
        if (choice.isMade()) {
            return withNeighbours
                    ? chosen.stream()
                            .flatMap(node -> around(node, Math.max(1, reach), topology).stream())
                            .distinct()
                            .toList()
                    : chosen;
        }
        if (reach == 0) {
            return chosen;
        }
        Port local = topology.origin()
                .orElseThrow(() -> new IllegalArgumentException("the file names no local node for -n: add -a and -G"));
        return around(local.node(), reach, topology);
    }

    /** The nodes that are at most so many cables away, in the topology's order. */
    private static List<Node> around(Node centre, int reach, Topology topology) {
        Set<Node> near = new HashSet<>(Set.of(centre));
        List<Node> rim = List.of(centre);
        for (int hop = 0; hop < reach && !rim.isEmpty(); hop++) {
            rim = rim.stream()
                    .flatMap(node -> node.ports().stream())
                    .flatMap(port -> port.peer().stream())
                    .map(Port::node)
                    .filter(near::add)
                    .filter(Node::isSwitch)
                    .toList();
        }
        return topology.nodes().stream().filter(near::contains).toList();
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
