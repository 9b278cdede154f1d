package io.ibmad.internal.sim.time;

import io.ibmad.transport.Timekeeper;
import java.time.Instant;

/** What time it is, and what happens next. It has no threads: the {@link Scheduler} decides when it moves. */
public final class Timeline {
    private static final Instant VIRTUAL_START = Instant.ofEpochSecond(1_767_225_600);

    private final EventQueue events = new EventQueue();
    private final boolean realTime;
    private final long origin = Timekeeper.SYSTEM.nanos();
    private final Instant start;
    private volatile long now;
    private long sequence;

    /** Something that will happen. Events of one moment happen in the order in which they were planned. */
    public static final class Event {
        static final int REMOVED = -1;

        private final long time;
        private final long sequence;
        private final Runnable action;

        /** Its index in the {@link EventQueue}. */
        int index;

        private Event(long time, long sequence, Runnable action) {
            this.time = time;
            this.sequence = sequence;
            this.action = action;
        }

        boolean isBefore(Event other) {
            return time != other.time ? time < other.time : sequence < other.sequence;
        }
    }

    Timeline(boolean realTime) {
        this(realTime, realTime ? Instant.now() : VIRTUAL_START);
    }

    Timeline(boolean realTime, Instant start) {
        this.realTime = realTime;
        this.start = start;
    }

    /** The time that the fabric's state has reached, in nanoseconds. */
    public long now() {
        return now;
    }

    public Event after(long nanos, Runnable action) {
        return at(now + nanos, action);
    }

    public Event at(long time, Runnable action) {
        Event event = new Event(time, sequence++, action);
        events.add(event);
        return event;
    }

    /** Does nothing if the event has happened. */
    public void cancel(Event event) {
        events.remove(event);
    }

    /** Runs the action once in each period, until the returned action is run. */
    public Runnable every(long periodNanos, Runnable action) {
        var repetition = new Runnable() {
            Event next = after(periodNanos, this);

            @Override
            public void run() {
                next = after(periodNanos, this);
                action.run();
            }
        };
        return () -> cancel(repetition.next);
    }

    public boolean isRealTime() {
        return realTime;
    }

    /** What a clock shows. In real time the fabric's state lags behind it until {@link #catchUp}. */
    long reading() {
        return realTime ? Timekeeper.SYSTEM.nanos() - origin : now;
    }

    Instant instant() {
        return start.plusNanos(reading());
    }

    long nextEvent() {
        return events.isEmpty() ? Timekeeper.NEVER : events.first().time;
    }

    /** Brings the fabric's state up to the clock's reading, and returns whether anything happened. */
    boolean catchUp() {
        long reading = reading();
        boolean due = nextEvent() <= reading;
        moveTo(reading);
        return due;
    }

    void moveTo(long time) {
        while (!events.isEmpty() && events.first().time <= time) {
            Event event = events.first();
            events.remove(event);
            now = Math.max(now, event.time);
            event.action.run();
        }
        now = Math.max(now, time);
    }
}
