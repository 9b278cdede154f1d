package io.ibmad.internal.phy;

import io.ibmad.attribute.Field;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.register.Pddr;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.register.Ppcnt.Statistics;
import io.ibmad.internal.register.Pphcr;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.Diagnosis;
import io.ibmad.phy.FecHistogram;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.LinkDown;
import io.ibmad.phy.PortPhysics;
import io.ibmad.topology.Port;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Which registers make up each part of a port's physical state, and what their fields mean. */
final class PortParts {
    private static final double TWO_TO_THE_64 = 0x1p64;
    private static final int USUAL_LANES = 4;

    /** Firmware may leave the bits of error correction, a seventeenth of all, out of its count. */
    private static final double SIGNALLED_TOLERANCE = 0.07;

    /** The histogram's types for a link that is down, and for a test pattern. */
    private static final Set<Long> NO_CODEWORDS = Set.of(0L, 4L);

    private PortParts() {}

    static Supplier<Optional<BitErrors>> bitErrors(Questions questions, Port port, Device device, int localPort) {
        Supplier<Optional<Statistics>> counts =
                questions.askIf(device.offers(Pcam.Feature.STATISTICS), Statistics.ACCESS, localPort);
        return () -> counts.get().map(register -> bitErrors(register, port, device));
    }

    static Supplier<Optional<PortPhysics>> all(Questions questions, Port port, Device device, int localPort) {
        boolean diagnostics = device.offers(Pcam.Feature.DIAGNOSTICS);
        var label = Labels.ask(questions, port, localPort);
        var errors = bitErrors(questions, port, device, localPort);
        var module = Modules.ask(questions, port, device, localPort);
        var operation = questions.askIf(diagnostics, Pddr.Operation.ACCESS, localPort);
        var troubleshooting = questions.askIf(diagnostics, Pddr.Troubleshooting.ACCESS, localPort);
        var lastDown = questions.tryAsking(Pddr.LinkDownInfo.ACCESS, localPort);
        var blocks = questions.tryAsking(Ppcnt.Blocks.ACCESS, localPort);
        var ranges = questions.tryAsking(Pphcr.ACCESS, localPort);
        var bins = questions.tryAsking(Ppcnt.Histogram.ACCESS, localPort);
        return () -> {
            Optional<FecMode> fec = operation.get().map(page -> FecMode.of((int) page.get(Pddr.Operation.FEC_MODE)));
            return Optional.of(new PortPhysics(
                    label.get(),
                    fec,
                    errors.get(),
                    blocks.get().stream()
                            .mapToLong(group -> group.get(Ppcnt.Blocks.UNCORRECTABLE))
                            .findAny(),
                    fec.flatMap(mode -> ranges.get()
                            .flatMap(range -> bins.get().flatMap(counts -> histogram(mode, range, counts)))),
                    troubleshooting
                            .get()
                            .map(page -> new Diagnosis((int) page.get(Pddr.Troubleshooting.OPCODE), page.advice())),
                    lastDown.get().flatMap(PortParts::linkDown),
                    module.get()));
        };
    }

    private static BitErrors bitErrors(Statistics counts, Port port, Device device) {
        Duration elapsed = Duration.ofMillis(counts.get(Statistics.MILLISECONDS) & Long.MAX_VALUE);
        int width =
                port.width().filter(LinkWidth::isKnown).map(LinkWidth::lanes).orElse(USUAL_LANES);
        double signalled = elapsed.toMillis()
                * 1e6
                * width
                * port.speed().map(LinkSpeed::signalledGbps).orElse(0.0);
        double bits = unwrapped(unsigned(counts.get(Statistics.RECEIVED_BITS)), signalled);

        List<BitErrorRate> lanes = new ArrayList<>(width);
        double onLanes = 0;
        for (Field<Statistics> lane : Statistics.LANE_ERRORS) {
            double errors = unsigned(counts.get(lane));
            onLanes += errors;
            if (lanes.size() < width) {
                lanes.add(new BitErrorRate(errors, bits / width));
            }
        }
        double raw = Math.max(onLanes, unsigned(counts.get(Statistics.CORRECTED_BITS)));

        // EDR chips have one count of what is left after correction, in the place of later chips' symbol errors.
        Optional<BitErrorRate> last =
                Optional.of(new BitErrorRate(unsigned(counts.get(Statistics.SYMBOL_ERRORS)), bits));
        if (device.offers(Pcam.Feature.EFFECTIVE_ERRORS)) {
            BitErrorRate effective = new BitErrorRate(unsigned(counts.get(Statistics.EFFECTIVE_ERRORS)), bits);
            return new BitErrors(elapsed, new BitErrorRate(raw, bits), Optional.of(effective), last, lanes);
        }
        return device.offers(Pcam.Feature.SYMBOL_ERRORS)
                ? new BitErrors(elapsed, new BitErrorRate(raw, bits), Optional.empty(), last, lanes)
                : new BitErrors(elapsed, new BitErrorRate(raw, bits), last, Optional.empty(), lanes);
    }

    /**
     * An NDR link overflows its count of bits after 500 days, which would make a sound link look bad. But a port that
     * was down for most of that time has a small count too, and adding to it would hide a bad cable. So overflows are
     * added only if they bring the count close to what a link that was always up has signalled.
     */
    private static double unwrapped(double counted, double signalled) {
        if (signalled < TWO_TO_THE_64) {
            return counted;
        }
        double whole = counted + Math.rint((signalled - counted) / TWO_TO_THE_64) * TWO_TO_THE_64;
        return Math.abs(whole - signalled) <= SIGNALLED_TOLERANCE * signalled ? whole : counted;
    }

    private static double unsigned(long count) {
        return count < 0 ? count + TWO_TO_THE_64 : (double) count;
    }

    private static Optional<FecHistogram> histogram(FecMode fec, Pphcr ranges, Ppcnt.Histogram counts) {
        if (fec.correctableSymbols() == 0 || NO_CODEWORDS.contains(ranges.get(Pphcr.HISTOGRAM_TYPE))) {
            return Optional.empty();
        }
        return Optional.of(new FecHistogram(
                fec,
                IntStream.range(0, (int) Math.min(ranges.get(Pphcr.BIN_COUNT), Pphcr.MOST.size()))
                        .mapToObj(bin -> new FecHistogram.Bin(
                                (int) ranges.get(Pphcr.FEWEST.get(bin)),
                                (int) ranges.get(Pphcr.MOST.get(bin)),
                                counts.get(Ppcnt.Histogram.BINS.get(bin))))
                        .toList()));
    }

    private static Optional<LinkDown> linkDown(Pddr.LinkDownInfo page) {
        LinkDown down = new LinkDown(
                switch ((int) page.get(Pddr.LinkDownInfo.BLAME)) {
                    case 1 -> LinkDown.End.LOCAL;
                    case 2 -> LinkDown.End.REMOTE;
                    default -> LinkDown.End.UNKNOWN;
                },
                (int) page.get(Pddr.LinkDownInfo.LOCAL_REASON),
                (int) page.get(Pddr.LinkDownInfo.REMOTE_REASON));
        return down.localReason() == 0 && down.remoteReason() == 0 ? Optional.empty() : Optional.of(down);
    }
}
