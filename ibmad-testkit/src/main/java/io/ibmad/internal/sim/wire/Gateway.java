package io.ibmad.internal.sim.wire;

import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lets the agents of one simulated port answer the requests that arrive on a foreign transport. */
public final class Gateway implements MadTransport.Claim {
    private static final Set<Method> METHODS = Set.of(Method.GET, Method.SET, Method.GET_TABLE, Method.DELETE);

    private final Network network;
    private final Port port;
    private final MadTransport transport;
    private final List<MadTransport.Claim> claims = new ArrayList<>();
    private final Thread thread;
    private volatile boolean closed;

    public Gateway(Network network, Port port, MadTransport transport, List<ManagementClass> classes) {
        this.network = network;
        this.port = port;
        this.transport = transport;
        try {
            classes.forEach(managementClass -> claims.add(transport.claim(managementClass, METHODS)));
        } catch (IbmadException e) {
            claims.forEach(MadTransport.Claim::close);
            throw e;
        }
        thread = transport.clock().threads().start(Threads.Role.BACKGROUND, "ibmad-testkit-gateway", this::serve);
    }

    @Override
    public void close() {
        closed = true;
        transport.wake();
        try {
            transport.clock().threads().join(thread);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        claims.forEach(MadTransport.Claim::close);
    }

    private void serve() {
        Delivery delivery = new Delivery();
        while (!closed) {
            try {
                if (transport.receive(delivery, Timekeeper.NEVER)) {
                    delivery.source()
                            .ifPresent(source -> answer(delivery.bytes().clone(), source));
                }
            } catch (TransportException e) {
                // One response was refused, such as a second one to a repeated request.
                System.getLogger(Gateway.class.getName()).log(System.Logger.Level.DEBUG, e.getMessage());
            } catch (FabricClosedException | PortUnavailableException e) {
                return;
            }
        }
    }

    private void answer(byte[] mad, MadAddress source) {
        Request request = new Request(mad, port, source, port);
        network.scheduler
                .call(() -> {
                    Agent agent = network.agentFor(request);
                    return Optional.ofNullable(agent == null ? null : agent.answer(request));
                })
                .ifPresent(response -> transport.send(response, response.length, source, MadTransport.NO_RESPONSE));
    }
}
