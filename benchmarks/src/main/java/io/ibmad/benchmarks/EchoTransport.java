package io.ibmad.benchmarks;

import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.wire.Capabilities;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.PmaCapability;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.util.List;
import java.util.Set;

/** Answers every performance request at once and allocates nothing, so that what is measured is the library. */
final class EchoTransport implements MadTransport {
    private final LocalPort port = SimulatedFabric.fatTree(2).port().localPort();
    private final ClassPortInfo agent = Capabilities.announce(List.of(PmaCapability.EXTENDED_WIDTH));
    private final byte[][] ring = new byte[256][MadHeader.MAD_SIZE];
    private long sent;
    private long received;
    private boolean woken;

    @Override
    public LocalPort localPort() {
        return port;
    }

    @Override
    public Timekeeper clock() {
        return Timekeeper.SYSTEM;
    }

    @Override
    public synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        byte[] reply = ring[(int) (sent++ % ring.length)];
        System.arraycopy(mad, 0, reply, 0, length);
        Headers.turnIntoResponse(reply, MadStatus.OK);
        if (MadHeader.ATTRIBUTE_ID.get(mad, 0) == ClassPortInfo.TYPE.id()) {
            agent.encode(reply, ManagementClass.PERFORMANCE.dataOffset());
        }
    }

    @Override
    public synchronized boolean receive(Delivery into, long deadline) {
        try {
            while (received == sent && !woken) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        woken = false;
        if (received == sent) {
            return false;
        }
        byte[] reply = ring[(int) (received++ % ring.length)];
        System.arraycopy(reply, 0, into.prepare(reply.length, false, null), 0, reply.length);
        return true;
    }

    @Override
    public synchronized void wake() {
        woken = true;
        notifyAll();
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        throw new UnsupportedOperationException("nobody sends requests to this port");
    }

    @Override
    public void close() {
        wake();
    }
}
