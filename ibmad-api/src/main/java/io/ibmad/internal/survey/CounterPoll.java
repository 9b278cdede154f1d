package io.ibmad.internal.survey;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.pma.AgentCounters;
import io.ibmad.pma.CounterTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the counters of the same ports again and again, each time within an interval. A sweep has three steps: a glance
 * at who owns the LIDs, the counters, and a full check of the LIDs that gave some.
 *
 * <p>A sweep waits only for agents that answered last time, and for those only while it has time left or is still busy
 * sending. A silent agent gets one request in the background, and is read again once it has answered. A slow agent's
 * reading goes on in the background, and belongs to the sweep that finds it finished. One thread at a time may call.
 */
public final class CounterPoll implements AutoCloseable {
    private static final Duration LEAST_BUDGET = Duration.ofSeconds(1);

    /** The first sweep also loads classes and asks for every agent's capabilities. */
    private static final long FIRST_BUDGET_NANOS = Duration.ofSeconds(30).toNanos();

    /** A check of a LID waits this part of the budget, so that all ways of asking fit into one sweep. */
    private static final int CHECKS_IN_BUDGET = 8;

    private static final int GLANCES_IN_BUDGET = 5;
    private static final int MARGINS_IN_BUDGET = 20;

    /** One port to read, by its number at the end port that answers for it. */
    public record Row(Addressee agent, int port) {}

    /** Takes the result of each row. */
    public interface Sink {
        /** The counters are in this row of the table, which is borrowed. */
        void read(int row, CounterTable table, boolean confirmed);

        /** The row has no counters in this sweep. */
        void fail(int row, IbmadException cause);
    }

    private final Surveyor surveyor;
    private final Engine engine;
    private final long budget;
    private final Duration checkTimeout;
    private final List<Sweep> unfinished = new ArrayList<>();
    private List<Row> rows = List.of();
    private List<PolledAgent> agents = List.of();
    private CounterTable table = new CounterTable(0);
    private boolean warm;
    private long readNanos;
    private long checkNanos;
    private boolean sawChange;

    /** Prepares for sweeps that begin this far apart. */
    public CounterPoll(Surveyor surveyor, Duration interval) {
        this.surveyor = surveyor;
        this.engine = surveyor.engine();
        this.budget = Collections.max(List.of(interval, LEAST_BUDGET)).toNanos();
        this.checkTimeout =
                Collections.min(List.of(engine.settings().timeout(), Duration.ofNanos(budget / CHECKS_IN_BUDGET)));
    }

    /**
     * Reads the rows, and passes each to the sink once. Returns true if an agent fell silent, came back or lost its LID.
     *
     * @throws PortUnavailableException if the local port cannot carry the sweep; the sink has then been given nothing
     */
    public boolean sweep(List<Row> wanted, Sink sink) {
        long start = engine.clock().nanos();
        engine.targets().requireActive();
        if (!wanted.equals(rows)) {
            prepare(wanted);
        }
        rows = wanted;
        Owners before = glance();

        long readStart = engine.clock().nanos();
        long end = start + (warm ? budget : Math.max(budget, FIRST_BUDGET_NANOS));
        Sweep sweep = new Sweep(end - budget / MARGINS_IN_BUDGET - checkNanos * 3 / 2);
        unfinished.removeIf(Job::hasEnded);
        unfinished.add(sweep);
        engine.run(sweep);
        engine.targets().requireActive();
        readNanos = Math.max(0, sweep.lastReadAt - readStart);

        long checkStart = engine.clock().nanos();
        Owners owners = surveyor.identities()
                .ofLids(
                        addressees(agent -> agent.isCollected && agent.hasAnswered()),
                        List.of(),
                        checkTimeout,
                        engine.settings().deadline())
                .keepingRefusalsOf(before);
        checkNanos = Math.min(engine.clock().nanos() - checkStart, budget / 3);
        warm = true;
        sawChange = false;
        agents.forEach(agent -> agent.report(owners, sink));
        return sawChange;
    }

    /** Stops what goes on in the background. */
    @Override
    public void close() {
        unfinished.forEach(engine::abort);
        unfinished.clear();
    }

    private void prepare(List<Row> wanted) {
        close();
        Map<Addressee, PolledAgent> earlier = HashMap.newHashMap(agents.size());
        agents.forEach(agent -> earlier.put(agent.port, agent));
        Map<Addressee, PolledAgent> byPort = new LinkedHashMap<>();
        for (int row = 0; row < wanted.size(); row++) {
            PolledAgent agent =
                    byPort.computeIfAbsent(wanted.get(row).agent(), port -> new PolledAgent(port, earlier.get(port)));
            agent.add(wanted.get(row).port(), row);
            agent.rows.add(row);
        }
        agents = List.copyOf(byPort.values());
        table = new CounterTable(wanted.size());
    }

    /** Catches a LID that had moved before the reading and moves back just after. It gets only time that is to spare. */
    private Owners glance() {
        long limit = Math.min(budget / GLANCES_IN_BUDGET, (budget - readNanos - checkNanos) / 2);
        return limit <= 0
                ? new Owners()
                : surveyor.identities()
                        .glance(addressees(agent -> !agent.isSilent), checkTimeout, Duration.ofNanos(limit));
    }

    private List<Addressee> addressees(Predicate<PolledAgent> chosen) {
        return agents.stream().filter(chosen).map(agent -> agent.port).toList();
    }

    /** The reading of the counters. All its methods run under the engine's lock. */
    private final class Sweep extends Job {
        private final long waitUntil;
        private int awaited;
        private int sentAtLastLook;
        private boolean released;
        long lastReadAt;

        Sweep(long waitUntil) {
            this.waitUntil = waitUntil;
        }

        @Override
        protected void start() {
            for (PolledAgent agent : agents) {
                if (agent.isBusy() || agent.isFinished) {
                    continue;
                }
                if (isSilent(agent.target())) {
                    agent.ping(this);
                } else {
                    awaited++;
                    agent.awaitedBy = this;
                    agent.read(this, table);
                }
            }
            if (awaited == 0) {
                release();
            } else {
                setAlarm(waitUntil - checkTimeout.toNanos());
            }
        }

        void onRead(PolledAgent agent) {
            lastReadAt = agent.hasAnswered() && !released ? now() : lastReadAt;
            if (--awaited == 0 && !released) {
                release();
            }
        }

        /** Past its time, a sweep goes on only while it fills the window: then the fabric is large, and not slow. */
        @Override
        protected boolean onAlarm() {
            if (now() >= waitUntil
                    && sent() - sentAtLastLook < engine.settings().generalWindow()) {
                release();
            } else {
                sentAtLastLook = sent();
                setAlarm(now() + checkTimeout.toNanos());
            }
            return false;
        }

        private void release() {
            released = true;
            for (PolledAgent agent : agents) {
                agent.isCollected = agent.isFinished;
                agent.isSilent = isSilent(agent.target());
                agent.isFinished = false;
                if (!agent.hasAnswered()) {
                    // An answer may yet come, but nobody will have checked who owned the LID when it did.
                    agent.awaitedBy = null;
                }
            }
            releaseCaller();
        }
    }

    private final class PolledAgent extends AgentCounters {
        final Addressee port;
        final List<Integer> rows = new ArrayList<>(1);

        /** These two change under the engine's lock, at any time. */
        @Nullable
        Sweep awaitedBy;

        boolean isFinished;

        /** These two are set when a sweep releases its caller, and stand until the next does. */
        boolean isCollected;

        boolean isSilent;

        /** Why the latest sweep had no reading of it, and why its LID is not to be trusted. */
        @Nullable
        IbmadException missing;

        @Nullable
        IbmadException displaced;

        PolledAgent(Addressee port, @Nullable PolledAgent earlier) {
            super(surveyor.counters(), port.lid());
            this.port = port;
            if (earlier == null) {
                // What is cached about the LID may have come from its previous owner.
                surveyor.counters().forget(port.lid());
            } else {
                isSilent = earlier.isSilent;
                missing = earlier.missing;
                displaced = earlier.displaced;
            }
        }

        @Override
        protected void onRead() {
            Sweep sweep = awaitedBy;
            awaitedBy = null;
            if (sweep != null) {
                isFinished = true;
                sweep.onRead(this);
            }
        }

        void report(Owners owners, Sink sink) {
            IbmadException refusal = owners.refusal(port);
            sawChange |= refusal != null && displaced == null;
            // A LID that was seen to lead elsewhere stays in doubt until it is seen to lead here again. It may have
            // come back after this sweep read it, so only the next reading counts.
            IbmadException doubt = refusal != null ? refusal : displaced;
            displaced = refusal == null && owners.isConfirmed(port) ? null : doubt;
            if (doubt != null) {
                surveyor.counters().forget(port.lid());
            }
            boolean wasSilent = missing != null && Outcome.Kind.of(missing) == Outcome.Kind.FAILED;
            sawChange |= isSilent != wasSilent;
            missing = isCollected && !isSilent ? null : isSilent && wasSilent ? missing : overdue(isSilent);
            boolean confirmed = owners.isConfirmed(port);
            for (int row : rows) {
                IbmadException failure =
                        doubt != null ? doubt : isCollected ? table.failure(row).orElse(null) : missing;
                if (failure == null) {
                    sink.read(row, table, confirmed);
                } else {
                    sink.fail(row, failure);
                }
            }
        }
    }
}
