package io.ibmad.campaign;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * One Get of NodeInfo that the {@link Witness} can follow on the wire, because its modifier, which agents ignore, is a
 * number of its own.
 */
final class Probe {
    /** The probes of one call to the library. */
    static final class Call {
        private final CountDownLatch ended = new CountDownLatch(1);

        /** A cancelled future ends a moment before its requests do. */
        volatile boolean cancelled;

        void end() {
            ended.countDown();
        }

        boolean hasEnded() {
            return ended.getCount() == 0;
        }

        boolean endsWithin(long seconds) throws InterruptedException {
            return ended.await(seconds, TimeUnit.SECONDS);
        }
    }

    final Call call;
    final int number;

    // What the witness has seen, under its lock.
    boolean inFlight;
    boolean answered;
    int timeouts;

    Probe(Call call, int number) {
        this.call = call;
        this.number = number;
    }
}
