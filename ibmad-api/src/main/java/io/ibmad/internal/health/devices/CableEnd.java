package io.ibmad.internal.health.devices;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.internal.wording.Words;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.Diagnosis;
import io.ibmad.phy.FecHistogram;
import io.ibmad.phy.LinkDown;
import io.ibmad.phy.PortPhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One end of a suspect cable, and what there is to say about it.
 *
 * @param details empty if they could not be read
 */
record CableEnd(Port port, BitErrors errors, BerLimits limits, Optional<PortPhysics> details) {
    /** The port as someone at the rack finds it: by its front-panel label and its module's serial number. */
    String where() {
        String marks = Stream.of(
                        details.flatMap(PortPhysics::label).map(label -> "front panel " + label),
                        module().map(module -> "serial " + module.serialNumber()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        return place(port) + (marks.isEmpty() ? "" : " (" + marks + ")");
    }

    List<String> lasersOutsideLimits() {
        return Stream.concat(
                        lanes("sends", CableModule.Lane::txPowerDbm, "dBm"),
                        lanes("draws", CableModule.Lane::biasMilliamps, "mA"))
                .toList();
    }

    List<String> lightOutsideLimits() {
        return lanes("receives", CableModule.Lane::rxPowerDbm, "dBm").toList();
    }

    List<String> heatOutsideLimits() {
        return outside("the module is at", module().flatMap(CableModule::temperatureCelsius), "C")
                .toList();
    }

    List<String> supplyOutsideLimits() {
        return outside("the module gets", module().flatMap(CableModule::supplyVolts), "V")
                .toList();
    }

    List<String> badLane() {
        return limits.badLane(errors).stream()
                .mapToObj(lane -> line("lane " + lane + " stands out among raw BERs of "
                        + errors.lanes().stream()
                                .map(rate -> BitErrorRate.format(rate.value()))
                                .collect(Collectors.joining(", "))))
                .toList();
    }

    List<String> ratesAboveLimits() {
        String rates = Stream.of(
                        above("raw", Optional.of(errors.raw()), limits.raw()),
                        above("effective", errors.effective(), limits.effective()),
                        above("symbol", errors.symbol(), limits.symbol()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        if (rates.isEmpty()) {
            return List.of();
        }
        long blocks = details.map(port -> port.uncorrectableBlocks().orElse(0)).orElse(0L);
        return List.of(
                line(rates),
                line("counted over " + span()
                        + (blocks == 0
                                ? ""
                                : "; " + count(blocks, "uncorrectable block")
                                        + " since the counts were last cleared")));
    }

    List<String> thinMargin() {
        return details
                .flatMap(PortPhysics::histogram)
                .filter(FecHistogram::hasThinMargin)
                .map(bins -> line("the worst codeword left " + bins.marginSymbols() + " of "
                        + bins.fec().correctableSymbols() + " correctable symbols to spare"))
                .stream()
                .toList();
    }

    /** What firmware adds to any finding. */
    List<String> history() {
        return Stream.of(
                        details.flatMap(PortPhysics::diagnosis)
                                .filter(Diagnosis::isProblem)
                                .map(diagnosis -> "firmware says: " + diagnosis),
                        details.flatMap(PortPhysics::lastDown)
                                .filter(down -> down.causedBy() == LinkDown.End.LOCAL)
                                .map(down -> "this end last took the link down: " + down.reason()))
                .flatMap(Optional::stream)
                .map(this::line)
                .toList();
    }

    private String span() {
        Duration time = errors.elapsed();
        return time.toHours() >= 2
                ? count(time.toHours(), "hour")
                : time.toMinutes() >= 2 ? count(time.toMinutes(), "minute") : Words.seconds(time);
    }

    private Optional<CableModule> module() {
        return details.flatMap(PortPhysics::module);
    }

    private Stream<String> lanes(String verb, Function<CableModule.Lane, Optional<Sensor>> sensor, String unit) {
        List<CableModule.Lane> lanes = module().map(CableModule::lanes).orElse(List.of());
        return IntStream.range(0, lanes.size())
                .boxed()
                .flatMap(lane -> outside("lane " + lane + " " + verb, sensor.apply(lanes.get(lane)), unit));
    }

    private Stream<String> outside(String what, Optional<Sensor> measured, String unit) {
        return measured.filter(Sensor::isOutsideLimits).map(sensor -> line(what + " " + beyond(sensor, unit))).stream();
    }

    /** A measurement, and the limit that it is beyond. */
    static String beyond(Sensor sensor, String unit) {
        return String.format(
                Locale.ROOT,
                "%.1f %s (limit %.1f)",
                sensor.value(),
                unit,
                (sensor.isLow() ? sensor.low() : sensor.high()).orElseThrow());
    }

    private String line(String text) {
        return place(port) + ": " + text;
    }

    private static Optional<String> above(String stage, Optional<BitErrorRate> counted, double limit) {
        return counted.filter(rate -> rate.against(limit) == BitErrorRate.Verdict.ABOVE_LIMIT)
                .map(rate -> {
                    String shown = BitErrorRate.format(limit);
                    // Rates are printed with one digit, so one may look the same as the limit that it breaks.
                    return stage + " BER " + (rate.toString().equals(shown) ? "just over " : "") + rate + " (limit "
                            + shown + ")";
                });
    }
}
