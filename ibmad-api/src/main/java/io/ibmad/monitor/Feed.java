package io.ibmad.monitor;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Hands the latest sample to any number of readers. It queues no samples, so a slow reader costs nothing. */
final class Feed {
    private static final int MOST_EVENTS = 65_536;

    private record Entry(long sweep, MonitorEvent event) {}

    private final Deque<Entry> recent = new ArrayDeque<>();
    private volatile FabricSample latest;
    private @Nullable RuntimeException end;

    Feed(FabricSample first) {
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
        notifyAll();
    }

    /** Has readers that would wait get this instead. The first cause stays. */
    synchronized void end(RuntimeException cause) {
        end = end == null ? cause : end;
        notifyAll();
    }

    synchronized FabricSample next(long seen) throws InterruptedException {
        while (latest.sweep().number() <= seen) {
            if (end != null) {
                throw end;
            }
            wait();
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
