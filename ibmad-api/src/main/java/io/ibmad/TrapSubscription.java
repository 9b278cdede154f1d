package io.ibmad;

import io.ibmad.internal.sa.Subscriber;
import io.ibmad.internal.sa.Traps;

/** A listener's subscription to traps. It lasts until it or its fabric is closed, and keeps that fabric open. */
public final class TrapSubscription implements AutoCloseable {
    private final Traps traps;
    private final Subscriber<?> subscriber;

    TrapSubscription(Traps traps, Subscriber<?> subscriber) {
        this.traps = traps;
        this.subscriber = subscriber;
    }

    /** False once closed, and from a renewal that failed until one that succeeds. Traps of that time are missed. */
    public boolean isActive() {
        return traps.serves(subscriber);
    }

    /** How many events were dropped because the listener was 65,536 behind. */
    public long dropped() {
        return subscriber.dropped();
    }

    /**
     * Discards the events that wait for the listener, and unsubscribes if no other listener is left. It does not wait
     * for a call of the listener that has begun, so the listener may call it. Closing again does nothing.
     */
    @Override
    public void close() {
        traps.remove(subscriber);
    }
}
