package io.ibmad.cli.sa;

import io.ibmad.SubnetAdministration;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Field;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.NodeNameMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The words after saquery's options and query name. */
record Arguments(List<String> words, SubnetAdministration administration, NodeNameMap names, Consumer<String> warn) {
    /** Warns of the words that the query ignores, as the C tool does in silence. */
    void atMost(int count) {
        if (words.size() > count) {
            warn.accept("This query has no use for '" + Text.excerpt(words.get(count)) + "', which is ignored.");
        }
    }

    /** The one word that the query needs. */
    String only(String what) {
        atMost(1);
        if (words.isEmpty()) {
            throw new IllegalArgumentException("this query needs a " + what);
        }
        return words.getFirst();
    }

    /** Reads a word such as {@code 7/1/0} or {@code leaf1//3}, if it is given, into a LID and the fields after it. */
    <R extends SaRecord<R>> SaQuery<R> select(SaQuery<R> all, int index, List<Field<R>> fields) {
        if (index >= words.size()) {
            return all;
        }
        String word = words.get(index);
        // A word for one field is not split, because the name of a managed switch holds a slash.
        String[] parts = fields.size() == 1 ? new String[] {word} : word.split("/", -1);
        if (parts.length > fields.size()) {
            throw new IllegalArgumentException("'" + Text.excerpt(word) + "' has more parts than " + fields);
        }
        SaQuery<R> query = all;
        for (int i = 0; i < parts.length; i++) {
            Field<R> field = fields.get(i);
            if (!parts[i].isEmpty()) {
                query = i == 0 && field.isNumber()
                        ? query.where(field, lid(parts[i]))
                        : RecordFilters.where(query, field, parts[i]);
            }
        }
        return query;
    }

    /** The ports of the nodes with this name; at least one. */
    List<NodeRecord> named(String name) {
        List<NodeRecord> exact = administration.nodesNamed(name, names);
        List<NodeRecord> ports = exact.isEmpty() ? looselyNamed(name) : exact;
        if (ports.isEmpty()) {
            throw new NotFoundException(
                    "find",
                    "node '" + Text.excerpt(name) + "'",
                    "no node has this name",
                    "'saquery -D' lists the names");
        }
        return ports;
    }

    /** The administrator matches only whole descriptions, so a host's or a switch's own name is looked up here. */
    private List<NodeRecord> looselyNamed(String name) {
        Map<Guid, List<NodeRecord>> records = administration.getTable(NodeRecord.TYPE).stream()
                .collect(Collectors.groupingBy(port -> port.nodeInfo().nodeGuid()));
        TopologyBuilder nodes = Topology.builder();
        records.forEach((guid, ports) -> nodes.add(ports.getFirst().nodeInfo().nodeType(), guid, 1)
                .description(ports.getFirst().description().text()));
        return names.applyTo(nodes.build()).names().nodes(name).stream()
                .flatMap(node -> records.getOrDefault(node.guid(), List.of()).stream())
                .toList();
    }

    /** The first port of the one node with this name. */
    NodeRecord unique(String name) {
        Map<Guid, NodeRecord> nodes = new LinkedHashMap<>();
        named(name).forEach(port -> nodes.putIfAbsent(port.nodeInfo().nodeGuid(), port));
        if (nodes.size() > 1) {
            String candidates = nodes.values().stream()
                    .map(node -> node.description().text() + " (LID " + node.lid() + ")")
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException(nodes.size() + " nodes have the name '" + Text.excerpt(name) + "': "
                    + Text.excerpt(candidates) + "; 'saquery -L' lists their LIDs");
        }
        return nodes.values().iterator().next();
    }

    /** Reads a LID, or looks up what is not written like a number. */
    Lid lid(String text) {
        return text.matches("-?\\d+|0[xX]\\p{XDigit}*")
                ? new Lid(Numbers.parse("LID", text, 1, 0xffff))
                : unique(text).lid();
    }
}
