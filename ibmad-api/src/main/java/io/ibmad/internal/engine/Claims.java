package io.ibmad.internal.engine;

import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.threads.ListenerThread;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadTransport;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Hands the requests that others send to their handlers, each on a thread of its own and never on the reader. */
final class Claims {
    /** A request past this backlog is dropped, as a busy device would drop it; its sender tries again. */
    private static final int BACKLOG = 4096;

    private record Handler(
            ManagementClass managementClass, Set<Method> methods, Consumer<Incoming> action, ListenerThread thread) {}

    private final MadTransport transport;
    private final List<Handler> handlers = new CopyOnWriteArrayList<>();

    Claims(MadTransport transport) {
        this.transport = transport;
    }

    MadTransport.Claim add(ManagementClass managementClass, Set<Method> methods, Consumer<Incoming> action) {
        var thread = new ListenerThread(transport.clock().threads(), "ibmad " + managementClass + " handler", BACKLOG);
        Handler handler = new Handler(managementClass, Set.copyOf(methods), action, thread);
        // The handler is added first, because a request may arrive before the claim returns.
        handlers.add(handler);
        MadTransport.Claim claim;
        try {
            claim = transport.claim(managementClass, methods);
        } catch (RuntimeException e) {
            handlers.remove(handler);
            thread.stopNow();
            throw e;
        }
        return () -> {
            if (handlers.remove(handler)) {
                thread.stopNow();
                claim.close();
            }
        };
    }

    boolean isEmpty() {
        return handlers.isEmpty();
    }

    void deliver(Delivery request) {
        ManagementClass managementClass = ManagementClass.of(request.bytes());
        Method method = Method.of((int) MadHeader.METHOD.get(request.bytes(), 0));
        for (Handler handler : handlers) {
            if (handler.managementClass.equals(managementClass) && handler.methods.contains(method)) {
                Incoming incoming =
                        new Incoming(request.bytes().clone(), request.source().orElseThrow());
                var _ = handler.thread.offer(() -> run(handler, incoming));
            }
        }
    }

    /** Ends the threads. The claims themselves end with the transport. */
    void stopAll() {
        handlers.forEach(handler -> handler.thread.stopNow());
        handlers.clear();
    }

    private static void run(Handler handler, Incoming incoming) {
        try {
            handler.action.accept(incoming);
        } catch (FabricClosedException | PortUnavailableException e) {
            // The fabric closed or lost its port while the handler ran, so no response can leave.
        } catch (RuntimeException e) {
            System.getLogger("io.ibmad").log(Level.WARNING, "A handler of " + handler.managementClass + " failed", e);
        }
    }
}
