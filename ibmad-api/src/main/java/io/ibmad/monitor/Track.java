package io.ibmad.monitor;

import io.ibmad.failure.IbmadException;
import io.ibmad.internal.inspection.Inspection;
import io.ibmad.internal.rates.Offsets;
import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.internal.rates.Steps;
import io.ibmad.internal.survey.Confidence;
import io.ibmad.monitor.PortSample.Quality;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.pma.Counter;
import io.ibmad.topology.PortId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that the monitor remembers of one port, apart from the reading in its row. */
final class Track {
    private static final int NO_ROW = -1;

    private boolean isWitness;
    private Wiring wiring;
    private Cabling.Expected expected = Cabling.Expected.NONE;
    private boolean hasBeenUp;
    private long seenAt;

    private int row = NO_ROW;
    private @Nullable Track far;
    private boolean speaksForCable;

    private Offsets offsets = Offsets.NONE;

    private Confidence confidence = Confidence.NONE;

    /** A reading of this sweep that is shown but not compared. */
    private @Nullable ReadingTable setAside;

    private Offsets setAsideOffsets = Offsets.NONE;

    private boolean lastWasImplausible;
    private long discontinuities;
    private @Nullable IbmadException failure;
    private Inspection inspection = Inspection.NONE;

    /** What the sweep under way has learned. */
    private Quality quality = Quality.UNREAD;

    /** What the last sample was given, unless a discovery or an inspection has changed the port since. */
    private @Nullable PortStatus status;

    Track(Wiring wiring, long now) {
        this.wiring = wiring;
        isWitness = true;
        hasBeenUp = wiring.state() == State.UP;
        seenAt = now;
    }

    /** Whether it is read only to reveal hidden resets at the far end of its cable, and so appears in no sample. */
    boolean isWitness() {
        return isWitness;
    }

    /** Has it appear in samples from now on. */
    void choose() {
        isWitness = false;
    }

    PortId id() {
        return wiring.port().id();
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

    /** A port without a link has the peer that it should have, rather than the last that it had. */
    void expect(Cabling.Expected wanted) {
        expected = wanted;
        Endpoint peer = wanted.peer();
        if (peer != null && wiring.state() != State.UP && !wiring.leadsTo(peer.id())) {
            wiring = wiring.withPeer(peer);
        }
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

    int row() {
        return row;
    }

    /** Moves it, with its reading, to its row after a discovery. {@code peer} is the track of its last known peer. */
    void moveTo(int newRow, ReadingTable from, ReadingTable to, @Nullable Track peer) {
        if (row != NO_ROW) {
            to.put(newRow, from, row);
        }
        row = newRow;
        far = peer;
        speaksForCable = !isWitness && (wiring.peer() != null || expected.needsCable()) && leadsCable();
        status = null;
    }

    /** The other end of its cable, if that is watched. */
    @Nullable
    Track far() {
        return far;
    }

    /** Whether this is the one end under which its cable is reported. */
    boolean speaksForCable() {
        return speaksForCable;
    }

    private boolean leadsCable() {
        if (far == null) {
            return true;
        }
        if (!far.wiring.leadsTo(id())) {
            // The peer has another cable now, so this one is gone for good unless somebody expects it.
            return wiring.state() == State.UP || (expected.needsCable() && wiring.onSwitch());
        }
        if (far.isWitness) {
            return true;
        }
        return wiring.onSwitch() == far.wiring.onSwitch() ? id().compareTo(far.id()) < 0 : wiring.onSwitch();
    }

    /** A switch still answers for a port whose link has fallen, and its counters tell why. */
    boolean isWanted() {
        return hasBeenUp && (wiring.onSwitch() || wiring.state() != State.DOWN);
    }

    Inspection inspection() {
        return inspection;
    }

    void inspected(Inspection found) {
        inspection = found;
        status = null;
    }

    void beginSweep() {

        setAside = null;
        quality = Quality.UNREAD;
    }

    void fail(IbmadException cause) {
        failure = cause;
    }

    @Nullable
    IbmadException failure() {
        return failure;
    }

    /** Whether its agent answered in this sweep. */
    boolean wasRead() {
        return quality != Quality.UNREAD;
    }

    /** Whether this sweep compared two of its readings. */
    boolean hasStep() {
        return quality == Quality.MEASURED || quality == Quality.DISPUTED;
    }

    /**
     * Judges the fresh reading in its row, and puts the earlier one back if the next is to be compared with that.
     * Returns false if the reading casts doubt on what discovery found.
     */
    boolean accept(Steps steps, List<MonitorEvent> events) {
        ReadingTable earlier = steps.earlier();
        ReadingTable later = steps.later();
        failure = null;
        seenAt = later.arrivedAt(row);
        boolean confirmed = later.isConfirmed(row);
        Confidence before = confidence;
        confidence = before.after(confirmed);
        if (before == Confidence.NONE) {
            quality = Quality.BASELINE;
            return true;
        }
        if (before.restartsAt(confirmed)) {
            restart(steps);
            return true;
        }
        if (before.skips(confirmed)) {
            setAside = later.only(row);
            setAsideOffsets = offsets.after(steps, row, false);
            later.put(row, earlier, row);
            quality = Quality.BASELINE;
            return true;
        }
        if (wiring.capacity() != 0 && !steps.fits(row, wiring.capacity())) {
            // One such reading is an outlier. A second means that the counters have really jumped.
            if (lastWasImplausible) {
                restart(steps);
            } else {
                later.put(row, earlier, row);
                confidence = before;
                quality = Quality.IMPLAUSIBLE;
            }
            lastWasImplausible = !lastWasImplausible;
            discontinuities++;
            return false;
        }
        return compare(steps, events);
    }

    /** Goes on from a reading that cannot be compared with the one before. */
    private void restart(Steps steps) {
        offsets = offsets.after(steps, row, false);
        confidence = Confidence.NONE.after(steps.later().isConfirmed(row));
        quality = Quality.BASELINE;
    }

    private boolean compare(Steps steps, List<MonitorEvent> events) {
        offsets = offsets.after(steps, row, true);

        quality = Quality.MEASURED;
        lastWasImplausible = false;
        if (steps.wasReset(row)) {
            discontinuities++;
            events.add(new MonitorEvent.CountersReset(wiring.port()));
        }
        long falls = steps.growth(row, Counter.LINK_DOWNED);
        if (falls != 0) {
            events.add(new MonitorEvent.LinkDowned(wiring.port(), falls));
        }
        boolean cameUp = wiring.state() == State.DOWN && steps.growth(row, Counter.RCV_PACKETS) != 0;
        return falls == 0 && !cameUp;
    }

    /** Ends the sweep, once the far end has its reading too. */
    PortStatus endSweep(Steps steps) {
        if (hasStep()
                && far != null
                && far.hasStep()
                && wiring.state() == State.UP
                && steps.isDisputedBy(row, far.row)) {
            quality = Quality.DISPUTED;
            discontinuities++;
        }
        if (status == null || !isStillTrue(status)) {
            status = new PortStatus(
                    wiring,
                    quality,
                    setAside == null ? offsets : setAsideOffsets,
                    setAside,
                    discontinuities,
                    failure,
                    speaksForCable,
                    expected,
                    inspection);
        }
        return status;
    }

    private boolean isStillTrue(PortStatus last) {
        return last.quality() == quality
                && setAside == null
                && last.setAside() == null
                && last.offsets().equals(offsets)
                && last.discontinuities() == discontinuities
                && Objects.equals(last.failure(), failure);
    }
}
