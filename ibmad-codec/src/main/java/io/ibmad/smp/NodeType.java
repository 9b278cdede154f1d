package io.ibmad.smp;

import io.ibmad.internal.codec.Numbers;

/**
 * The kind of a node.
 *
 * @param code the value of NodeInfo:NodeType
 */
public record NodeType(int code) {
    /** An adapter in a host or a storage system. */
    public static final NodeType CHANNEL_ADAPTER = new NodeType(1);

    /** The only kind that forwards within a subnet. */
    public static final NodeType SWITCH = new NodeType(2);

    /** Joins subnets, and is an end node in each. */
    public static final NodeType ROUTER = new NodeType(3);

    /** Refuses a code that does not fit eight bits. */
    public NodeType {
        Numbers.checkRange("node type", code, 0, 255);
    }

    @Override
    public String toString() {
        return switch (code) {
            case 1 -> "Channel Adapter";
            case 2 -> "Switch";
            case 3 -> "Router";
            default -> "?(" + code + ")?";
        };
    }
}
