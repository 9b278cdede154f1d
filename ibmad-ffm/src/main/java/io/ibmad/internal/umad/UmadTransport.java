package io.ibmad.internal.umad;

import io.ibmad.address.Gid;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.linux.Errno;
import io.ibmad.internal.linux.SystemCalls;
import io.ibmad.internal.umad.UmadDevice.Agent;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadAddress.GlobalRoute;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A port behind one umad device, or behind two on a multi-plane adapter, whose SMPs have a device of their own. A thread
 * that needs both locks takes {@code receiving} first.
 */
final class UmadTransport implements MadTransport {
    private static final long WELL_KNOWN_SA_GUID = 0x0200_0000_0000_0002L;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final SystemCalls calls;
    private final Sysfs sysfs;
    private final SmpBlock smpBlock;
    private final List<UmadDevice> devices;
    private final PKeyTable pKeys;
    private final Waiter waiter;
    private volatile LocalPort port;
    private volatile boolean closed;

    private final Object sending = new Object();
    private final Message outgoing = Message.single();
    private volatile @Nullable GlobalRoute routeToAdministrator;

    private final Object receiving = new Object();
    private final Message incoming = Message.single();
    private int turn;

    /** Takes over the devices. The first carries general services, and the last SMPs. */
    UmadTransport(SystemCalls calls, Sysfs sysfs, LocalPort port, List<UmadDevice> devices, SmpBlock smpBlock) {
        this.calls = calls;
        this.sysfs = sysfs;
        this.port = port;
        this.devices = devices;
        this.smpBlock = smpBlock;
        pKeys = new PKeyTable(sysfs, port, clock());
        waiter = new Waiter(calls, port.name(), devices);
    }

    @Override
    public LocalPort localPort() {
        pKeys.doubt();
        LocalPort last = port;
        try {
            port = sysfs.port(last.adapter(), last.number()).onPlane(last.plane());
        } catch (IOException e) {
            if (SysfsException.isAbsent(e)) {
                throw Refusals.removed("read the state of", last.name());
            }
            System.getLogger("io.ibmad").log(Level.DEBUG, "Keeping the last state of " + last.name(), e);
        }
        return port;
    }

    @Override
    public Timekeeper clock() {
        return Timekeeper.SYSTEM;
    }

    @Override
    public void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        Objects.checkFromIndexSize(0, length, mad.length);
        Numbers.checkRange("MAD length", length, MadHeader.SIZE, Delivery.MAX_LENGTH);
        Numbers.checkRange("timeout", timeoutMillis, NO_RESPONSE, Integer.MAX_VALUE);
        synchronized (sending) {
            checkOpen("send from");
            if (length <= MadHeader.MAD_SIZE) {
                send(outgoing, mad, length, to, timeoutMillis);
            } else {
                try (Arena arena = Arena.ofConfined()) {
                    send(Message.large(arena, length), mad, length, to, timeoutMillis);
                }
            }
        }
    }

    private void send(Message message, byte[] mad, int length, MadAddress to, int timeoutMillis) {
        int code = (int) MadHeader.MANAGEMENT_CLASS.get(mad, 0);
        boolean smp = code == ManagementClass.SUBNET.code() || code == ManagementClass.SUBNET_DIRECTED.code();
        boolean mayNeedRoute = code == ManagementClass.ADMINISTRATION.code()
                && to.globalRoute() == null
                && timeoutMillis != NO_RESPONSE;
        UmadDevice device = deviceFor(smp);
        Agent agent = device.senderOf(mad);
        int pKeyIndex = smp ? 0 : pKeys.indexOf(to.pKey());
        GlobalRoute route = mayNeedRoute ? routeToAdministrator : to.globalRoute();

        message.header().write(agent.id(), timeoutMillis, to, route, pKeyIndex);
        int result = write(device, message, mad, length);
        if (result == -Errno.EINVAL && mayNeedRoute && route == null) {
            // Some virtual functions require a global route header. Sysfs does not show that, but EINVAL does.
            route = GlobalRoute.to(new Gid(localPort().gid().prefix(), WELL_KNOWN_SA_GUID));
            message.header().write(agent.id(), timeoutMillis, to, route, pKeyIndex);
            result = write(device, message, mad, length);
            routeToAdministrator = result < 0 ? null : route;
        }
        if (result < 0) {
            throw smp
                    ? smpBlock.onWriteRefused(mad, to, -result)
                    : Refusals.toSend(port.name(), agent.managementClass(), -result);
        }
    }

    private int write(UmadDevice device, Message message, byte[] mad, int length) {
        message.put(mad, length);
        return calls.write(device.descriptor(), message.buffer(), UmadHeader.SIZE + length);
    }

    private UmadDevice deviceFor(boolean subnetManagement) {
        if (!subnetManagement) {
            return devices.getFirst();
        }
        smpBlock.check();
        return devices.getLast();
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        synchronized (receiving) {
            checkOpen("receive on");
            if (takeFromAny(into)) {
                return true;
            }
            long now = clock().nanos();
            if (deadline <= now) {
                return false;
            }
            waiter.await(
                    deadline == Timekeeper.NEVER
                            ? -1
                            : (int) Math.min(Integer.MAX_VALUE, Math.ceilDiv(deadline - now, NANOS_PER_MILLI)));
            return takeFromAny(into);
        }
    }

    private boolean takeFromAny(Delivery into) {
        for (int i = 0; i < devices.size(); i++) {
            turn = (turn + 1) % devices.size(); // so that neither device starves the other
            UmadDevice device = devices.get(turn);
            int result = calls.read(device.descriptor(), incoming.buffer());
            if (result == -Errno.ENOSPC) {
                takeLarge(device, into);
                return true;
            }
            if (result != -Errno.EAGAIN && result != -Errno.EINTR) {
                deliver(incoming, result, into);
                return true;
            }
        }
        return false;
    }

    /**
     * Reads an RMPP message that did not fit. It stays at the head of the queue until a read succeeds, so one that
     * is too long to accept can be dropped only by reopening the device. Then only its header is delivered, and its
     * request fails as having a damaged reply.
     */
    private void takeLarge(UmadDevice device, Delivery into) {
        long length = incoming.header().neededLength() - UmadHeader.SIZE;
        if (length > MadHeader.MAD_SIZE && length <= Delivery.MAX_LENGTH) {
            try (Arena arena = Arena.ofConfined()) {
                Message large = Message.large(arena, (int) length);
                int result = calls.read(device.descriptor(), large.buffer());
                if (result != -Errno.ENOSPC) {
                    deliver(large, result, into);
                    return;
                }
            }
        }
        synchronized (sending) {
            device.reopen();
        }
        deliver(incoming, UmadHeader.SIZE + MadHeader.SIZE, into);
    }

    private void deliver(Message message, int result, Delivery into) {
        if (result < 0) {
            throw Refusals.toReceive(port.name(), -result);
        }
        UmadHeader header = message.header();
        int length = Math.max(0, result - UmadHeader.SIZE);
        boolean timeout = header.isTimeout();
        MadAddress source = null;
        if (timeout) {
            // The cause may be a new P_Key table or subnet prefix, of which the device gives no notice.
            pKeys.doubt();
            routeToAdministrator = null;
            length = Math.min(length, MadHeader.SIZE);
        } else if (length >= MadHeader.SIZE && !Method.isResponse(message.methodCode())) {
            source = header.source(pKeys.keyAt(header.pKeyIndex()));
        }
        message.get(into.prepare(length, timeout, source), length);
    }

    @Override
    public void wake() {
        waiter.wake();
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        if (methods.isEmpty() || methods.stream().anyMatch(method -> method.code() > Byte.MAX_VALUE)) {
            throw new IllegalArgumentException("a claim needs methods of requests, not " + methods);
        }
        synchronized (sending) {
            checkOpen("serve " + managementClass + " on");
            UmadDevice device = deviceFor(managementClass.isSubnetManagement());
            Agent agent = device.add(managementClass, methods);
            return () -> {
                synchronized (sending) {
                    device.remove(agent);
                }
            };
        }
    }

    private void checkOpen(String operation) {
        if (closed) {
            throw new FabricClosedException(operation, port.name(), "the port is closed");
        }
    }

    @Override
    public void close() {
        closed = true;
        waiter.wake();
        synchronized (receiving) {
            synchronized (sending) {
                waiter.close();
                for (UmadDevice device : devices) {
                    device.close();
                }
            }
        }
    }
}
