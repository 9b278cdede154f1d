package io.ibmad.smp;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The kind of a node: NodeInfo:NodeType. */
public final class NodeType extends Code {
    private static final NodeType[] ALL = instances(new NodeType[256], NodeType::new);

    /** An adapter in a host or a storage system. */
    public static final NodeType CHANNEL_ADAPTER = of(1);

    /** The only kind that forwards within a subnet. */
    public static final NodeType SWITCH = of(2);

    /** Joins subnets, and is an end node in each. */
    public static final NodeType ROUTER = of(3);

    private NodeType(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit eight bits. */
    public static NodeType of(int code) {
        return ALL[Numbers.checkRange("node type", code, 0, 255)];
    }

    @Override
    public String toString() {
        return switch (code()) {
            case 1 -> "Channel Adapter";
            case 2 -> "Switch";
            case 3 -> "Router";
            default -> "?(" + code() + ")?";
        };
    }
}
