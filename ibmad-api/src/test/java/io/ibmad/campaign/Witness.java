package io.ibmad.campaign;

import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands between a fabric and its port, and judges the bytes that pass. It shares no code with the engine. It also does
 * two things that the test kit's port never does: it swallows notices of timeouts, and repeats old replies.
 */
final class Witness implements MadTransport, Timekeeper {
    static final int NODE_INFO = 0x11;

    /** A request this old may have given up its fabric-wide place. */
    private static final long STRAGGLER_NANOS = 20_000_000;

    private static final int INFORM_INFO = 3;
    private static final int REVISION_OFFSET = 64 + 32;

    private record Flight(Object agent, boolean smp, long sentAt, Probe probe, ByteBuffer header) {}

    /** A call's deadline runs from its start, so at the latest from its first MAD. */
    private record Due(Probe.Call call, long at, long receivesBefore) {}

    final Queue<String> violations = new ConcurrentLinkedQueue<>();
    final Set<Thread> libraryThreads = ConcurrentHashMap.newKeySet();

    private final MadTransport port;
    private final Timekeeper clock;
    private final Rules rules;
    private final SplittableRandom random;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final Map<Integer, Probe> probes = new ConcurrentHashMap<>();
    private final SequencedMap<Integer, Flight> flights = new LinkedHashMap<>();
    private final Map<Object, Integer> flightsByAgent = new HashMap<>();
    private final Map<Probe.Call, Due> dues = new HashMap<>();
    private long receives;
    private byte[] oldReply;
    private volatile boolean mischievous = true;
    private volatile boolean fabricClosed;
    private volatile boolean portClosed;

    Witness(MadTransport port, Rules rules, SplittableRandom random) {
        this.port = port;
        this.clock = port.clock();
        this.rules = rules;
        this.random = random;
    }

    Probe newProbe(Probe.Call call) {
        Probe probe = new Probe(call, lastNumber.incrementAndGet());
        probes.put(probe.number, probe);
        return probe;
    }

    void behave() {
        mischievous = false;
    }

    /** Hears that a call of {@code Fabric.close} has returned. */
    void fabricClosed() {
        fabricClosed = true;
        check(portClosed, "close returned with the port still open");
    }

    void check(boolean holds, String otherwise) {
        if (!holds) {
            violations.add(otherwise);
        }
    }

    @Override
    public synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        check(!fabricClosed, "a MAD was sent after close");
        long now = nanos();
        port.send(mad, length, to, timeoutMillis);
        if (timeoutMillis == NO_RESPONSE) {
            return;
        }
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(mad, 24));
        check(rules.writes() || onlyReads(header), "a read-only fabric sent a change");
        boolean smp = (mad[1] & 0x7f) == 1;
        Probe probe = smp && header.getChar(16) == NODE_INFO ? probes.get(header.getInt(20)) : null;
        Flight flight = new Flight(agentOf(mad, to), smp, now, probe, header);
        check(flights.put(header.getInt(12), flight) == null, "two requests in flight share a transaction ID");
        checkWindows(flight);
        if (probe != null) {
            follow(probe, now);
        }
    }

    private static boolean onlyReads(ByteBuffer header) {
        int method = header.get(3);
        return method == 0x01
                || (header.get(1) == 3 && (method == 0x12 || (method == 0x02 && header.getChar(16) == INFORM_INFO)));
    }

    private static Object agentOf(byte[] mad, MadAddress to) {
        boolean directed = mad[1] == (byte) 0x81;
        return directed ? List.of(to.lid(), ByteBuffer.wrap(Arrays.copyOfRange(mad, 129, 129 + mad[7]))) : to.lid();
    }

    private void checkWindows(Flight sent) {
        check(flightsByAgent.merge(sent.agent, 1, Integer::sum) <= rules.agentWindow(), "an agent's window overflowed");
        int young = 0;
        for (Flight flight : flights.sequencedValues().reversed()) {
            if (sent.sentAt - flight.sentAt >= STRAGGLER_NANOS) {
                break;
            }
            young += flight.smp == sent.smp ? 1 : 0;
        }
        check(young <= (sent.smp ? rules.smpWindow() : rules.generalWindow()), "a fabric-wide window overflowed");
    }

    private void follow(Probe probe, long now) {
        check(!probe.inFlight, "a request was in flight twice");
        check(!probe.answered, "a request was sent again after its answer");
        check(probe.timeouts < rules.attempts(), "a request had too many attempts");
        check(!probe.call.hasEnded() || probe.call.cancelled, "a request was sent after its call had ended");
        probe.inFlight = true;
        dues.putIfAbsent(probe.call, new Due(probe.call, now + rules.deadline().toNanos(), receives));
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        awaitCallsDueBefore(deadline);
        if (repeatsOldReply(into)) {
            return true;
        }
        return judge(port.receive(into, deadline), into);
    }

    /** A reader that means to sleep past a call's deadline must have ended it. The clock stands still meanwhile. */
    private void awaitCallsDueBefore(long wakeUp) {
        List<Probe.Call> ending = new ArrayList<>();
        synchronized (this) {
            // A call that began since the last delivery may still be about to wake the reader.
            dues.values().removeIf(due -> due.receivesBefore < receives && due.at < wakeUp && ending.add(due.call));
        }
        try {
            for (Probe.Call call : ending) {
                check(!violations.isEmpty() || call.endsWithin(Round.PATIENCE_SECONDS), "a call outlived its deadline");
            }
        } catch (InterruptedException e) {
            violations.add("the reader was interrupted");
        }
    }

    private synchronized boolean repeatsOldReply(Delivery into) {
        boolean repeats = mischievous && oldReply != null && random.nextInt(100) == 0;
        if (repeats) {
            System.arraycopy(oldReply, 0, into.prepare(oldReply.length, false, null), 0, oldReply.length);
            oldReply = null;
        }
        return repeats;
    }

    private synchronized boolean judge(boolean received, Delivery delivery) {
        receives++;
        if (!received || delivery.source().isPresent()) {
            return received;
        }
        ByteBuffer mad = ByteBuffer.wrap(delivery.bytes());
        Flight flight = flights.remove(mad.getInt(12));
        flightsByAgent.merge(flight.agent, -1, Integer::sum);
        if (flight.probe != null) {
            flight.probe.inFlight = false;
            flight.probe.timeouts += delivery.isTimeout() ? 1 : 0;
            flight.probe.answered = !delivery.isTimeout() && delivery.length() == 256 && isAnswer(mad, flight.header);
            // Signs the data, so that the caller can tell whose answer it got.
            mad.putInt(REVISION_OFFSET, flight.probe.number);
        }
        if (delivery.isTimeout()) {
            return !mischievous || random.nextInt(20) != 0;
        }
        if (oldReply == null) {
            oldReply = Arrays.copyOf(delivery.bytes(), delivery.length());
        }
        return true;
    }

    private static boolean isAnswer(ByteBuffer reply, ByteBuffer request) {
        return reply.getInt(0) == (request.getInt(0) | 0x80)
                && (reply.getChar(4) & 0x7fff) == 0
                && reply.getLong(16) == request.getLong(16);
    }

    synchronized boolean wasAnswered(Probe probe) {
        return probe.answered;
    }

    @Override
    public LocalPort localPort() {
        return port.localPort();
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
        portClosed = true;
    }

    @Override
    public Timekeeper clock() {
        return this;
    }

    /** Virtual threads cannot be listed, but each of the library's reads the clock. */
    @Override
    public long nanos() {
        Thread thread = Thread.currentThread();
        if (thread.isVirtual() && thread.getName().startsWith("ibmad")) {
            libraryThreads.add(thread);
        }
        return clock.nanos();
    }

    @Override
    public Instant instant() {
        return clock.instant();
    }

    @Override
    public Threads threads() {
        return clock.threads();
    }

    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        clock.sleepUntil(deadline);
    }
}
