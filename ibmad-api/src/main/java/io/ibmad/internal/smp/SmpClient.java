package io.ibmad.internal.smp;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.SmpAttribute;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sends Gets and Sets to nodes, however the caller named them. */
public final class SmpClient {
    private final Engine engine;
    private final Resolver resolver;

    /** Sends through this engine. */
    public SmpClient(Engine engine, Resolver resolver) {
        this.engine = engine;
        this.resolver = resolver;
    }

    /** Reads one attribute. */
    public <A extends SmpAttribute<A>> A get(AttributeType<A> type, NodeAddress node, int modifier) {
        return engine.call(new AttributeQuery<>(target(node), type, modifier));
    }

    /** Writes one attribute. */
    public <A extends SmpAttribute<A>> A set(A attribute, NodeAddress node, int modifier) {
        return engine.call(new SmpSet<>(target(node), attribute, modifier));
    }

    /** Reads many attributes in one job. A GUID that nobody owns fails only its own targets. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(AttributeType<A> type, List<SmpTarget> targets) {
        return getAll(type, targets, engine.settings().deadline());
    }

    /** Reads many at once, and fails those that are unread at the deadline. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(
            AttributeType<A> type, List<SmpTarget> targets, Duration deadline) {
        return resolver.getAll(ManagementClass.SUBNET, type, targets, deadline);
    }

    /** Reads the blocks that each key has, all at once. A key fails with the first of its blocks that does. */
    <K, A extends SmpAttribute<A>> Map<K, Outcome<List<A>>> getEach(
            AttributeType<A> type, Collection<K> keys, Function<K, Outcome<List<SmpTarget>>> blocks) {
        return engine.callEach(
                keys,
                key -> blocks.apply(key)
                        .map(targets -> targets.stream()
                                .<Query<? extends A>>map(
                                        block -> new AttributeQuery<>(target(block.node()), type, block.modifier()))
                                .toList()),
                engine.settings().deadline());
    }

    /** Looks up many GUIDs and GIDs at once, as {@link #resolve} does one. */
    Map<NodeAddress, Outcome<NodeAddress>> resolveAll(Stream<NodeAddress> nodes) {
        return resolver.addresses(nodes.toList(), engine.settings().deadline());
    }

    /** Refuses an address that can be seen to be wrong without sending anything. */
    public void check(NodeAddress node) {
        Resolver.check(node);
        if (node instanceof Lid || node instanceof DirectedRoute) {
            target(node);
        }
    }

    /** Looks a GUID or GID up, so that every request of one call goes to the same LID. */
    public NodeAddress resolve(NodeAddress node) {
        return node instanceof PortAddress port ? resolver.lid(port) : node;
    }

    Target target(NodeAddress node) {
        return resolver.target(ManagementClass.SUBNET, node);
    }
}
