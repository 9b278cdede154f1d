package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.internal.sim.wire.SendLog;
import io.ibmad.mad.Method;
import java.util.List;
import java.util.function.Consumer;

/** What the ports of a fabric have sent since it was built or the log was {@linkplain #clear cleared}. */
public final class MadLog {
    private final Simulation simulation;
    private final Scheduler scheduler;
    private final SendLog log;

    MadLog(Simulation simulation) {
        this.simulation = simulation;
        scheduler = simulation.scheduler;
        log = simulation.network.log;
    }

    /**
     * Every MAD, oldest first and lost ones included, with what has become of it by now.
     *
     * @throws IllegalStateException after 200,000 MADs, when the log keeps only counts
     */
    public List<SentMad> mads() {
        return scheduler.call(() -> {
            if (log.count > SendLog.LIMIT) {
                throw new IllegalStateException(
                        log.count + " MADs are too many to keep: clear the log sooner, or observe it");
            }
            return log.mads.stream()
                    .map(entry -> new SentMad(simulation, entry))
                    .toList();
        });
    }

    /** The number of MADs. */
    public long count() {
        return scheduler.call(() -> log.count);
    }

    /** The number of MADs with one method, such as {@link Method#SET}. */
    public long count(Method method) {
        return scheduler.call(() -> log.byMethod[method.code()]);
    }

    /** The number of Sets and Deletes. A subscription to traps, which a read-only fabric may make, is not one. */
    public long writes() {
        return scheduler.call(() -> log.writes);
    }

    /** The number of requests that timed out. Each attempt counts. */
    public long timeouts() {
        return scheduler.call(() -> log.timeouts);
    }

    /** Waits until {@link #count()} reaches this number. */
    public void awaitCount(long count) {
        scheduler.run(() -> scheduler.awaitCondition(count + " MADs", () -> log.count >= count));
    }

    /**
     * Shows the observer each MAD from now on, just before it leaves. The observer may change the fabric, to time a
     * fault exactly, but must not wait: the whole fabric stands still meanwhile.
     */
    public void observe(Consumer<SentMad> observer) {
        scheduler.run(() -> log.observers.add(entry -> observer.accept(new SentMad(simulation, entry))));
    }

    /** The number of requests that wait for a response now. */
    public int inFlight() {
        return scheduler.call(() -> log.all.current);
    }

    /** The most requests that waited at once. */
    public int mostInFlight() {
        return scheduler.call(() -> log.all.most);
    }

    /** The most SMPs that waited at once. */
    public int mostSmpsInFlight() {
        return scheduler.call(() -> log.smps.most);
    }

    /** The most requests other than SMPs that waited at once. */
    public int mostGmpsInFlight() {
        return scheduler.call(() -> log.gmps.most);
    }

    /** The greatest {@link SimulatedNode#deepestQueue} of any node. */
    public int deepestQueue() {
        return scheduler.call(() -> simulation.subnet.nodes().stream()
                .mapToInt(node -> new SimulatedNode(simulation, node).deepestQueue())
                .max()
                .orElse(0));
    }

    /** Forgets the MADs, the counts and the highest marks, those of the nodes' queues too. */
    public void clear() {
        scheduler.run(() -> {
            log.clear();
            simulation.subnet.nodes().forEach(node -> node.endPorts().forEach(port -> port.queue.forgetLongest()));
        });
    }
}
