package io.ibmad.internal.sim.ibsim;

import io.ibmad.address.Lid;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Carries the MADs of one program to and from its open port, and stands in for the kernel's timeouts. */
final class Client implements AutoCloseable {
    /**
     * The protocol does not carry a program's own timeout. This is less than libibmad's second, so that it sees a
     * timeout that it can retry.
     */
    private static final int TIMEOUT_MILLIS = 800;

    private static final int SEND_METHOD = 0x03;
    private static final long LOWER_HALF = 0xffff_ffffL;

    private final Scheduler scheduler;
    private final MadTransport transport;
    private final Consumer<Packet> toProgram;
    private final Thread reader;

    /** The requests that wait, by the transaction ID that they were sent on with. */
    private final Map<Integer, Packet> waiting = new ConcurrentHashMap<>();

    private int transaction;

    Client(Scheduler scheduler, MadTransport transport, Consumer<Packet> toProgram) {
        this.scheduler = scheduler;
        this.transport = transport;
        this.toProgram = toProgram;
        reader = Thread.ofPlatform().name("ibmad-ibsim-client").daemon().unstarted(this::read);
        reader.start();
    }

    /** Sends a MAD of the program's. A request that the port refuses comes back at once, as if it had timed out. */
    void send(Packet packet) {
        if (packet.mad().length < MadHeader.SIZE) {
            return;
        }

        byte[] mad = Arrays.copyOf(packet.mad(), MadHeader.MAD_SIZE);
        int method = (int) MadHeader.METHOD.get(mad, 0);
        boolean waits = !Method.isResponse(method) && method != Method.TRAP.code() && method != SEND_METHOD;
        if (waits) {
            // The program's IDs are unique only with their upper half, which the port overwrites.
            waiting.put(++transaction, packet);
            MadHeader.TRANSACTION_ID.set(mad, 0, transaction & LOWER_HALF);
        } else if (method == Method.TRAP_REPRESS.code()) {
            // libumad2sim takes this response for a request, and writes its agent's number into the upper half.
            MadHeader.TRANSACTION_ID.set(mad, 0, MadHeader.TRANSACTION_ID.get(mad, 0) & LOWER_HALF);
        }
        byte[] whole = ShortMads.fromProgram(Arrays.copyOf(mad, packet.mad().length));
        int queuePair = ManagementClass.of(mad).isSubnetManagement() ? 0 : Math.max(1, packet.queuePair());
        try {
            transport.send(
                    whole,
                    whole.length,
                    new MadAddress(new Lid(packet.lid()), queuePair, 0, 0, MadAddress.DEFAULT_P_KEY, null),
                    waits ? TIMEOUT_MILLIS : MadTransport.NO_RESPONSE);
        } catch (IbmadException _) {
            if (waits) {
                giveUp(transaction);
            }
        }
    }

    @Override
    public void close() {
        waiting.clear();
        transport.close();
        Server.join(reader);
    }

    private void read() {
        Delivery delivery = new Delivery();
        List<Packet> arrived = new ArrayList<>();
        Runnable takeAll = () -> {
            for (long deadline = Timekeeper.NEVER; transport.receive(delivery, deadline); deadline = 0) {
                pack(delivery, arrived);
            }
        };
        while (true) {
            try {
                // Taking the lock once for all that has arrived keeps this thread out of the server's way.
                scheduler.run(takeAll);
                arrived.forEach(toProgram);
                arrived.clear();
            } catch (FabricClosedException | PortUnavailableException _) {
                waiting.keySet().forEach(this::giveUp);
                return;
            } catch (RuntimeException e) {
                // A test's own fault may throw. The program would wait for ever if that ended this thread.
                Server.LOG.log(Level.WARNING, "A simulated port dropped a MAD: " + e);
            }
        }
    }

    private void pack(Delivery delivery, List<Packet> arrived) {
        byte[] mad = ShortMads.forProgram(Arrays.copyOf(delivery.bytes(), delivery.length()));
        int id = (int) MadHeader.TRANSACTION_ID.get(mad, 0);
        MadAddress source = delivery.source().orElse(null);
        if (source != null) {
            arrived.add(new Packet(source.lid().value(), source.queuePair(), false, mad));
            return;
        }
        Packet request = waiting.remove(id);
        if (request != null) {
            MadHeader.TRANSACTION_ID.set(mad, 0, MadHeader.TRANSACTION_ID.get(request.mad(), 0));
            arrived.add(delivery.isTimeout() ? request.unanswered() : request.answeredBy(mad));
        }
    }

    private void giveUp(int id) {
        Packet request = waiting.remove(id);
        if (request != null) {
            toProgram.accept(request.unanswered());
        }
    }
}
