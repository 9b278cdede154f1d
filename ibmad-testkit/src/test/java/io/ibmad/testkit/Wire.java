package io.ibmad.testkit;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A client that writes and reads MADs at the specification's byte offsets, without the codec. */
@SuppressWarnings("ByteBufferBackingArray") // every buffer here is a whole array
final class Wire {
    static final int TIMEOUT_MILLIS = 3_000;

    final MadTransport transport;
    private int transaction;

    Wire(MadTransport transport) {
        this.transport = transport;
    }

    Wire(SimulatedFabric sim) {
        this(sim.port());
    }

    ByteBuffer mad(ManagementClass managementClass, Method method, int attribute, int modifier) {
        return ByteBuffer.allocate(256)
                .put(0, (byte) 1)
                .put(1, (byte) managementClass.code())
                .put(2, (byte) managementClass.version())
                .put(3, (byte) method.code())
                .putInt(12, ++transaction)
                .putShort(16, (short) attribute)
                .putInt(20, modifier);
    }

    ByteBuffer pma(Method method, int attribute, int port) {
        return mad(ManagementClass.PERFORMANCE, method, attribute, 0).put(65, (byte) port);
    }

    /** PortCounters, or null after a timeout. */
    ByteBuffer counters(int lid, int port) {
        return ask(pma(Method.GET, 0x12, port), lid);
    }

    ByteBuffer extendedCounters(int lid, int port) {
        return ask(pma(Method.GET, 0x1d, port), lid);
    }

    ByteBuffer smp(int lid, int attribute, int modifier) {
        return ask(mad(ManagementClass.SUBNET, Method.GET, attribute, modifier), lid);
    }

    ByteBuffer smp(DirectedRoute route, int attribute, int modifier) {
        ByteBuffer mad = mad(ManagementClass.SUBNET_DIRECTED, Method.GET, attribute, modifier)
                .put(7, (byte) route.hopCount())
                .putInt(32, -1);
        for (int hop = 1; hop <= route.hopCount(); hop++) {
            mad.put(128 + hop, (byte) route.exitPort(hop));
        }
        return ask(mad, route.start().orElse(Lid.PERMISSIVE).value());
    }

    /** A Set that writes back what a Get returned. */
    ByteBuffer set(ByteBuffer response) {
        return mad(ManagementClass.SUBNET, Method.SET, response.getShort(16), response.getInt(20))
                .put(64, response, 64, 64);
    }

    void send(ByteBuffer mad, int lid) {
        int queuePair = (mad.get(1) & 0x7f) == 1 ? 0 : 1;
        transport.send(
                mad.array(), mad.capacity(), new MadAddress(new Lid(lid), queuePair, 0, 0, 0, null), TIMEOUT_MILLIS);
    }

    /** The response, or null after a timeout. */
    ByteBuffer ask(ByteBuffer mad, int lid) {
        send(mad, lid);
        Delivery delivery = next();
        return delivery.isTimeout() ? null : bytes(delivery);
    }

    Delivery next() {
        Delivery delivery = new Delivery();
        while (!transport.receive(delivery, Timekeeper.NEVER)) {
            if (Thread.currentThread().isInterrupted()) {
                throw new AssertionError("nothing was delivered");
            }
        }
        return delivery;
    }

    static ByteBuffer bytes(Delivery delivery) {
        return ByteBuffer.wrap(Arrays.copyOf(delivery.bytes(), delivery.length()));
    }

    static int status(ByteBuffer response) {
        return response.getShort(4) & 0x7fff;
    }
}
