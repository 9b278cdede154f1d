package io.ibmad.internal.sim.wire;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.RmppHeader;
import io.ibmad.mad.SmpHeader;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** An open port of a simulated node, which accepts and refuses what the Linux umad device does. */
public final class SimulatedTransport implements MadTransport {
    private final Network network;
    private final Scheduler scheduler;
    private final Port port;
    private final Supplier<LocalPort> identity;
    private final String name;
    private final boolean infiniBand;
    private final long requester;
    private final Mailbox mailbox;
    private final List<Claimed> claims = new ArrayList<>();
    private boolean closed;
    private boolean removed;

    private final class Claimed implements Claim {
        final ManagementClass managementClass;
        final Set<Method> methods;

        Claimed(ManagementClass managementClass, Set<Method> methods) {
            this.managementClass = managementClass;
            this.methods = methods;
        }

        @Override
        public void close() {
            scheduler.run(() -> claims.remove(this));
        }
    }

    /** Opens an end port. The caller holds the scheduler's lock. */
    public SimulatedTransport(Network network, Port port, Supplier<LocalPort> identity) {
        this.network = network;
        this.port = port;
        this.identity = identity;
        scheduler = network.scheduler;
        LocalPort opened = identity.get();
        name = opened.name();
        infiniBand = opened.linkLayer() == LocalPort.LinkLayer.INFINIBAND;
        requester = network.newRequester();
        mailbox = new Mailbox(network, () -> !claims.isEmpty() && port.queue.length() > 0);
        scheduler.add(mailbox);
        network.transports.add(this);
    }

    @Override
    public LocalPort localPort() {
        return scheduler.call(() -> {
            checkPresent("read");
            return identity.get();
        });
    }

    @Override
    public Source source() {
        return new Source(Source.Kind.PORT, localPort().name(), Optional.of(clock().instant()), true);
    }

    @Override
    public Timekeeper clock() {
        return scheduler;
    }

    @Override
    public void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        byte[] message = message(mad, length);
        scheduler.run(() -> {
            checkOpen("send from");
            boolean request = !Method.isResponse((int) MadHeader.METHOD.get(message, 0));
            if (request) {
                checkRequest(message, to);
                MadHeader.TRANSACTION_ID.set(
                        message, 0, requester | (MadHeader.TRANSACTION_ID.get(message, 0) & 0xffff_ffffL));
            }
            Entry entry = network.log.record(message, port, to, network.time.now(), timeoutMillis != NO_RESPONSE);
            if (timeoutMillis != NO_RESPONSE) {
                mailbox.expect(Arrays.copyOf(message, MadHeader.SIZE), entry, timeoutMillis);
            }
            if (request) {
                network.send(port, message, to, mailbox::response);
            } else {
                network.respond(port, message, to);
            }
        });
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        return scheduler.call(() -> {
            checkOpen("receive on");
            scheduler.awaitDelivery(mailbox, deadline);
            checkPresent("receive on");
            return mailbox.take(into);
        });
    }

    @Override
    public void wake() {
        scheduler.run(mailbox::wake);
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        Claimed claim = new Claimed(managementClass, Set.copyOf(methods));
        scheduler.run(() -> {
            checkOpen("claim " + managementClass + " on");
            for (SimulatedTransport other : network.transports) {
                if (other.port.equals(port) && other.owns(managementClass, methods)) {
                    throw new TransportException(
                            "claim " + managementClass + " on",
                            name,
                            "one of its methods already has an owner",
                            "Stop the other responder");
                }
            }
            claims.add(claim);
        });
        return claim;
    }

    @Override
    public void close() {
        scheduler.run(() -> {
            closed = true;
            detach();
        });
    }

    /** Fails every transport that is open on this port, as the removal of its device does. */
    public static void removeAll(Network network, Port port) {
        for (SimulatedTransport transport : List.copyOf(network.transports)) {
            if (transport.port.equals(port)) {
                transport.removed = true;
                transport.detach();
            }
        }
    }

    /** Delivers the request if it is for this port and was claimed. */
    boolean offer(Request request) {
        boolean claimed = request.target().equals(port)
                && owns(ManagementClass.of(request.mad()), Set.of(Method.of(request.method())));
        if (claimed) {
            MadAddress to = request.to();
            Lid source = new Lid(request.source().lid() + to.pathBits());
            int pathBits = to.lid().value() & ((1 << port.lmc()) - 1);
            mailbox.request(
                    request.mad().clone(),
                    new MadAddress(source, to.queuePair(), to.serviceLevel(), pathBits, to.pKey(), null));
        }
        return claimed;
    }

    private boolean owns(ManagementClass managementClass, Set<Method> methods) {
        return claims.stream()
                .anyMatch(claim ->
                        claim.managementClass.equals(managementClass) && !Collections.disjoint(claim.methods, methods));
    }

    private void detach() {
        mailbox.shut();
        scheduler.remove(mailbox);
        network.transports.remove(this);
    }

    /** Copies the message. A plain MAD is padded to its full size; an RMPP one keeps its length. */
    private byte[] message(byte[] mad, int length) {
        if (length < RmppHeader.TYPE.size()) {
            throw refusal("it is shorter than its headers");
        }
        byte[] message = new byte[Math.max(length, MadHeader.MAD_SIZE)];
        System.arraycopy(mad, 0, message, 0, length);
        ManagementClass managementClass = ManagementClass.of(message);
        if (managementClass.allowsRmpp() && length < managementClass.dataOffset()) {
            throw refusal("it is shorter than its headers");
        }
        if (managementClass.allowsRmpp() && RmppHeader.ACTIVE.get(message, 0) != 0) {
            return length == message.length ? message : Arrays.copyOf(message, length);
        }
        if (length > MadHeader.MAD_SIZE) {
            throw refusal("it has over 256 bytes and is not RMPP");
        }
        return message;
    }

    private void checkRequest(byte[] mad, MadAddress to) {
        if (!infiniBand && to.queuePair() == 0) {
            throw new PortUnavailableException(
                    PortUnavailableException.Reason.NOT_INFINIBAND,
                    "send an SMP from",
                    name,
                    "it is not InfiniBand",
                    "");
        }
        if (to.queuePair() != 0 && to.pKey() != MadAddress.DEFAULT_P_KEY && !port.isIn(new PKey(to.pKey()))) {
            throw refusal("the port is not in partition " + new PKey(to.pKey()));
        }
        if (mailbox.isWaitingFor(mad)) {
            throw refusal("a request with the same class and transaction ID still waits");
        }
        if (Network.isDirected(mad) && to.lid().equals(Lid.PERMISSIVE)) {
            long hops = SmpHeader.HOP_COUNT.get(mad, 0);
            int first = Byte.toUnsignedInt(mad[Network.INITIAL_PATH + 1]);
            if (hops > DirectedRoute.MAX_HOPS || (hops > 0 && !port.node.isSwitch() && first != port.number)) {
                throw refusal("its directed route does not leave by this port");
            }
        }
    }

    private TransportException refusal(String reason) {
        return new TransportException("send from", name, "the device refused the MAD, as " + reason, "");
    }

    private void checkOpen(String operation) {
        if (closed) {
            throw new FabricClosedException(operation, name, "the port is closed");
        }
        checkPresent(operation);
    }

    private void checkPresent(String operation) {
        if (removed) {
            throw new PortUnavailableException(
                    PortUnavailableException.Reason.DEVICE_REMOVED,
                    operation,
                    name,
                    "the adapter was removed",
                    "Open it again once it is back");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
