package io.ibmad;

import io.ibmad.address.LidPort;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.pma.CounterJob;
import io.ibmad.internal.pma.PmaClient;
import io.ibmad.pma.CounterTable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Reads the counters of a fixed list of ports, spreading the requests over their agents. Keep it and run it again: its
 * requests are built once. A port that cannot be read fails alone. Thread-safe.
 */
public final class CounterSweep {
    /** The most ports in one sweep: over twice what the largest subnet can have linked. */
    public static final int MAX_PORTS = 4_000_000;

    private final Engine engine;
    private final PmaClient client;
    private final List<LidPort> ports;
    private final AtomicReference<@Nullable CounterJob> idleJob = new AtomicReference<>();

    CounterSweep(Engine engine, PmaClient client, List<LidPort> ports) {
        Numbers.checkRange("the number of ports", ports.size(), 0, MAX_PORTS);
        this.engine = engine;
        this.client = client;
        this.ports = List.copyOf(ports);
    }

    /** The ports, in the order of the results. */
    public List<LidPort> ports() {
        return ports;
    }

    /** Has the next run ask each agent anew what it offers. That is wanted once a LID has passed to another device. */
    public void forgetCapabilities() {
        ports.forEach(port -> client.forget(port.lid()));
    }

    /** Reads every port, and returns an immutable result. That is one flat table, with no object for each port. */
    public SweepResult run() {
        CounterTable table = new CounterTable(ports.size());
        runInto(table);
        return new SweepResult(ports, table);
    }

    /** Runs without blocking. Cancelling the future stops the sweep. */
    public CompletableFuture<SweepResult> runAsync() {
        return Engine.async(engine.clock(), this::run);
    }

    /**
     * Reads every port into a table of your own, one row each, so that a sweep allocates nothing but its failures.
     *
     * @throws IllegalArgumentException if the table's size is not the number of ports
     */
    public void runInto(CounterTable table) {
        runInto(table, engine.settings().deadline());
    }

    /** Reads as {@link #runInto(CounterTable)} does, with a deadline of its own at which the unread ports fail. */
    public void runInto(CounterTable table, Duration deadline) {
        Settings.checkDuration("deadline", deadline);
        if (table.size() != ports.size()) {
            throw new IllegalArgumentException(
                    "the table has " + table.size() + " rows for " + ports.size() + " ports");
        }
        engine.targets().requireActive();
        CounterJob job = idleJob.getAndSet(null);
        if (job == null) {
            job = new CounterJob(client);
            for (LidPort port : ports) {
                job.add(port.lid(), port.port());
            }
        }
        engine.run(job.into(table), deadline, null);
        if (job.isReusable()) {
            idleJob.set(job);
        }
    }
}
