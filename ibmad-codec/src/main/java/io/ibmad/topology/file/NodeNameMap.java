package io.ibmad.topology.file;

import io.ibmad.address.Guid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.InputFile;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
    public static final NodeNameMap EMPTY = new NodeNameMap(Map.of(), List.of());

    private static final Pattern ENTRY = Pattern.compile(
            "(?<guid>[^\\s\"#]++)\\s*+(?:\"(?<quoted>[^\"]*+)\"\\s*+|(?<bare>[^\"#]*+))(?:#.*)?", Pattern.DOTALL);

    /** What decoding leaves of a byte that is not UTF-8. */
    private static final char UNDECODED = '\ufffd';

    private final Map<Guid, String> names;
    private final List<String> warnings;

    private NodeNameMap(Map<Guid, String> names, List<String> warnings) {
        this.names = names;
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Reads a node-name-map file.
     *
     * @throws FileFormatException if it cannot be read, or a line is no entry
     */
    public static NodeNameMap read(Path path) {
        return TextFile.read(path, NodeNameMap::read);
    }

    /** Reads the text of a node-name-map file, as {@link #read(Path)} does. */
    public static NodeNameMap read(TextFile file) {
        Map<Guid, String> names = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        file.forEachLine((text, number) -> {
            String line = text.strip();
            if (InputFile.isBlankOrComment(line)) {
                return;
            }
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                throw new IllegalArgumentException(
                        "expected a node GUID and a \"name\", but found '" + Text.excerpt(line) + "'");
            }
            String quoted = entry.group("quoted");
            Guid guid = Guid.parse(entry.group("guid"));
            String name =
                    Text.printable(quoted != null ? quoted : entry.group("bare").strip());
            if (name.indexOf(UNDECODED) >= 0) {
                throw new IllegalArgumentException("the name is not UTF-8: save the file in that encoding");
            }
            String skipped = file + ", line " + number + " is skipped: " + guid;
            if (name.isBlank()) {
                warnings.add(skipped + " has no name.");
            } else if (!names.computeIfAbsent(guid, _ -> name).equals(name)) {
                warnings.add(skipped + " has another name above.");
            }
        });
        return new NodeNameMap(names, warnings);
    }

    /** One line for each entry that was skipped, because it has no name or because its GUID already has another. */
    public List<String> warnings() {
        return warnings;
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
