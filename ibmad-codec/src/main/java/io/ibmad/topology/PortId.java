package io.ibmad.topology;

import io.ibmad.address.Guid;
import io.ibmad.internal.codec.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The identity of a physical port. Unlike a LID or a name it holds from one topology to the next.
 *
 * @param node the node GUID
 * @param number 0 to 254
 */
public record PortId(Guid node, int number) implements Comparable<PortId> {
    /** Refuses a port number out of range. */
    public PortId {
        Numbers.checkPort(number);
    }

    // A record's own equals and hashCode are generated on their first call, which would delay every survey.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortId id && node.equals(id.node) && number == id.number;
    }

    @Override
    public int hashCode() {
        return 31 * node.hashCode() + number;
    }

    @Override
    public int compareTo(PortId other) {
        int byNode = node.compareTo(other.node);
        return byNode != 0 ? byNode : Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
        return node + " port " + number;
    }
}
