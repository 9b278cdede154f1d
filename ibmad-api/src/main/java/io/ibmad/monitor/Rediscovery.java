package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.TrapSubscription;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.notice.TrapEvent;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Discovers in the background: on a timer, and sooner after a trap or another sign of change. */
final class Rediscovery implements AutoCloseable {
    private static final long LEAST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();
    private static final long UNSETTLED_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

    /** However often a cable flaps, discovery rests this many times as long as it ran. */
    private static final int REST_FACTOR = 3;

    private final Fabric fabric;
    private final NodeNameMap names;
    private final long periodNanos;
    private final boolean wantsTraps;
    private final AtomicBoolean changeSeen = new AtomicBoolean();
    private volatile @Nullable TrapSubscription traps;
    private volatile boolean closed;
    private volatile long endedAt;
    private volatile long tookNanos;
    private @Nullable Future<Topology> running;
    private long failures;

    Rediscovery(Fabric fabric, NodeNameMap names, Duration period, boolean wantsTraps) {
        this.fabric = fabric;
        this.names = names;
        this.periodNanos = period.toNanos();
        this.wantsTraps = wantsTraps;
    }

    /** Subscribes first if it can, so that no change falls between the two. */
    Topology discover() {
        subscribe();
        long start = fabric.clock().nanos();
        try {
            return names.applyTo(fabric.discover());
        } finally {
            endedAt = fabric.clock().nanos();
            tookNanos = endedAt - start;
        }
    }

    /** Takes a topology that is at hand for the first discovery. */
    Topology startFrom(Topology known) {
        subscribe();
        endedAt = fabric.clock().nanos();
        return names.applyTo(known);
    }

    void noteChange() {
        changeSeen.set(true);
    }

    /** Starts a discovery if one is due. {@code unsettled} is a lasting fault, which a discovery may or may not cure. */
    void startIfDue(boolean unsettled) {
        long pause = changeSeen.get()
                ? Math.max(LEAST_PAUSE_NANOS, REST_FACTOR * tookNanos)
                : unsettled ? Math.max(UNSETTLED_PAUSE_NANOS, REST_FACTOR * tookNanos) : periodNanos;
        if (!closed && running == null && fabric.clock().nanos() - endedAt >= Math.min(pause, periodNanos)) {
            changeSeen.set(false);
            running = Engine.async(fabric.clock(), this::discover);
        }
    }

    /** What a discovery has found since the last call. */
    Optional<Topology> finished() {
        Future<Topology> task = running;
        if (closed || task == null || !task.isDone()) {
            return Optional.empty();
        }
        running = null;
        if (task.state() == Future.State.SUCCESS) {
            return Optional.of(task.resultNow());
        }
        failures++;
        noteChange();
        Monitor.log(Level.DEBUG, "A discovery failed", task.exceptionNow());
        return Optional.empty();
    }

    long failures() {
        return failures;
    }

    boolean receivesTraps() {
        TrapSubscription subscription = traps;
        return subscription != null && subscription.isActive();
    }

    @Override
    public void close() {
        closed = true;
        if (running != null) {
            running.cancel(true);
        }
        unsubscribe();
    }

    private void subscribe() {
        if (wantsTraps && traps == null) {
            try {
                traps = fabric.administration().subscribe(this::onTrap);
            } catch (IbmadException e) {
                Monitor.log(Level.DEBUG, "Going on without traps", e);
            }
            if (closed) {
                unsubscribe();
            }
        }
    }

    private void unsubscribe() {
        TrapSubscription subscription = traps;
        if (subscription != null) {
            subscription.close();
        }
    }

    private void onTrap(TrapEvent trap) {
        if (trap instanceof TrapEvent.GidInService
                || trap instanceof TrapEvent.GidOutOfService
                || trap instanceof TrapEvent.PortStateChanged
                || trap instanceof TrapEvent.LocalChanges) {
            noteChange();
        }
    }
}
