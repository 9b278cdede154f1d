package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.cli.support.Answer;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.KeyDisplay;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.text.Text;
import io.ibmad.topology.file.NodeNameMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows one subnet management attribute or table. */
@Command(
        name = "smpquery",
        description = "Show an attribute or a table of a node.",
        footer = {
            "%nOperations, in either case:",
            "  NodeInfo (NI), NodeDesc (ND), SwitchInfo (SI), GUIDInfo (GI)",
            "and, for a port (default: 0):",
            "  PortInfo (PI), PortInfoExtended (PIE), MlnxExtPortInfo (MEPI),",
            "  PKeyTable (PKeys), SL2VLTable (SL2VL), VLArbitration (VLArb)"
        })
public final class SmpqueryCommand extends FabricTool {

    @Mixin
    private NodeAddressing addressing = new NodeAddressing();

    @Mixin
    private KeyDisplay keys = new KeyDisplay();

    @Option(
            names = {"-c", "--combined"},
            description = "The address is a switch's LID and then a directed route from it, such as 6 0,12.")
    private boolean combined;

    @Option(
            names = {"-x", "--extended"},
            description = "Tell the port that extended speeds are understood.")
    private boolean extended;

    @Parameters(index = "0", paramLabel = "OPERATION", description = "What to show; see below.")
    private String operation = "";

    @Parameters(index = "1", paramLabel = "ADDRESS", description = "The node.")
    private String address = "";

    @Parameters(
            index = "2..3",
            arity = "0..2",
            paramLabel = "PORT",
            description = "The port; with -c, after the route.")
    private List<String> rest = new ArrayList<>();

    @Override
    public Integer call() {
        Function<NodeQuery, Answer> question = question();
        if (combined ? rest.isEmpty() : rest.size() > 1) {
            throw new IllegalArgumentException(
                    combined ? "-c needs a LID and a route, such as 6 0,12" : "only one port may follow the address");
        }
        DirectedRoute route = combined ? DirectedRoute.parse(rest.removeFirst()).startingAt(Lid.parse(address)) : null;
        String portText = rest.isEmpty() ? "0" : rest.getFirst();
        Given<NodeAddress> node = route != null ? _ -> route : addressing.node(address, portText);
        Given<Integer> port = addressing.portNumber(address, portText);
        NodeNameMap names = addressing.read();
        try (Fabric fabric = open()) {
            Destination destination = Destination.of(node.in(fabric), fabric);
            printAnswer(question.apply(new NodeQuery(fabric.subnet(), destination, port.in(fabric), names)));
        }
        return ExitStatus.OK;
    }

    private Function<NodeQuery, Answer> question() {
        return switch (operation.toLowerCase(Locale.ROOT)) {
            case "nodeinfo", "ni" -> query -> query.ofNode("Node info", NodeInfo.TYPE);
            case "switchinfo", "si" -> query -> query.ofNode("Switch info", SwitchInfo.TYPE);
            case "mlnxextportinfo", "mepi" ->
                query -> query.ofPort("MLNX ext Port info", MellanoxExtendedPortInfo.TYPE);
            case "portinfo", "pi" -> query -> query.portInfo(extended, keys.shown());
            case "portinfoextended", "pie" -> NodeQuery::portInfoExtended;
            case "nodedesc", "nd" -> NodeQuery::description;
            case "pkeytable", "pkeys" -> NodeQuery::pKeys;
            case "guidinfo", "gi" -> NodeQuery::guids;
            case "sl2vltable", "sl2vl" -> NodeQuery::slToVl;
            case "vlarbitration", "vlarb" -> NodeQuery::vlArbitration;
            default ->
                throw new IllegalArgumentException(
                        "there is no operation '" + Text.excerpt(operation) + "' (see 'ibmad smpquery --help')");
        };
    }
}
