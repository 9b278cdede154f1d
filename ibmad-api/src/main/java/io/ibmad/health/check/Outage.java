package io.ibmad.health.check;

import io.ibmad.topology.Port;
import java.util.List;

/**
 * A place where the fabric stopped answering. What merely lies behind it has no outage of its own.
 *
 * @param seen what showed it, in single lines
 */
public record Outage(Kind kind, List<Port> ports, List<String> seen) {
    /** What failed, and so what the ports are. */
    public enum Kind {
        /** A known node is silent. The port is its end port. */
        SILENT_NODE,
        /** A node never said who it is. The ports lead to it. */
        SILENT_PEER,
        /** These end ports give no counters at their LIDs, though nothing on the way explains it. */
        SILENT_AGENT,
        /** These ports had a link when the run began, all to the same node, and are down now. */
        LOST_LINK,
        /** These end ports are alive, but the forwarding tables lose packets between them and the local port. */
        NO_ROUTE
    }

    /** Copies the lists. */
    public Outage {
        ports = List.copyOf(ports);
        seen = List.copyOf(seen);
    }
}
