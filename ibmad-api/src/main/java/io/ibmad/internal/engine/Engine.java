package io.ibmad.internal.engine;

import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.threads.Mutex;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.lang.System.Logger.Level;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the rest of the library sends MADs with. Thread-safe. It owns the transport, and closes it once nothing refers
 * to the engine any more.
 */
public final class Engine implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final long PROGRESS_INTERVAL_NANOS = 100_000_000;

    private final Settings settings;
    private final Timekeeper clock;
    private final Threads threads;
    private final Mutex closing;
    private final Targets targets;
    private final Dispatcher dispatcher;
    private final Cleaner.Cleanable cleanable;
    private final Queue<Runnable> beforeClose = new ConcurrentLinkedQueue<>();

    /** Takes over the transport. */
    public Engine(MadTransport transport, Settings settings) {
        this.settings = settings;
        this.clock = transport.clock();
        this.threads = clock.threads();
        this.closing = new Mutex(threads);
        this.targets = new Targets(transport, settings);
        this.dispatcher =
                new Dispatcher(transport, settings, targets.localPort().name());
        this.cleanable = CLEANER.register(this, dispatcher::close);
    }

    /** The options that the fabric was opened with. */
    public Settings settings() {
        return settings;
    }

    /** The transport's clock. */
    public Timekeeper clock() {
        return clock;
    }

    /** The local port, and the addresses of agents as seen from it. */
    public Targets targets() {
        dispatcher.checkOpen();
        return targets;
    }

    /** Asks one question, and returns the answer or throws its failure. */
    public <T> T call(Query<T> query) {
        return callAll(List.of(query), settings.deadline()).getFirst().orElseThrow();
    }

    /** Asks many questions at once, and returns their outcomes in the same order. */
    public <T> List<Outcome<T>> callAll(List<? extends Query<T>> queries, Duration deadline) {
        run(Job.of(queries), deadline, null);
        return queries.stream().<Outcome<T>>map(Query::outcome).toList();
    }

    /**
     * Asks the questions of many keys at once, such as the blocks of each switch's table. A key fails with the first of
     * its questions that does, or with the reason why it has none.
     */
    public <K, T> Map<K, Outcome<List<T>>> callEach(
            Collection<K> keys, Function<K, Outcome<List<Query<? extends T>>>> questions, Duration deadline) {
        Map<K, Outcome<List<Query<? extends T>>>> asked = LinkedHashMap.newLinkedHashMap(keys.size());
        keys.forEach(key -> asked.computeIfAbsent(key, questions));
        List<Query<?>> all = new ArrayList<>();
        asked.values().forEach(queries -> all.addAll(queries.orElse(List.of())));
        run(Job.of(all), deadline, null);
        Map<K, Outcome<List<T>>> answers = LinkedHashMap.newLinkedHashMap(asked.size());
        asked.forEach((key, queries) -> answers.put(key, queries.flatMap(Engine::joined)));
        return answers;
    }

    private static <T> Outcome<List<T>> joined(List<Query<? extends T>> queries) {
        List<T> values = new ArrayList<>(queries.size());
        for (Query<? extends T> query : queries) {
            if (query.outcome() instanceof Outcome.Failure<?>(IbmadException cause)) {
                return new Outcome.Failure<>(cause);
            }
            values.add(query.outcome().orElseThrow());
        }
        return new Outcome.Success<>(Collections.unmodifiableList(values));
    }

    /** Ends a job that has released its caller. Nothing more is sent for it. */
    public void abort(Job job) {
        dispatcher.abort(job, interrupted());
    }

    /** Runs a job within the fabric's deadline, as {@link #run(Job, Duration, Runnable)} does. */
    public void run(Job job) {
        run(job, settings.deadline(), null);
    }

    /**
     * Runs a job, and parks until it ends. At the deadline its remaining requests fail, and this returns normally. It
     * throws only if the whole call is lost: on interruption, closing, or the device's removal.
     *
     * @param progress runs on this thread at once, and then about ten times a second; if it throws, so does this, and the job is aborted
     */
    public void run(Job job, Duration deadline, @Nullable Runnable progress) {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
        job.caller = Thread.currentThread();
        job.threads = threads;
        job.owner = this;
        Observer observer = Observer.CURRENT.isBound() ? Observer.CURRENT.get() : null;
        job.observer = observer;
        try {
            dispatcher.start(job, deadline);
            await(job, progress == null && observer != null ? observer::onWaiting : progress);
        } finally {
            if (!job.done) {
                dispatcher.abort(job, interrupted());
            }
        }
        if (job.abortedBy != null) {
            throw job.abortedBy instanceof IbmadException failure ? fromHere(failure) : job.abortedBy;
        }
        if (job.sawTimeout) {
            // The port is read again, because the device raises no event when the link, the LID or the subnet manager
            // changes.
            targets.refresh();
            settings.keys().refresh();
        }
    }

    private void await(Job job, @Nullable Runnable progress) {
        if (progress != null) {
            progress.run();
        }
        while (!job.done && !Thread.currentThread().isInterrupted()) {
            threads.park(progress == null ? Timekeeper.NEVER : PROGRESS_INTERVAL_NANOS);
            if (progress != null) {
                progress.run();
            }
        }
    }

    /**
     * Makes a blocking call on a virtual thread, which also completes the future, so its dependents never run on the
     * reader. Cancelling the future interrupts the call.
     */
    public static <T> CompletableFuture<T> async(Timekeeper clock, Supplier<T> call) {
        Threads threads = clock.threads();
        CompletableFuture<T> future = threads.newFuture();
        // The call clears this flag when it ends, and so does a cancellation, which interrupts the call only if it was
        // first. Otherwise the interrupt could hit the dependents of the future, which run on the call's thread.
        AtomicBoolean running = new AtomicBoolean(true);
        Thread thread = threads.start(Threads.Role.CALL, "ibmad call", () -> {
            try {
                T result = call.get();
                if (running.getAndSet(false)) {
                    future.complete(result);
                }
            } catch (RuntimeException | Error e) {
                if (running.getAndSet(false)) {
                    future.completeExceptionally(e);
                }
            }
        });
        var _ = future.whenComplete((_, _) -> {
            if (running.getAndSet(false)) {
                threads.interrupt(thread);
            }
        });
        return future;
    }

    /**
     * Serves the requests that others send with these methods. The handler runs on a thread of its own, one request at
     * a time, and may block. Until the claim is closed, what the handler refers to stays reachable.
     */
    public MadTransport.Claim claim(ManagementClass managementClass, Set<Method> methods, Consumer<Incoming> handler) {
        dispatcher.checkOpen();
        return dispatcher.claims().add(managementClass, methods, handler);
    }

    /** Sends the whole array as the response to a claimed request. */
    public void respond(byte[] response, MadAddress to) {
        dispatcher.respond(response, to);
    }

    /** Has {@link #close} run the action first, when it alone can still send requests. */
    public void beforeClose(Runnable action) {
        beforeClose.add(action);
    }

    /** Wakes every caller, stops all sending, and releases the transport. A second closer waits for the first. */
    @Override
    public void close() {
        closing.run(this::tidyAndRelease);
    }

    private void tidyAndRelease() {
        dispatcher.beginClosing();
        for (Runnable action = beforeClose.poll(); action != null; action = beforeClose.poll()) {
            try {
                action.run();
            } catch (RuntimeException e) {
                System.getLogger("io.ibmad").log(Level.WARNING, "Could not tidy up before closing", e);
            }
        }
        cleanable.clean();
    }

    private CallInterruptedException interrupted() {
        return new CallInterruptedException("wait on", targets.localPort().name(), "the thread was interrupted");
    }

    private static IbmadException fromHere(IbmadException failure) {
        failure.fillInStackTrace();
        return failure;
    }
}
