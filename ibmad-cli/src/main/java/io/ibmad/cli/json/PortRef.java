package io.ibmad.cli.json;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A port by its node's GUID and its number. What the command has not read is null. */
public record PortRef(
        @Nullable Guid node,
        @Nullable String name,
        int port,
        @Nullable Lid lid) implements Shape {
    public static PortRef of(Port port) {
        return new PortRef(port.node().guid(), port.node().name(), port.number(), port.lid());
    }

    /** A port that the topology may lack. */
    public static PortRef of(PortId id, Topology topology) {
        return topology.port(id).map(PortRef::of).orElseGet(() -> new PortRef(id.node(), null, id.number(), null));
    }

    /** A port that was asked by its LID, without finding out whose that is. */
    public static PortRef at(Lid lid, int port) {
        return new PortRef(null, null, port, lid);
    }

    /** A port with the other end of its cable. */
    public static Map<String, @Nullable Object> withPeer(Port port) {
        return of(port).with("peer", port.peer().map(PortRef::of));
    }

    @Override
    public Map<String, @Nullable Object> members() {
        return Json.object("node", node, "name", name, "port", port, "lid", lid);
    }
}
