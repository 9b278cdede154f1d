package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.TrapSubscription;
import io.ibmad.failure.IbmadException;
import io.ibmad.notice.TrapEvent;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Discovers in the background: on a timer, and sooner after a trap or another sign of change. */
final class Rediscovery implements AutoCloseable {
    private static final long LEAST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();
    private static final long UNSETTLED_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

    private final Fabric fabric;
    private final NodeNameMap names;
    private final long periodNanos;
    private final boolean wantsTraps;
    private final AtomicBoolean changeSeen = new AtomicBoolean();
    private volatile @Nullable TrapSubscription traps;
    private volatile boolean closed;
    private final BackgroundTask<Topology> task;

    Rediscovery(Fabric fabric, NodeNameMap names, Duration period, boolean wantsTraps) {
        this.fabric = fabric;
        this.names = names;
        this.periodNanos = period.toNanos();
        this.wantsTraps = wantsTraps;
        this.task = new BackgroundTask<>(fabric.clock(), "A discovery");
    }

    /** The first topology, on this thread: the one that is at hand, or else a discovery. */
    Topology first(@Nullable Topology known) {
        return task.runNow(() -> take(known == null ? fabric::discover : () -> known));
    }

    /** Subscribes first if it can, so that no change falls between the two. */
    private Topology take(Supplier<Topology> source) {
        subscribe();
        return names.applyTo(source.get());
    }

    void noteChange() {
        changeSeen.set(true);
    }

    /** Starts a discovery if one is due. {@code unsettled} is a lasting fault, which a discovery may or may not cure. */
    void startIfDue(boolean unsettled) {
        if (task.hasPaused(periodNanos)
                || (changeSeen.get() && task.isDue(LEAST_PAUSE_NANOS))
                || (unsettled && task.isDue(UNSETTLED_PAUSE_NANOS))) {
            changeSeen.set(false);
            task.start(() -> take(fabric::discover));
        }
    }

    /** Passes on what a discovery has found since the last call. */
    void collect(Consumer<Topology> adopt) {
        task.collect(adopt, this::noteChange);
    }

    /** When the latest discovery began. */
    long beganAt() {
        return task.beganAt();
    }

    long failures() {
        return task.failures();
    }

    boolean receivesTraps() {
        TrapSubscription subscription = traps;
        return subscription != null && subscription.isActive();
    }

    @Override
    public void close() {
        closed = true;
        task.close();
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
