package io.ibmad.cli.json;

import io.ibmad.address.Guid;
import io.ibmad.topology.Node;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node by its GUID, with its name if the command has read that. */
public record NodeRef(Guid node, @Nullable String name) implements Shape {
    public static NodeRef of(Node node) {
        return new NodeRef(node.guid(), node.name());
    }

    public static NodeRef unnamed(Guid node) {
        return new NodeRef(node, null);
    }

    @Override
    public Map<String, @Nullable Object> members() {
        return Json.object("node", node, "name", name);
    }
}
