package io.ibmad.internal.health.devices;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Thresholds;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.internal.health.counters.ErrorCounters;
import io.ibmad.internal.health.evidence.Baseline;
import io.ibmad.internal.wording.Words;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.PortPhysics;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Error correction hides no failing cable. Every link's bit errors are read, and the rest only of suspects. */
public final class PhyCheck implements Check {
    /** The check's name. */
    public static final String NAME = "phy";

    /** A link that uses this share of a limit is looked at closely, since its FEC margin may be thin. */
    private static final double SUSPECT_SHARE = 0.3;

    /** A port's correction is not known until it is a suspect. Between them, these have the strictest limits. */
    private static final List<FecMode> STRICTEST = List.of(FecMode.RS_544, FecMode.RS_544_PLR);

    private static final List<Counter> SIGNS_OF_A_BAD_CABLE = Stream.concat(
                    ErrorCounters.PHYSICAL.stream(), Stream.of(Counter.LINK_DOWNED))
            .toList();

    private static final long TOLERATED_BLOCKS = 10;

    /** From NDR on a sound link loses some blocks, and sends them again. This is days' worth at the limit on its BER. */
    private static final long TOLERATED_BLOCKS_FROM_NDR = 100_000;

    private final BiFunction<LinkSpeed, FecMode, BerLimits> limits;
    private final Thresholds thresholds;
    private final Baseline baseline;
    private final boolean everyLink;

    /** A link whose counters are above the thresholds is a suspect. With {@code everyLink}, all are. */
    public PhyCheck(
            BiFunction<LinkSpeed, FecMode, BerLimits> limits,
            Thresholds thresholds,
            Baseline baseline,
            boolean everyLink) {
        this.baseline = baseline;
        this.limits = limits;
        this.thresholds = thresholds;
        this.everyLink = everyLink;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, BitErrors> errors = baseline.since(evidence.bitErrors());
        Map<Port, PortRsFecCounters> standard = evidence.rsFecCounters();
        standard.forEach(
                (port, counters) -> checkBlocks(port, baseline.uncorrectableBlocksSince(port, counters), verdict));
        if (!standard.isEmpty()) {
            verdict.checked("FEC counters of " + count(standard.size(), "port"));
        }
        if (!errors.isEmpty()) {
            verdict.checked("BER of " + count(errors.size(), "port"));
            checkLinks(evidence, errors, verdict);
        } else if (standard.isEmpty() && evidence.isComplete()) {
            verdict.notApplicable("no bit error rates are available");
        } else if (standard.isEmpty()) {
            verdict.notRun("no port could be read");
        }
    }

    private void checkLinks(Evidence evidence, Map<Port, BitErrors> errors, Verdict verdict) {
        Map<Port, BitErrors> recent = evidence.recentBitErrors();
        Map<Port, PerfCounters> counters = evidence.counters();
        Map<Port, Growth> growth = evidence.growth();
        Predicate<Port> knownToBeBad =
                port -> port.link().filter(Link::isDegraded).isPresent()
                        || countsErrors(port, counters.get(port), growth.get(port));
        List<Port> suspects = errors.keySet().stream()
                .filter(port -> everyLink
                        || isNoisy(port, errors.get(port))
                        || isNoisy(port, recent.get(port))
                        || knownToBeBad.test(port))
                .flatMap(Ports::bothEnds)
                .filter(errors::containsKey)
                .distinct()
                .toList();
        Map<Port, PortPhysics> details = evidence.physics(suspects);
        if (!details.isEmpty()) {
            verdict.checked("modules of " + count(details.size(), "port"));
        }
        Ports.byCable(suspects.stream()).stream()
                .map(ends -> new CableFindings(ends.stream()
                        .map(port -> end(port, requireNonNull(errors.get(port)), recent.get(port), details.get(port)))
                        .toList()))
                .sorted(Comparator.comparingDouble(cable -> -cable.shareOfLimits()))
                .forEach(cable -> cable.report(Ports.bothEnds(cable.port()).anyMatch(knownToBeBad), verdict));
    }

    /** A fault that has just begun is lost in a long count, so whichever count is worse is judged. */
    private CableEnd end(Port port, BitErrors total, @Nullable BitErrors recent, @Nullable PortPhysics details) {
        Optional<PortPhysics> known = Optional.ofNullable(details);
        BerLimits limit = known.flatMap(PortPhysics::fec)
                .map(fec -> limits.apply(speed(port), fec))
                .orElseGet(() -> BerLimits.ofUnknownFec(speed(port), limits));
        return new CableEnd(
                port, recent != null && limit.usedBy(recent) > limit.usedBy(total) ? recent : total, limit, known);
    }

    private boolean isNoisy(Port port, @Nullable BitErrors errors) {
        if (errors != null) {
            for (FecMode fec : STRICTEST) {
                BerLimits limit = limits.apply(speed(port), fec);
                if (limit.usedBy(errors) > SUSPECT_SHARE
                        || limit.badLane(errors).isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean countsErrors(Port port, @Nullable PerfCounters counters, @Nullable Growth growth) {
        for (Counter counter : SIGNS_OF_A_BAD_CABLE) {
            if ((counters != null
                            && thresholds.isExceeded(
                                    counter, baseline.since(port, counters).apply(counter)))
                    || (growth != null && growth.of(counter) != 0)) {
                return true;
            }
        }
        return false;
    }

    private static void checkBlocks(Port port, long blocks, Verdict verdict) {
        long tolerated = speed(port).compareTo(LinkSpeed.NDR) < 0 ? TOLERATED_BLOCKS : TOLERATED_BLOCKS_FROM_NDR;
        if (blocks > tolerated) {
            verdict.add(new Finding(
                    Problem.BIT_ERRORS,
                    Severity.WARNING,
                    "Link has more errors than FEC can correct",
                    List.of(port),
                    List.of(place(port) + ": " + count(blocks, "uncorrectable block") + " (threshold "
                            + number(tolerated) + ")"),
                    Words.SERVICE_CABLE));
        }
    }

    private static LinkSpeed speed(Port port) {
        return port.speed().orElse(LinkSpeed.NONE);
    }
}
