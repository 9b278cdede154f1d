package io.ibmad.oracles.transport;

import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.util.Set;

/** Makes a RoCE port pass for an active InfiniBand one, whose every LID leads back to itself. */
record Loopback(MadTransport port, LocalPort localPort, MadAddress.GlobalRoute route) implements MadTransport {
    @Override
    public void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        port.send(mad, length, to.with(route), timeoutMillis);
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        return port.receive(into, deadline);
    }

    @Override
    public Timekeeper clock() {
        return port.clock();
    }

    @Override
    public void wake() {
        port.wake();
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        return port.claim(managementClass, methods);
    }

    @Override
    public void close() {
        port.close();
    }
}
