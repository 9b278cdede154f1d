package io.ibmad.cli.phy;

import static io.ibmad.cli.phy.Wording.marked;
import static java.util.stream.Collectors.joining;

import io.ibmad.cli.support.Table;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.wording.Words;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.FecHistogram;
import io.ibmad.phy.LinkDown;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** All that is known of one link, with a column for each end. A value beyond its limit is marked with {@code !}. */
final class LinkView {
    private final List<End> ends;
    private final Function<End, Outcome<NodePhysics>> nodeOf;
    private final Table table;

    LinkView(List<End> ends, Function<End, Outcome<NodePhysics>> nodeOf) {
        this.ends = ends;
        this.nodeOf = nodeOf;
        table = new Table(Stream.concat(Stream.of(" "), ends.stream().map(end -> Words.place(end.port()) + " "))
                .toArray(String[]::new));
    }

    Table table() {
        row("Label", end -> end.get(PortPhysics::label));
        row("Link", end -> Optional.of(state(end.port())));
        required("FEC", end -> end.get(PortPhysics::fec));
        required("Diagnosis", end -> end.get(PortPhysics::diagnosis));
        row("Last went down", end -> end.get(PortPhysics::lastDown).map(LinkView::linkDown));
        addErrors();
        addModule();
        addNode();
        return table;
    }

    private void addErrors() {
        row(
                "Minutes counted",
                end -> errors(end).map(all -> Wording.number(all.elapsed().toMillis() / 60e3)));
        rate("Raw BER", all -> Optional.of(all.raw()), BerLimits::raw);
        rate("Effective BER", BitErrors::effective, BerLimits::effective);
        rate("Symbol BER", BitErrors::symbol, BerLimits::symbol);
        row(
                "Raw errors by lane",
                end -> errors(end)
                        .map(all -> all.lanes().stream().map(LinkView::count).collect(joining(", "))));
        row("Bad lane", end -> end.badLane().map(lane -> marked(lane, true)));
        row("Effective errors", end -> errors(end).flatMap(BitErrors::effective).map(LinkView::count));
        row("Symbol errors", end -> errors(end).flatMap(BitErrors::symbol).map(LinkView::count));
        row(
                "Uncorrectable blocks",
                end -> end.get(port -> port.uncorrectableBlocks().stream()
                        .mapToObj(Long::toUnsignedString)
                        .findAny()));
        row(
                "FEC margin",
                end -> end.get(PortPhysics::histogram)
                        .map(bins -> marked(
                                bins.marginSymbols() + " of " + bins.fec().correctableSymbols() + " symbols",
                                end.hasThinMargin())));
        ends.stream()
                .flatMap(LinkView::bins)
                .filter(bin -> bin.codewords() != 0)
                .sorted(Comparator.comparingInt(FecHistogram.Bin::fewest))
                .map(LinkView::range)
                .distinct()
                .forEach(range -> row(
                        "Codewords with " + range + " wrong",
                        end -> bins(end)
                                .filter(bin -> range(bin).equals(range))
                                .findAny()
                                .map(bin -> Long.toUnsignedString(bin.codewords()))));
    }

    private void addModule() {
        row("Module", end -> module(end).map(Wording::kind));
        row("Vendor", end -> module(end).map(CableModule::vendor));
        row("Part number", end -> module(end).map(CableModule::partNumber));
        row("Serial number", end -> module(end).map(CableModule::serialNumber));
        row("Length (m)", end -> module(end).map(Wording::length).filter(length -> !length.isEmpty()));
        row("Temperature (C)", end -> sensors(module(end).flatMap(CableModule::temperatureCelsius).stream()));
        row("Supply (V)", end -> sensors(module(end).flatMap(CableModule::supplyVolts).stream()));
        byLane("RX power (dBm)", CableModule.Lane::rxPowerDbm);
        byLane("TX power (dBm)", CableModule.Lane::txPowerDbm);
        byLane("Bias (mA)", CableModule.Lane::biasMilliamps);
    }

    private void addNode() {
        row("Chip (C)", end -> sensors(node(end).flatMap(NodePhysics::chipCelsius).stream()));
        row(
                "Fans (rpm)",
                end -> node(end)
                        .filter(node -> !node.fans().isEmpty())
                        .map(node -> node.fans().stream()
                                .map(fan -> marked(fan.rpm(), fan.isTooSlow()))
                                .collect(joining(", "))));
        row("PCIe", end -> node(end).flatMap(NodePhysics::pcie).map(link -> marked(link, link.isDegraded())));
    }

    private void rate(
            String title, Function<BitErrors, Optional<BitErrorRate>> stage, ToDoubleFunction<BerLimits> limitOf) {
        required(
                title,
                end -> errors(end).flatMap(stage).map(rate -> {
                    double limit = limitOf.applyAsDouble(end.limits());
                    return end.port().isUp()
                            ? Wording.rate(rate, limit) + " [.." + BitErrorRate.format(limit) + "]"
                            : rate;
                }));
    }

    private void byLane(String title, Function<CableModule.Lane, Optional<Sensor>> sensor) {
        row(
                title,
                end -> sensors(module(end).stream()
                        .flatMap(module -> module.lanes().stream())
                        .flatMap(lane -> sensor.apply(lane).stream())));
    }

    /** Adds a row, unless no end has a value for it. */
    private void row(String title, Function<End, Optional<?>> value) {
        if (ends.stream().anyMatch(end -> value.apply(end).isPresent())) {
            add(title, end -> value.apply(end).map(Object::toString).orElse(""));
        }
    }

    /** Adds a row that says why a value is missing. */
    private void required(String title, Function<End, Optional<?>> value) {
        add(title, end -> value.apply(end).map(Object::toString).orElseGet(() -> Wording.missing(end.outcome())));
    }

    private void add(String title, Function<End, String> cell) {
        table.add(Stream.concat(Stream.of(title), ends.stream().map(cell)).toArray());
    }

    private Optional<NodePhysics> node(End end) {
        return nodeOf.apply(end).toOptional();
    }

    private static Optional<BitErrors> errors(End end) {
        return end.get(PortPhysics::errors);
    }

    private static Optional<CableModule> module(End end) {
        return end.get(PortPhysics::module);
    }

    private static Stream<FecHistogram.Bin> bins(End end) {
        return end.get(PortPhysics::histogram).stream().flatMap(histogram -> histogram.bins().stream());
    }

    private static String range(FecHistogram.Bin bin) {
        return bin.fewest() == bin.most() ? "" + bin.most() : bin.fewest() + "-" + bin.most();
    }

    private static String state(Port port) {
        return !port.isUp()
                ? "down"
                : (port.width().map(width -> width + " ").orElse("")
                        + port.speed().map(Object::toString).orElse("up"));
    }

    private static String count(BitErrorRate rate) {
        return Wording.number(rate.errors());
    }

    private static String linkDown(LinkDown down) {
        return down.reason()
                + switch (down.causedBy()) {
                    case LOCAL -> ", caused by this end";
                    case REMOTE -> ", caused by the other end";
                    case UNKNOWN -> "";
                };
    }

    /** Prints measurements that share their limits, and those limits. */
    private static Optional<String> sensors(Stream<Sensor> measured) {
        List<Sensor> all = measured.toList();
        return all.stream()
                .findFirst()
                .map(first -> all.stream()
                                .map(sensor -> marked(Wording.number(sensor.value()), sensor.isOutsideLimits()))
                                .collect(joining(", "))
                        + (first.high().isEmpty() ? "" : " [" + limit(first.low()) + ".." + limit(first.high()) + "]"));
    }

    private static String limit(OptionalDouble limit) {
        return limit.isPresent() ? Wording.number(limit.getAsDouble()) : "";
    }
}
