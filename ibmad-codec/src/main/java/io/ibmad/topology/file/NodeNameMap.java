package io.ibmad.topology.file;

import io.ibmad.address.Guid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An administrator's names for nodes, from a file with lines such as {@code 0x0008f10400411a08 "leaf 3"}. Quotes are
 * optional, {@code #} outside them starts a comment, and the first entry for a GUID wins.
 */
public final class NodeNameMap {
    /** The map that names no node. */
    public static final NodeNameMap EMPTY = new NodeNameMap(Map.of());

    private static final Pattern ENTRY = Pattern.compile(
            "(?<guid>[^\\s\"#]++)\\s*+(?:\"(?<quoted>[^\"]++)\"\\s*+|(?<bare>[^\"#]++))(?:#.*)?", Pattern.DOTALL);

    private final Map<Guid, String> names;

    private NodeNameMap(Map<Guid, String> names) {
        this.names = names;
    }

    /**
     * Reads a node-name-map file.
     *
     * @throws FileFormatException if it cannot be read, or a line is no entry
     */
    public static NodeNameMap read(Path path) {
        return read(TextFile.read(path));
    }

    /** Reads the text of a node-name-map file, as {@link #read(Path)} does. */
    public static NodeNameMap read(TextFile file) {
        Map<Guid, String> names = new HashMap<>();
        file.forEachLine((text, _) -> {
            String line = text.strip();
            if (line.isEmpty() || line.startsWith("#")) {
                return;
            }
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                throw new IllegalArgumentException(
                        "expected a node GUID and a \"name\", but found '" + Text.excerpt(line) + "'");
            }
            String quoted = entry.group("quoted");
            names.putIfAbsent(
                    Guid.parse(entry.group("guid")),
                    Text.printable(quoted != null ? quoted : entry.group("bare").strip()));
        });
        return new NodeNameMap(names);
    }

    /** The name given to this node GUID, safe to print. */
    public Optional<String> name(Guid node) {
        return Optional.ofNullable(names.get(node));
    }

    /** The name given to this node GUID, or else the node's own description; safe to print. */
    public String name(Guid node, String description) {
        return name(node).orElseGet(() -> Text.printable(description));
    }

    /** Returns the topology with these names on its nodes. Their descriptions stay. */
    public Topology applyTo(Topology topology) {
        if (names.isEmpty()) {
            return topology;
        }
        TopologyBuilder named = topology.toBuilder();
        names.forEach((guid, name) ->
                topology.node(guid).ifPresent(_ -> named.node(guid).name(name)));
        return named.build();
    }
}
