package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Cable;
import io.ibmad.internal.sim.model.LinkMode;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Traffic;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Faults of the cable in a port. Either end names it, except where a method says otherwise. */
public final class CableFault extends Fault {
    /** About how many symbol errors spoil one packet's checksum; the others fall between packets. */
    private static final int SYMBOL_ERRORS_PER_BAD_PACKET = 10;

    private static final int ERRORS_PER_SECOND_FOR_TRAP = 8;

    /** The end by which a cable was named. It equals the other end, so that either clears a fault. */
    record End(SimulatedPort port, Cable cable) {
        static End of(SimulatedPort port) {
            return new End(port, port.simulation.scheduler.call(port.port::cable));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof End that && cable.equals(that.cable);
        }

        @Override
        public int hashCode() {
            return cable.hashCode();
        }

        @Override
        public String toString() {
            return port.toString();
        }
    }

    private CableFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    private CableFault(RecurringDamage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /** The link is down. What lay behind it is cut off until the subnet manager finds another way. */
    public static CableFault pulled(SimulatedPort end) {
        End named = End.of(end);
        return new CableFault(simulation -> pull(simulation, named.cable), "cable pulled at %s", named);
    }

    /** The link stays up for {@code up}, goes down for {@code down}, and so on. Each fall counts in LinkDowned. */
    public static CableFault flapping(SimulatedPort end, Duration up, Duration down) {
        long upNanos = period(up);
        long downNanos = period(down);
        End named = End.of(end);
        return new CableFault(
                (simulation, planting) -> new Flapper(simulation.time, upNanos, downNanos, () -> {
                    planting.strike();
                    return pull(simulation, named.cable);
                })::stop,
                "cable flapping at %s, up for %s and down for %s",
                named,
                up,
                down);
    }

    /** The link runs at this width at most. It stays active, and counts no error. */
    public static CableFault degraded(SimulatedPort end, LinkWidth width) {
        return limited(end, new LinkMode(width, LinkSpeed.KNOWN.getLast()), width);
    }

    /** The link runs at this speed at most. It stays active, and counts no error. */
    public static CableFault degraded(SimulatedPort end, LinkSpeed speed) {
        return limited(end, new LinkMode(LinkWidth.KNOWN.getLast(), speed), speed);
    }

    /**
     * Bits arrive wrong at this end: SymbolErrorCounter grows with the link's rate, and PortRcvErrors a tenth as fast.
     * From eight errors a second, it raises trap 129. MADs are not harmed.
     *
     * @param rate the share of bits that are wrong, such as {@code 1e-11}
     */
    public static CableFault bitErrors(SimulatedPort receiver, double rate) {
        checkRate("a bit error rate", rate, 1);
        Port port = End.of(receiver).port.port;
        return new CableFault(
                simulation -> {
                    double errors = rate * port.mode().bitsPerSecond();
                    if (errors >= ERRORS_PER_SECOND_FOR_TRAP) {
                        simulation.subnet.raise(
                                port.endPort(),
                                Trap.LINK_INTEGRITY_THRESHOLD,
                                notice -> notice.set(
                                                TrapDetails.LID, port.endPort().lid())
                                        .set(TrapDetails.PORT, port.number));
                    }
                    return CounterFault.grow(
                            simulation,
                            new Traffic.Growth(port, Counter.SYMBOL_ERRORS, errors),
                            new Traffic.Growth(port, Counter.RCV_ERRORS, errors / SYMBOL_ERRORS_PER_BAD_PACKET));
                },
                "bit errors at %s, at a rate of %s",
                receiver,
                rate);
    }

    /**
     * Both ends get no further than Init or Armed, and refuse a Set that goes further, so the link carries only SMPs.
     * The built-in manager routes around it at once.
     */
    public static CableFault stuck(SimulatedPort end, PortState state) {
        if (!state.equals(PortState.INIT) && !state.equals(PortState.ARMED)) {
            throw new IllegalArgumentException("a link can be stuck in Initialize or Armed, not " + state);
        }
        End named = End.of(end);
        return new CableFault(
                simulation -> withEffect(named.cable.holdIn(state), () -> simulation.subnet.applyCeiling(named.cable)),
                "link at %s stuck in %s",
                named,
                state);
    }

    private static CableFault limited(SimulatedPort end, LinkMode most, Object limit) {
        End named = End.of(end);
        return new CableFault(
                simulation -> withEffect(named.cable.limitTo(most.orLess()), () -> train(simulation, named.cable)),
                "cable at %s degraded to %s",
                named,
                limit);
    }

    private static Runnable pull(Simulation simulation, Cable cable) {
        return withEffect(cable.disconnect(), () -> train(simulation, cable));
    }

    private static void train(Simulation simulation, Cable cable) {
        simulation.subnet.train(cable.end());
    }

    private static final class Flapper {
        private final Timeline time;
        private final Supplier<Runnable> pull;
        private final long upNanos;
        private final long downNanos;
        private Timeline.Event next;
        private @Nullable Runnable plugIn;

        Flapper(Timeline time, long upNanos, long downNanos, Supplier<Runnable> pull) {
            this.time = time;
            this.pull = pull;
            this.upNanos = upNanos;
            this.downNanos = downNanos;
            next = time.after(upNanos, this::fall);
        }

        void stop() {
            time.cancel(next);
            if (plugIn != null) {
                plugIn.run();
                plugIn = null;
            }
        }

        private void fall() {
            plugIn = pull.get();
            next = time.after(downNanos, () -> {
                stop();
                next = time.after(upNanos, this::fall);
            });
        }
    }
}
