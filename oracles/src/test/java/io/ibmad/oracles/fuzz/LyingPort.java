package io.ibmad.oracles.fuzz;

import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Delivers the true replies, edited. Its clock jumps to whatever the reader waits for. */
final class LyingPort implements MadTransport, Timekeeper {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Message(byte[] bytes, boolean timeout, MadAddress source) {}

    private final Truth truth;
    private final Queue<Message> inbox = new ArrayDeque<>();
    private final Map<Edit, Long> stuckTo = new HashMap<>();
    private List<Edit> edits = List.of();
    private int replies;
    private boolean woken;
    private volatile long now;

    LyingPort(Truth truth) {
        this.truth = truth;
    }

    /** Edits the replies from now on, and counts them from 0. */
    synchronized void lie(List<Edit> lies) {
        edits = lies;
        replies = 0;
        stuckTo.clear();
    }

    /** Delivers a request from the subnet administrator. */
    synchronized void request(byte[] mad) {
        inbox.add(new Message(mad, false, MadAddress.generalServices(localPort().smLid(), 0, 0)));
        notifyAll();
    }

    @Override
    public synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        if (timeoutMillis == NO_RESPONSE) {
            return;
        }
        long attribute = MadHeader.ATTRIBUTE_ID.get(mad, 0);
        byte[] reply = truth.answer(mad, to);
        for (Edit edit : edits) {
            if (edit.reply() == replies && edit.sticks()) {
                stuckTo.put(edit, attribute);
            }
            if (edit.reply() == replies || stuckTo.getOrDefault(edit, -1L) == attribute) {
                reply = edit.applyTo(reply);
            }
        }
        replies++;
        inbox.add(new Message(reply == null ? Arrays.copyOf(mad, MadHeader.SIZE) : reply, reply == null, null));
        notifyAll();
    }

    @Override
    public synchronized boolean receive(Delivery into, long deadline) {
        try {
            while (inbox.isEmpty() && !woken && deadline == NEVER) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Message message = inbox.poll();
        if (message != null) {
            int length = message.bytes.length;
            System.arraycopy(message.bytes, 0, into.prepare(length, message.timeout, message.source), 0, length);
        } else if (!woken) {
            now = Math.max(now, deadline);
        }
        woken = false;
        return message != null;
    }

    @Override
    public synchronized void wake() {
        woken = true;
        notifyAll();
    }

    @Override
    public LocalPort localPort() {
        return truth.localPort;
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        return () -> {};
    }

    @Override
    public void close() {
        wake();
    }

    @Override
    public Timekeeper clock() {
        return this;
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public Instant instant() {
        return Instant.EPOCH.plusNanos(now);
    }

    /** No timer is part of the reply path, so a sleeper sleeps until it is interrupted. */
    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
    }
}
