package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Sweeps a fabric's counters at a fixed interval, on a daemon thread of its own. It never resets a counter, and gives
 * no rate rather than a doubtful one. Thread-safe.
 *
 * {@snippet :
 * try (Monitor monitor = Monitor.builder(fabric).interval(Duration.ofSeconds(1)).start()) {
 *     FabricSample sample = monitor.next(monitor.latest());
 *     sample.ports().forEach(port -> System.out.println(port.port() + " " + port.xmitBytesPerSecond()));
 * }
 * }
 */
public final class Monitor implements AutoCloseable {
    /** No sample is stale sooner than this, since a sweep may take a second however short the interval. */
    private static final Duration LEAST_LIFETIME = Duration.ofSeconds(5);

    private final Timekeeper clock;
    private final Threads threads;
    private final Duration interval;
    private final List<Metric> metrics;
    private final Feed feed;
    private final Thread sweeper;

    /** A listener's place at a monitor. */
    public interface Subscription extends AutoCloseable {
        /** Ends the calls, and interrupts one that is under way. It does not wait, so the listener may call it. */
        @Override
        void close();
    }

    Monitor(Timekeeper clock, Options options, Sampler sampler) {
        this.clock = clock;
        this.threads = clock.threads();
        this.interval = options.interval();
        this.metrics = MetricDefinitions.of(options.groups());
        long start = clock.nanos();
        feed = new Feed(threads, sampler.sample());
        sweeper = threads.start(Threads.Role.BACKGROUND, "ibmad monitor", () -> run(sampler, start));
    }

    /** Starts describing a monitor of this fabric, which stays the caller's to close. */
    public static MonitorBuilder builder(Fabric fabric) {
        return new MonitorBuilder(fabric);
    }

    /** The time from the start of one sweep to that of the next. */
    public Duration interval() {
        return interval;
    }

    /**
     * The latest sample, at once. It sends nothing. A monitor that loses its fabric ends with a sample that has no
     * counters, and the cause as its sweep's failure.
     */
    public FabricSample latest() {
        return feed.latest();
    }

    /** The time since the sweep of this sample ended. */
    public Duration age(FabricSample sample) {
        return Duration.ofNanos(clock.nanos() - sample.endedAt());
    }

    /** The metrics of the latest sample, as of now. It sends nothing. */
    public Metrics metrics() {
        FabricSample sample = latest();
        Duration age = age(sample);
        return new Metrics(metrics, sample, age, age.compareTo(lifetime(sample)) <= 0);
    }

    /** A sweep that overruns its interval is slow, and not stuck. */
    private Duration lifetime(FabricSample sample) {
        return Collections.max(List.of(interval.plus(sample.sweep().duration()).multipliedBy(3), LEAST_LIFETIME));
    }

    /**
     * Returns the latest sample as soon as that is newer than {@code previous}, with all events since.
     *
     * @throws io.ibmad.failure.IbmadException if the monitor has ended because its fabric was closed or its adapter removed
     * @throws IllegalStateException if the monitor is closed
     */
    public FabricSample next(FabricSample previous) throws InterruptedException {
        return feed.next(previous.sweep().number());
    }

    /**
     * Calls the listener with the latest sample and then with each {@link #next} one, on a thread of its own. A
     * listener that is busy skips samples and delays nobody. If it throws, that is logged and the calls go on.
     */
    public Subscription subscribe(Consumer<? super FabricSample> listener) {
        return subscribe(listener, _ -> {});
    }

    /**
     * Subscribes, and after the last sample tells {@code onEnd} what ended the monitor, which is what {@link #next}
     * throws. It is not called if the subscription was closed first.
     */
    public Subscription subscribe(Consumer<? super FabricSample> listener, Consumer<? super RuntimeException> onEnd) {
        return listen(open -> deliver(listener, onEnd, open));
    }

    /**
     * Runs the action, on a thread of its own, each time that the {@link #metrics} cease to be fresh: the monitor is stuck,
     * or has ended. No sample tells of that.
     */
    public Subscription whenStale(Runnable action) {
        return listen(open -> watchAge(action, open));
    }

    private Subscription listen(Consumer<AtomicBoolean> whileOpen) {
        AtomicBoolean open = new AtomicBoolean(true);
        Thread thread = threads.start(Threads.Role.LISTENER, "ibmad monitor listener", () -> whileOpen.accept(open));
        return () -> {
            open.set(false);
            threads.interrupt(thread);
        };
    }

    /** Stops sweeping and discovering, and gives up the traps. The fabric stays open. Closing again does nothing. */
    @Override
    public void close() {
        feed.end(new IllegalStateException("the monitor is closed"));
        threads.interrupt(sweeper);
        try {
            threads.join(sweeper);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    static void log(Level level, String message, Throwable cause) {
        System.getLogger("io.ibmad").log(level, message, cause);
    }

    private void run(Sampler sampler, long start) {
        long period = interval.toNanos();
        try {
            while (true) {
                // A sweep that overruns skips the turns that it missed.
                long now = clock.nanos();
                clock.sleepUntil(now + period - (now - start) % period);
                feed.publish(sampler.sample());
            }
        } catch (InterruptedException | CallInterruptedException _) {
            // Only close() interrupts.
        } catch (IbmadException e) {
            feed.publish(sampler.lastSample(e));
            feed.end(e);
        } catch (RuntimeException | Error e) {
            feed.end(new IllegalStateException("the monitor's thread has died", e));
            throw e;
        } finally {
            feed.end(new IllegalStateException("the monitor's thread has died"));
            // Giving up the traps is a call to the fabric, which a pending interrupt would refuse.
            var _ = Thread.interrupted();
            sampler.close();
        }
    }

    private void deliver(
            Consumer<? super FabricSample> listener, Consumer<? super RuntimeException> onEnd, AtomicBoolean open) {
        try {
            for (FabricSample sample = latest(); open.get(); sample = next(sample)) {
                tell(listener, sample);
            }
        } catch (InterruptedException _) {
            // Only closing the subscription interrupts.
        } catch (RuntimeException end) {
            if (open.get()) {
                onEnd.accept(end);
            }
        }
    }

    private void watchAge(Runnable action, AtomicBoolean open) {
        try {
            for (FabricSample sample = latest(); open.get(); sample = next(sample)) {
                clock.sleepUntil(sample.endedAt() + lifetime(sample).toNanos() + 1);
                if (latest().sweep().number() == sample.sweep().number()) {
                    tell(_ -> action.run(), sample);
                }
            }
        } catch (InterruptedException | IbmadException | IllegalStateException _) {
            // The subscription was closed, or the monitor has ended.
        }
    }

    private static void tell(Consumer<? super FabricSample> listener, FabricSample sample) {
        try {
            listener.accept(sample);
        } catch (RuntimeException e) {
            log(Level.WARNING, "A monitor's listener failed", e);
        }
    }
}
