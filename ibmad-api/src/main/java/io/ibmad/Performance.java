package io.ibmad;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.pma.NodeFacts;
import io.ibmad.internal.pma.PmaClient;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.detail.PortExtendedSpeedsCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Performance management: the counters of ports. Address a switch by its own LID or GUID and choose any of its ports by
 * number; address each port of an adapter by that port's LID or GUID, with its own number.
 *
 * <p>What an agent offers is asked once, and kept for 60 seconds or until a request to it fails. Reading never resets.
 */
public final class Performance {
    private final Engine engine;
    private final Resolver resolver;
    private final PmaClient client;

    Performance(Engine engine, Resolver resolver, PmaClient client) {
        this.engine = engine;
        this.resolver = resolver;
        this.client = client;
    }

    /**
     * Reads every counter of a port, each in the widest form that the agent offers.
     *
     * @param port 0 to 254, or {@link PmaAttribute#ALL_PORTS} for the sum of the node's ports, which are read one by
     *     one if the agent cannot add them up
     */
    public PerfCounters counters(PortAddress node, int port) {
        checkPort(port);
        Lid lid = resolver.lid(node);
        return client.counters(lid, selectable(lid, port));
    }

    /** Reads as {@link #counters} does, without blocking. Cancelling the future stops the call. */
    public CompletableFuture<PerfCounters> countersAsync(PortAddress node, int port) {
        checkArguments(node, port);
        return Engine.async(engine.clock(), () -> counters(node, port));
    }

    /** Prepares to read many ports at once, as often as wanted. Nothing is sent until the sweep runs. */
    public CounterSweep sweep(List<LidPort> ports) {
        return new CounterSweep(engine, client, ports);
    }

    /**
     * Sets the chosen counters of a port to zero, in both their widths, and skips those that the agent lacks. Every
     * other tool that watches the port sees the reset.
     *
     * @param port 0 to 254, or {@link PmaAttribute#ALL_PORTS}
     * @throws ReadOnlyException unless the fabric {@linkplain FabricBuilder#allowWrites allows writes}
     */
    public void reset(PortAddress node, int port, Set<Counter> counters) {
        checkPort(port);
        Lid lid = resolver.lid(node);
        client.forget(lid);
        for (int each : selectable(lid, port)) {
            client.reset(lid, each, counters);
        }
    }

    /**
     * Sets all counters of one attribute to zero, such as {@code reset(PortRcvErrorDetails.TYPE, lid, 1)}.
     *
     * @param port 0 to 254, or {@link PmaAttribute#ALL_PORTS}
     * @throws ReadOnlyException unless the fabric {@linkplain FabricBuilder#allowWrites allows writes}
     */
    public <A extends PmaAttribute<A>> void reset(AttributeType<A> type, PortAddress node, int port) {
        checkPort(port);
        Lid lid = resolver.lid(node);
        for (int each : selectable(lid, port)) {
            client.exchange(lid, Method.SET, PmaClient.resetOfAll(type, each, () -> client.capabilities(lid)));
        }
    }

    /**
     * Reads one attribute as the agent sends it, such as {@code get(PortRcvErrorDetails.TYPE, lid, 1)}. An agent that
     * lacks an optional attribute answers with an {@linkplain MadStatus#isUnsupported unsupported} status, or not at all.
     *
     * @param port 0 to 254, or {@link PmaAttribute#ALL_PORTS}
     * @throws NotSupportedException if the attribute, or selecting all ports, needs a capability that the agent lacks,
     *     or if it is the layout of PortExtendedSpeedsCounters that {@link #usesRsFec} rules out
     */
    public <A extends PmaAttribute<A>> A get(AttributeType<A> type, PortAddress node, int port) {
        return get(PmaAttribute.selecting(type, port, 0), node);
    }

    /** Reads the attribute that {@code selection} selects by its PortSelect and, where it has one, its OpCode. */
    public <A extends PmaAttribute<A>> A get(A selection, PortAddress node) {
        Lid lid = resolver.lid(node);
        if (PmaClient.dependsOnRsFec(selection)) {
            PmaClient.wrongLayout(selection, usesRsFec(lid, selection.portSelect()), lid)
                    .ifPresent(refusal -> {
                        throw refusal;
                    });
        }
        return client.exchange(lid, Method.GET, selection);
    }

    /** Reads as {@link #get(AttributeType, PortAddress, int)} does, without blocking. Cancelling the future stops the call. */
    public <A extends PmaAttribute<A>> CompletableFuture<A> getAsync(
            AttributeType<A> type, PortAddress node, int port) {
        checkArguments(node, port);
        return Engine.async(engine.clock(), () -> get(type, node, port));
    }

    /**
     * Writes one attribute, and returns it as it then is. To reset only some counters of an attribute, write {@link
     * PmaAttribute#selecting}.
     *
     * @throws ReadOnlyException unless the fabric {@linkplain FabricBuilder#allowWrites allows writes}
     */
    public <A extends PmaAttribute<A>> A set(A attribute, PortAddress node) {
        return client.exchange(resolver.lid(node), Method.SET, attribute);
    }

    /** What the node's agent offers. {@link PmaCapability} interprets it. */
    public ClassPortInfo capabilities(PortAddress node) {
        return client.capabilities(resolver.lid(node));
    }

    /** The node's ports that have counters: 1 to NumPorts, and 0 on a switch with an enhanced port 0. Sends SMPs. */
    public List<Integer> portNumbers(PortAddress node) {
        return new NodeFacts(engine, resolver.lid(node)).portsWithCounters();
    }

    /** Whether the port reports {@link PortRsFecCounters} instead of {@link PortExtendedSpeedsCounters}. Sends SMPs. */
    public boolean usesRsFec(PortAddress node, int port) {
        checkPort(port);
        Lid lid = resolver.lid(node);
        return port != PmaAttribute.ALL_PORTS
                && PmaCapability.RS_FEC_COUNTERS.isOfferedBy(client.capabilities(lid))
                && new NodeFacts(engine, lid).isRsFecActive(port);
    }

    private List<Integer> selectable(Lid lid, int port) {
        return port != PmaAttribute.ALL_PORTS || PmaCapability.ALL_PORT_SELECT.isOfferedBy(client.capabilities(lid))
                ? List.of(port)
                : portNumbers(lid);
    }

    private static void checkArguments(PortAddress node, int port) {
        Resolver.check(node);
        checkPort(port);
    }

    private static void checkPort(int port) {
        Numbers.checkRange("port", port, 0, PmaAttribute.ALL_PORTS);
    }
}
