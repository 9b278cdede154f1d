package io.ibmad.internal.health.evidence;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** The work that one health run does side by side. Closing it stops whatever is left. */
public final class Background implements AutoCloseable {
    private final Fabric fabric;
    private final List<Future<?>> started = new ArrayList<>();
    private final Map<String, Supplier<?>> named = new ConcurrentHashMap<>();
    private boolean closed;

    /** Runs work on the fabric's threads. */
    public Background(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Starts the work. The supplier waits for its result, and gives the same result or failure every time. */
    public synchronized <T> Supplier<T> start(Supplier<T> work) {
        if (closed) {
            throw interrupted();
        }
        Future<T> result = fabric.async(work);
        started.add(result);
        return () -> {
            try {
                return result.get();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw interrupted();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) requireNonNull(e.getCause());
            }
        };
    }

    /** Starts the work unless work of this name was started before, and waits for the result. */
    @SuppressWarnings("unchecked") // A name always stands for the same work.
    <T> T once(String name, Supplier<T> work) {
        return (T) named.computeIfAbsent(name, _ -> start(work)).get();
    }

    static CallInterruptedException interrupted() {
        return new CallInterruptedException("check", "the fabric", "the thread was interrupted");
    }

    @Override
    public synchronized void close() {
        closed = true;
        started.forEach(work -> work.cancel(true));
    }
}
