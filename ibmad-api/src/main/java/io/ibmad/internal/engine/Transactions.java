package io.ibmad.internal.engine;

import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges that hold a slot, by transaction ID. IDs come from a running counter, since the kernel refuses or
 * swallows one that is reused soon. The counter skips IDs whose entry is taken, so a look-up never probes.
 */
final class Transactions {
    private static final long TIMER_STEP_NANOS = 1_000_000;

    private @Nullable Exchange[] table = new Exchange[64];
    private int size;
    private int lastId;

    /** This time is not updated when a request finishes, so the timer may fire once with nothing to do. */
    private long nextDue = Timekeeper.NEVER;

    /** Gives the exchange a transaction ID, unless it can keep the one it has. */
    void add(Exchange exchange) {
        if (2 * size >= table.length) {
            grow();
        }
        if (!exchange.keepsTransactionId || table[indexOf(exchange.transactionId)] != null) {
            do {
                lastId++;
            } while (lastId == 0 || table[indexOf(lastId)] != null);
            exchange.transactionId = lastId;
        }
        table[indexOf(exchange.transactionId)] = exchange;
        size++;
    }

    @Nullable
    Exchange find(int transactionId) {
        Exchange exchange = table[indexOf(transactionId)];
        return exchange != null && exchange.transactionId == transactionId ? exchange : null;
    }

    void remove(Exchange exchange) {
        table[indexOf(exchange.transactionId)] = null;
        if (--size == 0) {
            nextDue = Timekeeper.NEVER;
        }
    }

    void setDue(Exchange exchange, long dueAt) {
        exchange.dueAt = dueAt;
        nextDue = Math.min(nextDue, dueAt);
    }

    boolean isEmpty() {
        return size == 0;
    }

    long nextDue() {
        return nextDue;
    }

    /** The exchanges that are due, which the caller must remove. */
    List<Exchange> due(long now) {
        if (now < nextDue) {
            return List.of();
        }
        List<Exchange> due = new ArrayList<>();
        nextDue = Timekeeper.NEVER;
        for (Exchange exchange : table) {
            if (exchange != null && exchange.dueAt <= now) {
                due.add(exchange);
            } else if (exchange != null) {
                nextDue = Math.min(nextDue, Math.max(exchange.dueAt, now + TIMER_STEP_NANOS));
            }
        }
        return due;
    }

    private int indexOf(int transactionId) {
        return transactionId & (table.length - 1);
    }

    private void grow() {
        @Nullable Exchange[] old = table;
        table = new Exchange[2 * old.length];
        for (Exchange exchange : old) {
            if (exchange != null) {
                table[indexOf(exchange.transactionId)] = exchange;
            }
        }
    }
}
