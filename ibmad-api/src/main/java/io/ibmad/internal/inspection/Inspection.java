package io.ibmad.internal.inspection;

import io.ibmad.attribute.Field;
import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is read of a port at a slower pace than its counters, cut down to numbers. A number is NaN if the latest
 * inspection did not get it.
 *
 * @param details the detail counters that have been read
 * @param bitErrors the last that was read, which the next is compared with
 * @param failed whether something that the port should have told is missing
 */
public record Inspection(
        Map<Field<?>, Count> details,
        Signal signal,
        Count uncorrectableBlocks,
        @Nullable BitErrors bitErrors,
        double chipCelsius,
        boolean failed) {
    public static final Inspection NONE = new Inspection(Map.of(), Signal.NONE, Count.NONE, null, Double.NaN, false);

    /** A total that is carried across resets of the counter, and across inspections that miss it. */
    public record Count(double reading, double total, boolean isCurrent) {
        public static final Count NONE = new Count(0, 0, false);

        Count next(double now) {
            return new Count(now, total + (now >= reading ? now - reading : now), true);
        }

        Count missed() {
            return isCurrent ? new Count(reading, total, false) : this;
        }

        public double value() {
            return isCurrent ? total : Double.NaN;
        }
    }

    /**
     * The quality of a link at one end. Its error rates are those since the inspection before.
     *
     * @param limitUsed as {@link BerLimits#usedBy}
     * @param rxDbm of the weakest lane, as is {@code txDbm}
     * @param moduleAlarm 1 if a sensor of the module is beyond the module's own limits, else 0
     */
    public record Signal(
            double raw,
            double effective,
            double symbol,
            double limitUsed,
            double rxDbm,
            double txDbm,
            double moduleCelsius,
            double moduleAlarm) {
        static final Signal NONE = of(Optional.empty(), Optional.empty(), Optional.empty());

        static Signal of(Optional<BitErrors> errors, Optional<BerLimits> limits, Optional<CableModule> module) {
            List<CableModule.Lane> lanes = module.map(CableModule::lanes).orElse(List.of());
            Optional<Sensor> celsius = module.flatMap(CableModule::temperatureCelsius);
            DoubleStream alarms = Stream.concat(
                            Stream.of(celsius, module.flatMap(CableModule::supplyVolts)),
                            lanes.stream()
                                    .flatMap(lane ->
                                            Stream.of(lane.rxPowerDbm(), lane.txPowerDbm(), lane.biasMilliamps())))
                    .flatMap(Optional::stream)
                    .filter(sensor -> sensor.low().isPresent() || sensor.high().isPresent())
                    .mapToDouble(sensor -> sensor.isOutsideLimits() ? 1 : 0);
            return new Signal(
                    ratio(errors.map(BitErrors::raw)),
                    ratio(errors.flatMap(BitErrors::effective)),
                    ratio(errors.flatMap(BitErrors::symbol)),
                    errors.filter(all -> all.raw().bits() > 0)
                            .flatMap(all -> limits.map(most -> most.usedBy(all)))
                            .orElse(Double.NaN),
                    weakest(lanes, CableModule.Lane::rxPowerDbm),
                    weakest(lanes, CableModule.Lane::txPowerDbm),
                    celsius.map(Sensor::value).orElse(Double.NaN),
                    alarms.max().orElse(Double.NaN));
        }

        private static double ratio(Optional<BitErrorRate> rate) {
            return rate.filter(known -> known.bits() > 0)
                    .map(BitErrorRate::value)
                    .orElse(Double.NaN);
        }

        private static double weakest(
                List<CableModule.Lane> lanes, Function<CableModule.Lane, Optional<Sensor>> power) {
            return lanes.stream()
                    .map(power)
                    .flatMap(Optional::stream)
                    .mapToDouble(Sensor::value)
                    .min()
                    .orElse(Double.NaN);
        }
    }

    /** The same, with no number current. */
    public Inspection missed(boolean failure) {
        if (!failure && equals(NONE)) {
            return NONE;
        }
        Map<Field<?>, Count> carried = new HashMap<>(details);
        carried.replaceAll((_, count) -> count.missed());
        return new Inspection(
                Map.copyOf(carried), Signal.NONE, uncorrectableBlocks.missed(), bitErrors, Double.NaN, failure);
    }

    Inspection asFailed() {
        return new Inspection(details, signal, uncorrectableBlocks, bitErrors, chipCelsius, true);
    }

    /** A detail counter that is stuck at its highest value has no total. */
    Inspection withDetail(Field<?> field, long reading) {
        Count count = details.getOrDefault(field, Count.NONE).next((double) reading);
        Map<Field<?>, Count> all = new HashMap<>(details);
        all.put(field, reading == field.max() ? count.missed() : count);
        return new Inspection(Map.copyOf(all), signal, uncorrectableBlocks, bitErrors, chipCelsius, failed);
    }

    Inspection withPhysics(Port port, PortPhysics physics) {
        Optional<BitErrors> counted = physics.errors()
                .map(all -> new BitErrors(all.elapsed(), all.raw(), all.effective(), all.symbol(), List.of()));
        Optional<BerLimits> limits = port.speed().flatMap(speed -> physics.fec().map(fec -> BerLimits.of(speed, fec)));
        OptionalLong blocks = physics.uncorrectableBlocks();
        return new Inspection(
                details,
                Signal.of(counted.map(now -> bitErrors == null ? now : now.since(bitErrors)), limits, physics.module()),
                blocks.isEmpty()
                        ? uncorrectableBlocks
                        : uncorrectableBlocks.next(ReadingTable.unsigned(blocks.getAsLong())),
                counted.orElse(bitErrors),
                chipCelsius,
                failed);
    }

    Inspection withChip(NodePhysics node) {
        double celsius = node.chipCelsius().map(Sensor::value).orElse(Double.NaN);
        return new Inspection(details, signal, uncorrectableBlocks, bitErrors, celsius, failed);
    }
}
