package io.ibmad;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.raw.RawQuery;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.MadTransport;
import io.ibmad.vendor.GeneralInfo;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** MADs of any class, vendors' attributes, and responders for vendor classes. From {@link Fabric#raw()}. */
public final class RawMads {
    private final Engine engine;
    private final Resolver resolver;

    RawMads(Engine engine, Resolver resolver) {
        this.engine = engine;
        this.resolver = resolver;
    }

    /**
     * Sends a request of one MAD and returns its response, whatever the status. Retries, busy agents, redirects and
     * windows are handled as for every other call. An SMP gets the fabric's M_Key, and is directed if {@code node} is a
     * route.
     *
     * @throws ReadOnlyException if the method may change something, and the fabric was not opened for writes
     */
    public Mad call(NodeAddress node, Mad request) {
        return call(node, request, true);
    }

    /** Calls as {@link #call(NodeAddress, Mad)} does, without blocking. */
    public CompletableFuture<Mad> callAsync(NodeAddress node, Mad request) {
        check(node, request);
        return Engine.async(engine.clock(), () -> call(node, request));
    }

    /** Calls as {@link #call(NodeAddress, Mad)} does, but with one attempt: for what is timed, or must not repeat. */
    public Mad callOnce(NodeAddress node, Mad request) {
        return call(node, request, false);
    }

    private Mad call(NodeAddress node, Mad request, boolean retry) {
        check(node, request);
        return engine.call(new RawQuery(resolver.target(request.managementClass(), node), request, retry));
    }

    private static void check(NodeAddress node, Mad request) {
        Resolver.check(node);
        RawQuery.check(request);
        if (node instanceof DirectedRoute && !request.managementClass().isSubnetManagement()) {
            throw new IllegalArgumentException("only an SMP can follow a directed route, not " + request);
        }
    }

    /** Gets an attribute of any class, such as one of your own, with modifier 0. A bad status fails the call. */
    public <A extends Attribute<A>> A get(ManagementClass managementClass, AttributeType<A> type, PortAddress node) {
        return engine.call(new AttributeQuery<>(resolver.target(managementClass, node), type, 0));
    }

    /** Gets an attribute that knows its own class, such as {@code get(CongestionInfo.TYPE, lid, 0)}. */
    public <A extends AgentAttribute<A>> A get(AttributeType<A> type, PortAddress node, int modifier) {
        ManagementClass managementClass = type.builder().build().managementClass();
        return engine.call(new AttributeQuery<>(resolver.target(managementClass, node), type, modifier));
    }

    /** Reads the chip, firmware version and PSID of a Mellanox (NVIDIA) switch or adapter. */
    public GeneralInfo generalInfo(PortAddress node) {
        return get(GeneralInfo.CLASS, GeneralInfo.TYPE, node);
    }

    /** Asks many nodes at once, and returns an outcome for each in the same order. Other makers' devices fail. */
    public List<Outcome<GeneralInfo>> generalInfo(List<? extends PortAddress> nodes) {
        List<SmpTarget> targets =
                nodes.stream().map(node -> new SmpTarget(node, 0)).toList();
        return resolver.getAll(
                GeneralInfo.CLASS, GeneralInfo.TYPE, targets, engine.settings().deadline());
    }

    /**
     * Answers the requests that other ports send to this one, until the responder or the fabric is closed. Answering
     * changes no device, so a read-only fabric may serve.
     *
     * @param vendorClass 0x09 to 0x0f, or 0x30 to 0x4f with an OUI
     * @throws TransportException if another process or responder of this host already serves one of the methods
     */
    public Responder serve(ManagementClass vendorClass, Set<Method> methods, Responder.Handler handler) {
        if (vendorClass.hasOui() ? vendorClass.oui() == 0 : vendorClass.code() < 0x09 || vendorClass.code() > 0x0f) {
            throw new IllegalArgumentException(
                    vendorClass + " cannot be served: use 0x09 to 0x0f, or 0x30 to 0x4f with an OUI");
        }
        if (methods.isEmpty() || methods.stream().anyMatch(method -> Method.isResponse(method.code()))) {
            throw new IllegalArgumentException("a responder needs methods of requests, not " + methods);
        }
        MadTransport.Claim claim = engine.claim(vendorClass, methods, incoming -> {
            Mad request = Mad.of(incoming.mad(), incoming.mad().length);
            engine.respond(handler.respond(request, incoming.source()).bytes(), incoming.source());
        });
        return claim::close;
    }
}
