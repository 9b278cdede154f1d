package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Mode;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Traffic;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Faults of the cable in a port. Either end names it, except where a method says otherwise. */
public final class CableFault extends Fault {
    /** About how many symbol errors spoil one packet's checksum; the others fall between packets. */
    private static final int SYMBOL_ERRORS_PER_BAD_PACKET = 10;

    private static final int ERRORS_PER_SECOND_FOR_TRAP = 8;

    private CableFault(Damage damage, String name, SimulatedPort end, Object detail) {
        super(damage, name, end, detail);
        if (end.peer().isEmpty()) {
            throw new IllegalArgumentException(end + " has no cable");
        }
    }

    /** The link is down. What lay behind it is cut off until the subnet manager finds another way. */
    public static CableFault pulled(SimulatedPort end) {
        return new CableFault(simulation -> pull(simulation, end.port), "cable pulled", end, "down");
    }

    /** The link stays up for {@code up}, goes down for {@code down}, and so on. Each fall counts in LinkDowned. */
    public static CableFault flapping(SimulatedPort end, Duration up, Duration down) {
        long upNanos = period(up);
        long downNanos = period(down);
        return new CableFault(
                simulation -> new Flapper(simulation, end.port, upNanos, downNanos)::stop,
                "cable flapping",
                end,
                List.of(up, down));
    }

    /** The link runs at this width at most. It stays active, and counts no error. */
    public static CableFault degraded(SimulatedPort end, LinkWidth width) {
        return limited(end, new Mode(width, LinkSpeed.KNOWN.getLast()), width);
    }

    /** The link runs at this speed at most. It stays active, and counts no error. */
    public static CableFault degraded(SimulatedPort end, LinkSpeed speed) {
        return limited(end, new Mode(LinkWidth.KNOWN.getLast(), speed), speed);
    }

    /**
     * Bits arrive wrong at this end: SymbolErrorCounter grows with the link's rate, and PortRcvErrors a tenth as fast.
     * From eight errors a second, it raises trap 129. MADs are not harmed.
     *
     * @param rate the share of bits that are wrong, such as {@code 1e-11}
     */
    public static CableFault bitErrors(SimulatedPort receiver, double rate) {
        checkRate("a bit error rate", rate, 1);
        Port port = receiver.port;
        return new CableFault(
                simulation -> {
                    double errors = rate * port.mode.bitsPerSecond();
                    if (errors >= ERRORS_PER_SECOND_FOR_TRAP) {
                        simulation.subnet.raise(
                                port.endPort(),
                                Trap.LINK_INTEGRITY_THRESHOLD,
                                notice -> notice.set(TrapDetails.LID, port.endPort().lid)
                                        .set(TrapDetails.PORT, port.number));
                    }
                    return CounterFault.grow(
                            simulation,
                            new Traffic.Growth(port, Counter.SYMBOL_ERRORS, errors),
                            new Traffic.Growth(port, Counter.RCV_ERRORS, errors / SYMBOL_ERRORS_PER_BAD_PACKET));
                },
                "bit errors",
                receiver,
                rate);
    }

    /** Both ends get no further than Init or Armed, so the link carries only SMPs. Routes avoid it at once. */
    public static CableFault stuck(SimulatedPort end, PortState state) {
        if (!state.equals(PortState.INIT) && !state.equals(PortState.ARMED)) {
            throw new IllegalArgumentException("a link can be stuck in Initialize or Armed, not " + state);
        }
        return new CableFault(
                simulation -> {
                    List<Port> ends = List.of(end.port, Objects.requireNonNull(end.port.peer));
                    ends.forEach(port -> port.stuckIn = plus(port.stuckIn, state));
                    simulation.manager.sweep();
                    return () -> {
                        ends.forEach(port -> port.stuckIn = minus(port.stuckIn, state));
                        simulation.manager.sweep();
                    };
                },
                "link stuck",
                end,
                state);
    }

    private static CableFault limited(SimulatedPort end, Mode most, Object detail) {
        Port port = end.port;
        LinkModes limit = most.orLess();
        return new CableFault(
                simulation -> {
                    port.limits = plus(port.limits, limit);
                    simulation.subnet.train(port, simulation.time);
                    return () -> {
                        port.limits = minus(port.limits, limit);
                        simulation.subnet.train(port, simulation.time);
                    };
                },
                "cable degraded",
                end,
                detail);
    }

    private static Runnable pull(Simulation simulation, Port port) {
        port.breaks++;
        simulation.subnet.train(port, simulation.time);
        return () -> {
            port.breaks--;
            simulation.subnet.train(port, simulation.time);
        };
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    private static <T> List<T> minus(List<T> list, T item) {
        List<T> rest = new ArrayList<>(list);
        rest.remove(item);
        return rest;
    }

    private static final class Flapper {
        private final Simulation simulation;
        private final Port port;
        private final long upNanos;
        private final long downNanos;
        private Timeline.Event next;
        private @Nullable Runnable plugIn;

        Flapper(Simulation simulation, Port port, long upNanos, long downNanos) {
            this.simulation = simulation;
            this.port = port;
            this.upNanos = upNanos;
            this.downNanos = downNanos;
            next = simulation.time.after(upNanos, this::fall);
        }

        void stop() {
            simulation.time.cancel(next);
            if (plugIn != null) {
                plugIn.run();
                plugIn = null;
            }
        }

        private void fall() {
            plugIn = pull(simulation, port);
            next = simulation.time.after(downNanos, () -> {
                stop();
                next = simulation.time.after(upNanos, this::fall);
            });
        }
    }
}
