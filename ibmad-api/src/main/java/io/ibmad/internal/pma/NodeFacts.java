package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SwitchInfo;
import java.util.List;
import java.util.stream.IntStream;

/** What reading a node's counters depends on, and only its subnet management agent knows. */
public final class NodeFacts {
    private final Engine engine;
    private final Lid lid;
    private final NodeInfo node;

    /** Asks the node what it is. */
    public NodeFacts(Engine engine, Lid lid) {
        this.engine = engine;
        this.lid = lid;
        this.node = get(NodeInfo.TYPE, 0);
    }

    /** Ports 1 to NumPorts, and an enhanced port 0. */
    public List<Integer> portsWithCounters() {
        int first = node.isSwitch() && get(SwitchInfo.TYPE, 0).enhancedPort0() ? 0 : 1;
        return IntStream.rangeClosed(first, Math.clamp(node.numPorts(), 1, LidPort.MAX_PORT))
                .boxed()
                .toList();
    }

    /** Whether the port's link uses Reed-Solomon error correction. */
    public boolean isRsFecActive(int port) {
        return get(PortInfo.TYPE, node.isSwitch() ? 0 : port).has(PortCapability.PORT_INFO_EXTENDED)
                && get(PortInfoExtended.TYPE, port).isRsFecActive();
    }

    private <A extends Attribute<A>> A get(AttributeType<A> type, int modifier) {
        return engine.call(new AttributeQuery<>(engine.targets().subnet(lid), type, modifier));
    }
}
