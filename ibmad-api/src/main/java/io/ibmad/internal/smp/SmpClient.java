package io.ibmad.internal.smp;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.mad.Method;
import io.ibmad.smp.SmpAttribute;
import java.time.Duration;
import java.util.ArrayList;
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
        Map<NodeAddress, Outcome<Target>> agents = resolveAll(targets);
        List<SmpGet<A>> gets = new ArrayList<>(targets.size());
        for (SmpTarget target : targets) {
            if (agents.get(target.node()) instanceof Outcome.Success<Target>(Target agent)) {
                gets.add(new SmpGet<>(agent, type, target.modifier()));
            }
        }
        Iterator<Outcome<A>> replies = engine.callAll(gets, deadline).iterator();
        List<Outcome<A>> outcomes = new ArrayList<>(targets.size());
        for (SmpTarget target : targets) {
            outcomes.add(
                    agents.get(target.node()) instanceof Outcome.Failure<Target> unresolved
                            ? new Outcome.Failure<>(unresolved.cause())
                            : replies.next());
        }
        return List.copyOf(outcomes);
    }

    /** Refuses an address that can be seen to be wrong without sending anything. */
    public void check(NodeAddress node) {
        if (!needsLookup(node)) {
            target(node);
        }
    }

    /** Looks a GUID or GID up, so that every request of one call goes to the same LID. */
    NodeAddress resolve(NodeAddress node) {
        return node instanceof PortAddress port ? resolver.lid(port) : node;
    }

    private Map<NodeAddress, Outcome<Target>> resolveAll(List<SmpTarget> targets) {
        Map<NodeAddress, Outcome<Target>> agents = new HashMap<>();
        MadTimeoutException silence = null;
        for (SmpTarget target : targets) {
            NodeAddress node = target.node();
            if (silence != null && needsLookup(node)) {
                // Waiting for a silent SA once for each GUID would take without bound.
                agents.putIfAbsent(node, new Outcome.Failure<>(silence));
                continue;
            }
            try {
                agents.computeIfAbsent(node, _ -> new Outcome.Success<>(target(node)));
            } catch (NotFoundException | MadStatusException | MalformedMadException | MadTimeoutException e) {
                agents.put(node, new Outcome.Failure<>(e));
                silence = e instanceof MadTimeoutException timeout ? timeout : null;
            }
        }
        return agents;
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
