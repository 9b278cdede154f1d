package io.ibmad.cli.sa;

import io.ibmad.SubnetAdministration;
import io.ibmad.address.Lid;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.text.Text;
import io.ibmad.topology.file.NodeNameMap;
import java.util.List;

/** Finds nodes by their description, or by their name in the node name map. */
record NodeFinder(SubnetAdministration administration, NodeNameMap names) {
    /** The ports of the nodes with this name; at least one. */
    List<NodeRecord> named(String name) {
        // The subnet administrator knows nothing of the map.
        List<NodeRecord> ports = names.equals(NodeNameMap.EMPTY)
                ? administration.getTable(NodeRecord.describedAs(name))
                : administration.getTable(NodeRecord.TYPE).stream()
                        .filter(port -> hasName(port, name))
                        .toList();
        if (ports.isEmpty()) {
            throw new NotFoundException(
                    "find",
                    "node '" + Text.excerpt(name) + "'",
                    "no node has this name",
                    "Give all of it, as 'saquery -D' lists it");
        }
        return ports;
    }

    /** The first port of the one node with this name. */
    NodeRecord unique(String name) {
        List<NodeRecord> ports = named(name);
        long nodes = ports.stream()
                .map(port -> port.nodeInfo().nodeGuid())
                .distinct()
                .count();
        if (nodes > 1) {
            throw new IllegalArgumentException(
                    nodes + " nodes have the name '" + Text.excerpt(name) + "': 'saquery -L' lists their LIDs");
        }
        return ports.getFirst();
    }

    /** Reads a LID, or looks up what is not written like a number. */
    Lid lid(String text) {
        return text.matches("-?\\d+|0[xX]\\p{XDigit}*")
                ? new Lid(Numbers.parse("LID", text, 1, 0xffff))
                : unique(text).lid();
    }

    private boolean hasName(NodeRecord port, String name) {
        return port.description().text().equals(name)
                || names.name(port.nodeInfo().nodeGuid()).filter(name::equals).isPresent();
    }
}
