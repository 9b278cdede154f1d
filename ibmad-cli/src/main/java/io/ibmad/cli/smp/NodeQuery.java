package io.ibmad.cli.smp;

import io.ibmad.SubnetManagement;
import io.ibmad.address.Guid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.Answer;
import io.ibmad.failure.NotSupportedException;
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
import java.util.List;

/** Reads the attributes and tables of one node, and lays them out as {@code smpquery} does. */
record NodeQuery(SubnetManagement subnet, Destination node, int port, NodeNameMap names) {
    private static final int NAME_COLUMNS = 32;

    <A extends SmpAttribute<A>> Answer ofNode(String title, AttributeType<A> type) {
        A attribute = get(type, 0);
        return Answer.of(attribute, "# " + title + ": " + node + "\n" + attribute.dump());
    }

    <A extends SmpAttribute<A>> Answer ofPort(String title, AttributeType<A> type) {
        A attribute = get(type, port);
        return Answer.of(attribute, heading(title) + "\n" + attribute.dump());
    }

    Answer portInfo(boolean extended, boolean showKeys) {
        PortInfo info = get(PortInfo.TYPE, PortInfo.modifier(port, extended));
        return Answer.of(
                PortJson.of(info, showKeys), heading("Port info") + "\n" + info.dump(PortInfo.TYPE.fields(), showKeys));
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
        return Answer.of(
                Json.object("description", description, "name", name),
                "Node Description:" + ".".repeat(Math.max(1, NAME_COLUMNS - shown.length())) + shown + "\n");
    }

    Answer pKeys() {
        List<PKey> keys = subnet.pKeys(node.address(), port);
        return Answer.of(keys, TableText.rows(keys, 8, new PKey(0), "pkeys"));
    }

    Answer guids() {
        List<Guid> guids = subnet.guids(node.address());
        return Answer.of(guids, TableText.rows(guids, 2, new Guid(0), "guids"));
    }

    Answer slToVl() {
        List<SlToVlTable> tables = subnet.slToVl(node.address(), port);
        // Only a switch has more than one table, and only there does the output port count.
        return Answer.of(
                tables.stream().map(SlToVlTable::lanes).toList(),
                "# SL2VL table: " + node + "\n" + TableText.slToVl(tables, tables.size() > 1 ? port : 0));
    }

    Answer vlArbitration() {
        VlArbitration tables = subnet.vlArbitration(node.address(), port);
        Object json = Json.object("low", turns(tables.low()), "high", turns(tables.high()));
        if (port == 0
                && get(NodeInfo.TYPE, 0).isSwitch()
                && !get(SwitchInfo.TYPE, 0).enhancedPort0()) {
            return Answer.of(json, heading("No VLArbitration tables (BSP0)") + "\n");
        }
        return Answer.of(
                json,
                heading("VLArbitration tables")
                        + " LowCap " + tables.low().size() + " HighCap "
                        + tables.high().size() + "\n"
                        + TableText.vlArbitration("Low", tables.low())
                        + TableText.vlArbitration("High", tables.high()));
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
