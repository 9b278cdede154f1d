package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Timeline.Event;
import java.util.Arrays;

/**
 * The events to come, as a binary heap. Each event knows its index, because every answered MAD cancels a timeout, which
 * a {@code PriorityQueue} would have to search for.
 */
final class EventQueue {
    private Event[] heap = new Event[64];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** The earliest event. There must be one. */
    Event first() {
        return heap[0];
    }

    void add(Event event) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        settle(event, size++);
    }

    /** Does nothing if the event has been removed before. */
    @SuppressWarnings("NullAway") // Indexes past the size are never read.
    void remove(Event event) {
        int index = event.index;
        if (index != Event.REMOVED) {
            Event last = heap[--size];
            heap[size] = null;
            event.index = Event.REMOVED;
            if (index < size) {
                settle(last, index);
            }
        }
    }

    /** Moves an empty slot up or down until the event belongs there, and puts it in. */
    private void settle(Event event, int free) {
        while (free > 0 && event.isBefore(heap[(free - 1) / 2])) {
            put(heap[(free - 1) / 2], free);
            free = (free - 1) / 2;
        }
        for (int child = 2 * free + 1; child < size; child = 2 * free + 1) {
            if (child + 1 < size && heap[child + 1].isBefore(heap[child])) {
                child++;
            }
            if (event.isBefore(heap[child])) {
                break;
            }
            put(heap[child], free);
            free = child;
        }
        put(event, free);
    }

    private void put(Event event, int index) {
        heap[index] = event;
        event.index = index;
    }
}
