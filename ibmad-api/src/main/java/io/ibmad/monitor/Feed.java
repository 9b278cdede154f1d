package io.ibmad.monitor;

import io.ibmad.internal.threads.Waiters;
import io.ibmad.transport.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands the latest sample to any number of readers. It queues no samples, so a slow reader costs nothing. */
final class Feed {
    private final History<MonitorEvent> events = new History<>();
    private final History<Incident> incidents = new History<>();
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
        events.add(sample.sweep().number(), sample.events());
        incidents.add(sample.sweep().number(), sample.incidents());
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
        return latest.withHistory(events.after(seen), incidents.after(seen));
    }

    /** What the latest sweeps have reported, for readers that skipped them. */
    private static final class History<T> {
        private static final int MOST_ENTRIES = 65_536;

        private record Entry<T>(long sweep, T item) {}

        private final Deque<Entry<T>> recent = new ArrayDeque<>();

        void add(long sweep, List<T> items) {
            for (T item : items) {
                if (recent.size() == MOST_ENTRIES) {
                    recent.removeFirst();
                }
                recent.addLast(new Entry<>(sweep, item));
            }
        }

        List<T> after(long sweep) {
            return recent.stream()
                    .filter(entry -> entry.sweep() > sweep)
                    .map(Entry::item)
                    .toList();
        }
    }
}
