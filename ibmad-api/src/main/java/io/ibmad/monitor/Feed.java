package io.ibmad.monitor;

import io.ibmad.internal.engine.Waiters;
import io.ibmad.transport.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Hands the latest sample to any number of readers. It queues no samples, so a slow reader costs nothing. */
final class Feed {
    private static final int MOST_EVENTS = 65_536;

    private record Entry(long sweep, MonitorEvent event) {}

    private final Deque<Entry> recent = new ArrayDeque<>();
    private final Waiters readers;
    private volatile FabricSample latest;
    private volatile @Nullable RuntimeException end;

    Feed(Threads threads, FabricSample first) {
        readers = new Waiters(threads);
        latest = first;
    }

    FabricSample latest() {
        return latest;
    }

    synchronized void publish(FabricSample sample) {
        for (MonitorEvent event : sample.events()) {
            if (recent.size() == MOST_EVENTS) {
                recent.removeFirst();
            }
            recent.addLast(new Entry(sample.sweep().number(), event));
        }
        latest = sample;
        readers.wakeAll();
    }

    /** Has readers that would wait get this instead. The first cause stays. */
    synchronized void end(RuntimeException cause) {
        end = end == null ? cause : end;
        readers.wakeAll();
    }

    FabricSample next(long seen) throws InterruptedException {
        readers.await(() -> latest.sweep().number() > seen || end != null);
        return since(seen);
    }

    private synchronized FabricSample since(long seen) {
        if (end != null && latest.sweep().number() <= seen) {
            throw end;
        }
        if (latest.sweep().number() == seen + 1) {
            return latest;
        }
        return latest.withEvents(recent.stream()
                .filter(entry -> entry.sweep() > seen)
                .map(Entry::event)
                .toList());
    }
}
