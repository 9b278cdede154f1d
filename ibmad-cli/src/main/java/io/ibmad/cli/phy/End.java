package io.ibmad.cli.phy;

import io.ibmad.failure.Outcome;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.FecHistogram;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.PortPhysics;
import io.ibmad.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** One end of a link as it was read, with the limits that apply to it. */
record End(Port port, Outcome<PortPhysics> outcome, BerLimits limits) {
    End(Port port, Outcome<PortPhysics> outcome, BiFunction<LinkSpeed, FecMode, BerLimits> limits) {
        this(
                port,
                outcome,
                outcome.toOptional()
                        .flatMap(PortPhysics::fec)
                        .map(fec -> limits.apply(speedOf(port), fec))
                        .orElseGet(() -> BerLimits.ofUnknownFec(speedOf(port), limits)));
    }

    /** What is beyond its limits, then what could not be read, then the rest by how near it is to its limits. */
    static List<End> worstFirst(Stream<End> ends) {
        // Judging an end looks at every sensor of its module, so that is done once and not in each comparison.
        record Judged(End end, boolean isBeyondLimits, boolean isUnread, double shareOfLimits) {}
        return ends.map(end -> new Judged(end, end.isBeyondLimits(), !end.outcome.isSuccess(), end.shareOfLimits()))
                .sorted(Comparator.comparing(Judged::isBeyondLimits)
                        .thenComparing(Judged::isUnread)
                        .thenComparingDouble(Judged::shareOfLimits)
                        .reversed())
                .map(Judged::end)
                .toList();
    }

    private static LinkSpeed speedOf(Port port) {
        return port.speed().orElse(LinkSpeed.NONE);
    }

    <T> Optional<T> get(Function<PortPhysics, Optional<T>> part) {
        return outcome.toOptional().flatMap(part);
    }

    boolean isApplicable() {
        return outcome.kind() != Outcome.Kind.NOT_APPLICABLE;
    }

    /** A port that is down is dark, and has no speed by which to judge the errors that it once counted. */
    boolean isBeyondLimits() {
        return hasTooManyErrors() || hasModuleOutsideLimits();
    }

    boolean hasTooManyErrors() {
        return shareOfLimits() > 1 || badLane().isPresent() || hasThinMargin();
    }

    Optional<Integer> badLane() {
        return get(PortPhysics::errors)
                .filter(_ -> port.isUp())
                .flatMap(errors -> limits.badLane(errors).stream().boxed().findAny());
    }

    boolean hasThinMargin() {
        return port.isUp()
                && get(PortPhysics::histogram)
                        .filter(FecHistogram::hasThinMargin)
                        .isPresent();
    }

    boolean hasModuleOutsideLimits() {
        return port.isUp()
                && get(PortPhysics::module).filter(CableModule::isOutsideLimits).isPresent();
    }

    private double shareOfLimits() {
        return port.isUp() ? get(PortPhysics::errors).map(limits::usedBy).orElse(0.0) : 0;
    }
}
