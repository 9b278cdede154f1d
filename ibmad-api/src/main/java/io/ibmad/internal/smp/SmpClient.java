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
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.sa.Bulk;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.mad.Method;
import io.ibmad.smp.SmpAttribute;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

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
        return engine.call(new SmpGet<>(target(node), type, modifier));
    }

    /** Writes one attribute. */
    public <A extends SmpAttribute<A>> A set(A attribute, NodeAddress node, int modifier) {
        return engine.call(new AttributeQuery<>(target(node), Method.SET, attribute, modifier));
    }

    /** Reads many attributes in one job. A GUID that nobody owns fails only its own targets. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(AttributeType<A> type, List<SmpTarget> targets) {
        return getAll(type, targets, engine.settings().deadline());
    }

    /** Reads many at once, and fails those that are unread at the deadline. */
    public <A extends SmpAttribute<A>> List<Outcome<A>> getAll(
            AttributeType<A> type, List<SmpTarget> targets, Duration deadline) {
        Map<NodeAddress, Outcome<Lid>> lids = lookUp(targets, deadline);
        List<Outcome<SmpGet<A>>> gets = targets.stream()
                .map(target -> {
                    Outcome<Lid> lid = lids.get(target.node());
                    Outcome<Target> agent =
                            lid == null ? new Outcome.Success<>(target(target.node())) : lid.map(this::target);
                    return agent.map(found -> new SmpGet<>(found, type, target.modifier()));
                })
                .toList();
        return Bulk.call(engine, gets, deadline);
    }

    /** Refuses an address that can be seen to be wrong without sending anything. */
    public void check(NodeAddress node) {
        Resolver.check(node);
        if (!needsLookup(node)) {
            target(node);
        }
    }

    /** Looks a GUID or GID up, so that every request of one call goes to the same LID. */
    public NodeAddress resolve(NodeAddress node) {
        return node instanceof PortAddress port ? resolver.lid(port) : node;
    }

    private Map<NodeAddress, Outcome<Lid>> lookUp(List<SmpTarget> targets, Duration deadline) {
        targets.forEach(target -> Resolver.check(target.node()));
        List<PortAddress> sought = targets.stream()
                .map(SmpTarget::node)
                .filter(SmpClient::needsLookup)
                .map(PortAddress.class::cast)
                .toList();
        Iterator<Outcome<Lid>> lids = resolver.lids(sought, deadline).iterator();
        Map<NodeAddress, Outcome<Lid>> found = new HashMap<>();
        sought.forEach(address -> found.put(address, lids.next()));
        return found;
    }

    private Target target(NodeAddress node) {
        return switch (node) {
            case DirectedRoute route -> engine.targets().subnet(route);
            case PortAddress port -> engine.targets().subnet(resolver.lid(port));
        };
    }

    private static boolean needsLookup(NodeAddress node) {
        return node instanceof PortAddress && !(node instanceof Lid);
    }
}
