package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.SubnetManagement;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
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
    private static final int NAME_COLUMNS = 32;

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

    private record Answer(String text, Object json) {}

    @Override
    public Integer call() {
        Function<Query, Answer> question = question();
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
            Answer answer = question.apply(
                    new Query(fabric.subnet(), Destination.of(node.in(fabric), fabric), port.in(fabric), names));
            if (json()) {
                printJson(answer.json());
            } else {
                out().print(answer.text());
            }
        }
        return ExitStatus.OK;
    }

    private Function<Query, Answer> question() {
        return switch (operation.toLowerCase(Locale.ROOT)) {
            case "nodeinfo", "ni" -> query -> query.ofNode("Node info", NodeInfo.TYPE);
            case "switchinfo", "si" -> query -> query.ofNode("Switch info", SwitchInfo.TYPE);
            case "mlnxextportinfo", "mepi" ->
                query -> query.ofPort("MLNX ext Port info", MellanoxExtendedPortInfo.TYPE);
            case "portinfo", "pi" -> query -> query.portInfo(extended, keys.shown);
            case "portinfoextended", "pie" -> Query::portInfoExtended;
            case "nodedesc", "nd" -> Query::description;
            case "pkeytable", "pkeys" -> Query::pKeys;
            case "guidinfo", "gi" -> Query::guids;
            case "sl2vltable", "sl2vl" -> Query::slToVl;
            case "vlarbitration", "vlarb" -> Query::vlArbitration;
            default ->
                throw new IllegalArgumentException(
                        "there is no operation '" + Text.excerpt(operation) + "' (see 'ibmad smpquery --help')");
        };
    }

    private record Query(SubnetManagement subnet, Destination node, int port, NodeNameMap names) {
        <A extends SmpAttribute<A>> Answer ofNode(String title, AttributeType<A> type) {
            A attribute = get(type, 0);
            return new Answer("# " + title + ": " + node + "\n" + attribute.dump(), attribute);
        }

        <A extends SmpAttribute<A>> Answer ofPort(String title, AttributeType<A> type) {
            A attribute = get(type, port);
            return new Answer(heading(title) + "\n" + attribute.dump(), attribute);
        }

        Answer portInfo(boolean extended, boolean showKeys) {
            PortInfo info = get(PortInfo.TYPE, PortInfo.modifier(port, extended));
            return new Answer(
                    heading("Port info") + "\n" + info.dump(PortInfo.TYPE.fields(), showKeys),
                    PortJson.of(info, showKeys));
        }

        Answer portInfoExtended() {
            if (!subnet.port(node.address(), port).endPort().has(PortCapability.PORT_INFO_EXTENDED)) {
                throw new NotSupportedException(
                        "get PortInfoExtended of", node + " port " + port, "the port does not announce it", "");
            }
            return ofPort("Port info Extended", PortInfoExtended.TYPE);
        }

        Answer description() {
            String description = get(NodeDescription.TYPE, 0).text();
            String name = names.equals(NodeNameMap.EMPTY)
                    ? Text.printable(description)
                    : names.name(get(NodeInfo.TYPE, 0).nodeGuid(), description);
            String shown = Text.printable(name);
            return new Answer(
                    "Node Description:" + ".".repeat(Math.max(1, NAME_COLUMNS - shown.length())) + shown + "\n",
                    Json.object("description", description, "name", name));
        }

        Answer pKeys() {
            List<PKey> keys = subnet.pKeys(node.address(), port);
            return new Answer(TableText.rows(keys, 8, new PKey(0), "pkeys"), keys);
        }

        Answer guids() {
            List<Guid> guids = subnet.guids(node.address());
            return new Answer(TableText.rows(guids, 2, new Guid(0), "guids"), guids);
        }

        Answer slToVl() {
            List<SlToVlTable> tables = subnet.slToVl(node.address(), port);
            // Only a switch has more than one table, and only there does the output port count.
            return new Answer(
                    "# SL2VL table: " + node + "\n" + TableText.slToVl(tables, tables.size() > 1 ? port : 0),
                    tables.stream().map(SlToVlTable::lanes).toList());
        }

        Answer vlArbitration() {
            VlArbitration tables = subnet.vlArbitration(node.address(), port);
            Object json = Json.object("low", turns(tables.low()), "high", turns(tables.high()));
            if (port == 0
                    && get(NodeInfo.TYPE, 0).isSwitch()
                    && !get(SwitchInfo.TYPE, 0).enhancedPort0()) {
                return new Answer(heading("No VLArbitration tables (BSP0)") + "\n", json);
            }
            return new Answer(
                    heading("VLArbitration tables")
                            + " LowCap " + tables.low().size() + " HighCap "
                            + tables.high().size() + "\n"
                            + TableText.vlArbitration("Low", tables.low())
                            + TableText.vlArbitration("High", tables.high()),
                    json);
        }

        private static Object turns(List<VlArbitration.Turn> table) {
            return table.stream().map(turn -> Json.object("lane", turn.lane(), "weight", turn.weight()));
        }

        private <A extends SmpAttribute<A>> A get(AttributeType<A> type, int modifier) {
            return subnet.get(type, node.address(), modifier);
        }

        private String heading(String title) {
            return "# " + title + ": " + node + " port " + port;
        }
    }
}
