package io.ibmad.monitor;

import io.ibmad.failure.IbmadException;
import io.ibmad.monitor.PortSample.Quality;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.pma.Counter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the monitor remembers of one port. */
final class Track {
    private final boolean isWitness;
    private Wiring wiring;
    private boolean hasBeenUp;
    private long seenAt;
    private @Nullable Tally tally;

    /** A reading that is shown but not compared, in this sweep and in the one before. */
    private @Nullable Tally setAside;

    private boolean lastWasSetAside;
    private boolean lastWasImplausible;
    private long discontinuities;
    private @Nullable IbmadException failure;

    /** Of the sweep under way. */
    private Quality quality = Quality.UNREAD;

    Track(Wiring wiring, boolean isWitness, long now) {
        this.isWitness = isWitness;
        this.wiring = wiring;
        hasBeenUp = wiring.state() == State.UP;
        seenAt = now;
    }

    /** Whether it is read only to reveal hidden resets at the far end of its cable, and so appears in no sample. */
    boolean isWitness() {
        return isWitness;
    }

    Wiring wiring() {
        return wiring;
    }

    long seenAt() {
        return seenAt;
    }

    void seen(long now) {
        seenAt = now;
    }

    void rewire(Wiring found, List<MonitorEvent> events) {
        if (found.state() != wiring.state()) {
            events.add(new MonitorEvent.StateChanged(found.port(), found.state()));
        }
        if (!found.lid().equals(wiring.lid())) {
            events.add(new MonitorEvent.LidChanged(found.port(), wiring.lid(), found.lid()));
        }
        wiring = found;
        hasBeenUp |= found.state() == State.UP;
        if (!isWanted()) {
            failure = null;
        }
    }

    /** A switch still answers for a port whose link has fallen, and its counters tell why. */
    boolean isWanted() {
        return hasBeenUp && (wiring.onSwitch() || wiring.state() != State.DOWN);
    }

    void beginSweep() {
        lastWasSetAside = setAside != null;
        setAside = null;
        quality = Quality.UNREAD;
    }

    void fail(IbmadException cause) {
        failure = cause;
    }

    /** Returns false if the reading casts doubt on what discovery found. */
    boolean accept(Reading reading, List<MonitorEvent> events) {
        failure = null;
        seenAt = reading.arrivedAt();
        if (tally == null
                || (reading.confirmed()
                        && tally.step() == null
                        && !tally.reading().confirmed())) {
            tally = tally != null ? tally.restartingAt(reading) : Tally.startingAt(reading);
            quality = Quality.BASELINE;
            return true;
        }
        Reading earlier = tally.reading();
        if (earlier.confirmed() && !reading.confirmed() && !lastWasSetAside) {
            // Another device may have taken the LID and died just after it answered. It cannot do that twice in a row.
            setAside = tally.restartingAt(reading);
            quality = Quality.BASELINE;
            return true;
        }

        Step step = Step.between(earlier, reading);
        if (wiring.capacity() != 0 && !step.fits(wiring.capacity())) {
            // One such reading is an outlier. A second means that the counters have really jumped.
            tally = lastWasImplausible ? tally.restartingAt(reading) : tally;
            quality = lastWasImplausible ? Quality.BASELINE : Quality.IMPLAUSIBLE;
            lastWasImplausible = !lastWasImplausible;
            discontinuities++;
            return false;
        }
        tally = tally.plus(step, reading);
        quality = Quality.MEASURED;
        lastWasImplausible = false;
        if (step.deltas().wasReset()) {
            discontinuities++;
            events.add(new MonitorEvent.CountersReset(wiring.port()));
        }
        long falls = step.deltas().get(Counter.LINK_DOWNED).lowerBound().orElse(0);
        if (falls != 0) {
            events.add(new MonitorEvent.LinkDowned(wiring.port(), falls));
        }
        boolean cameUp = wiring.state() == State.DOWN && step.least(Counter.RCV_PACKETS) != 0;
        return falls == 0 && !cameUp;
    }

    /** Ends the sweep, once the far end has its reading too. */
    PortSample sample(@Nullable Track far) {
        Tally fresh = fresh();
        Tally witness = far == null ? null : far.fresh();
        if (fresh != null && witness != null && wiring.state() == State.UP && fresh.isDisputedBy(witness)) {
            quality = Quality.DISPUTED;
            discontinuities++;
        }
        return new PortSample(wiring, quality, fresh, discontinuities, failure);
    }

    private @Nullable Tally fresh() {
        if (quality == Quality.UNREAD || quality == Quality.IMPLAUSIBLE) {
            return null;
        }
        return setAside != null ? setAside : tally;
    }
}
