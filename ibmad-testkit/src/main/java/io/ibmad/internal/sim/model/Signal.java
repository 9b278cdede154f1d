package io.ibmad.internal.sim.model;

import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.LinkDown;
import io.ibmad.pma.Counter;
import io.ibmad.pma.detail.PortRsFecCounters;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one port receives: how noisy each lane is, and what error correction has made of that so far. Every register
 * that counts bits, errors or codewords reads from here, so they agree. Passing time costs nothing.
 */
public final class Signal {
    /** A lane number that stands for all lanes. */
    public static final int ALL_LANES = -1;

    /** The most lanes that registers count. */
    public static final int LANES = 8;

    // These are reasons of PDDR's link-down page, as mstflint's register_access_table.adb numbers them.
    private static final int BY_COMMAND = 17;
    private static final int UNPLUGGED = 23;
    private static final int PEER_DISABLED = 33;
    private static final int PEER_RESET = 37;
    private static final int RESET = 38;

    /** The share of uncorrectable codewords that retransmission fails to replace. */
    private static final double LOST_DESPITE_RETRANSMISSION = 1e-4;

    private final Port port;
    private List<Noise> noises = List.of();
    private @Nullable Counts settled;
    private @Nullable LinkDown lastDown;
    private long settledAt;
    private long clearedAt;
    private long symbolErrorsAtClear;

    /** A fault that spoils a share of the bits on a lane, and dims the light that arrives on it. */
    public record Noise(int lane, double rate, double lossDb) {
        boolean touches(int other) {
            return lane == ALL_LANES || lane == other;
        }
    }

    /** What has been received. The counts have fractions, so that slow growth is not lost. */
    public static final class Counts {
        public final double[] laneErrors = new double[LANES];

        /** The corrected codewords, by their number of wrong symbols. */
        public final double[] codewords = new double[FecMode.RS_544.correctableSymbols() + 1];

        public double bits;
        public double uncorrectable;
        public double effectiveErrors;
        public double symbolErrors;

        Counts copy() {
            Counts copy = new Counts();
            System.arraycopy(laneErrors, 0, copy.laneErrors, 0, LANES);
            System.arraycopy(codewords, 0, copy.codewords, 0, codewords.length);
            copy.bits = bits;
            copy.uncorrectable = uncorrectable;
            copy.effectiveErrors = effectiveErrors;
            copy.symbolErrors = symbolErrors;
            return copy;
        }
    }

    Signal(Port port) {
        this.port = port;
    }

    /** The error correction that its link uses. */
    public FecMode fec() {
        LinkSpeed speed = port.mode().speed();
        if (port.link() == null || speed.compareTo(LinkSpeed.EDR) < 0) {
            return FecMode.NONE;
        }
        return speed == LinkSpeed.EDR ? FecMode.RS_528 : speed == LinkSpeed.HDR ? FecMode.RS_544 : FecMode.RS_544_PLR;
    }

    public boolean usesFec() {
        return fec() != FecMode.NONE;
    }

    /** The counts since they were last cleared, with the errors that a test has given the performance agent. */
    public Counts counts(long now) {
        Counts counts = grown(now);
        double planted = (double) (port.counters.lifetime(Counter.SYMBOL_ERRORS, now) - symbolErrorsAtClear);
        counts.effectiveErrors += planted;
        counts.symbolErrors += planted;
        fail(counts, (double) Math.max(0, port.counters.detailOffset(PortRsFecCounters.UNCORRECTABLE_BLOCKS)));
        return counts;
    }

    /** The codewords that noise has spoiled beyond correction. */
    public long spoiledCodewords(long now) {
        return (long) grown(now).uncorrectable;
    }

    public long nanosSinceClear(long now) {
        return now - clearedAt;
    }

    public @Nullable LinkDown lastDown() {
        return lastDown;
    }

    /** The share of a lane's bits that arrive wrong. A sound link has up to 1e-7 from HDR on, a little different on each port. */
    public double rawRate(int lane) {
        int sinceHdr = port.mode().speed().compareTo(LinkSpeed.HDR);
        double rate = sinceHdr >= 0
                ? 1e-8 * (1 + Math.floorMod(port.node.guid() + 7L * port.number, 10))
                : usesFec() ? 1e-13 : 0;
        for (Noise noise : noises) {
            rate += noise.touches(lane) ? noise.rate() : 0;
        }
        return rate;
    }

    /** How much light faults take from a lane. */
    public double lossDb(int lane) {
        return noises.stream()
                .filter(noise -> noise.touches(lane))
                .mapToDouble(Noise::lossDb)
                .sum();
    }

    /** Adds noise, until the returned action is run. */
    public Runnable add(Noise noise, Timeline time) {
        settle(time.now());
        noises = Lists.plus(noises, noise);
        return () -> {
            settle(time.now());
            noises = Lists.minus(noises, noise);
        };
    }

    public void clear(long now) {
        settled = null;
        settledAt = now;
        clearedAt = now;
        symbolErrorsAtClear = port.counters.lifetime(Counter.SYMBOL_ERRORS, now);
    }

    /** Counts what the link in its present state would have received in this time before. */
    public void backdate(Duration age) {
        settledAt -= age.toNanos();
        clearedAt -= age.toNanos();
    }

    void restart(long now) {
        clear(now);
        lastDown = null;
    }

    /** Counts what has arrived so far, before the link changes. */
    void settle(long now) {
        if (now != settledAt && port.link() != null) {
            settled = grown(now);
        }
        settledAt = now;
    }

    /** Notes at both ends why the link has just gone down. */
    void linkFell(Port peer) {
        if (!port.cable().isConnected()) {
            lastDown = new LinkDown(LinkDown.End.UNKNOWN, UNPLUGGED, 0);
            peer.signal.lastDown = lastDown;
        } else {
            Port cause = port.disabled || port.node.outages > 0 ? port : peer;
            blame(
                    cause,
                    cause.node.outages > 0 ? RESET : BY_COMMAND,
                    cause.node.outages > 0 ? PEER_RESET : PEER_DISABLED);
        }
    }

    /** Notes at both ends that this port has taken its link down and up again. */
    void linkBounced() {
        if (port.link() != null) {
            blame(port, BY_COMMAND, PEER_RESET);
        }
    }

    private static void blame(Port cause, int reason, int reasonAtPeer) {
        cause.signal.lastDown = new LinkDown(LinkDown.End.LOCAL, reason, 0);
        Objects.requireNonNull(cause.peer).signal.lastDown = new LinkDown(LinkDown.End.REMOTE, reasonAtPeer, reason);
    }

    private Counts grown(long now) {
        Counts counts = settled == null ? new Counts() : settled.copy();
        if (port.link() != null) {
            int lanes = port.mode().width().lanes();
            double laneBits = port.mode().speed().signalledGbps() * (now - settledAt);
            double errors = 0;
            for (int lane = 0; lane < Math.min(lanes, LANES); lane++) {
                double onLane = rawRate(lane) * laneBits;
                counts.laneErrors[lane] += onLane;
                errors += onLane;
            }
            counts.bits += lanes * laneBits;
            correct(counts, lanes * laneBits, errors);
        }
        return counts;
    }

    /**
     * Errors come in bursts: each further wrong symbol in a codeword is rarer by a fixed ratio. With the ratio chosen
     * here, RS(544,514) begins to fail near a raw rate of 1e-5, where NVIDIA sets its limit.
     */
    private void correct(Counts counts, double bits, double errors) {
        FecMode fec = fec();
        int correctable = fec.correctableSymbols();
        if (correctable == 0 || bits == 0) {
            counts.effectiveErrors += errors;
            counts.symbolErrors += errors;
            return;
        }
        double codewords = bits / fec.codewordBits();
        double ratio = Math.min(0.85, Math.sqrt(errors / codewords));
        double atLeast = Math.min(codewords, errors * (1 - ratio));
        counts.codewords[0] += codewords - atLeast;
        for (int wrong = 1; wrong <= correctable; wrong++) {
            counts.codewords[wrong] += atLeast * (1 - ratio);
            atLeast *= ratio;
        }
        fail(counts, atLeast);
    }

    private void fail(Counts counts, double codewords) {
        FecMode fec = fec();
        double effective = codewords * (fec.correctableSymbols() + 1);
        counts.uncorrectable += codewords;
        counts.effectiveErrors += effective;
        counts.symbolErrors += fec.retransmits() ? effective * LOST_DESPITE_RETRANSMISSION : effective;
    }
}
