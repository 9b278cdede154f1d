package io.ibmad.monitor;

import static java.lang.Double.NaN;

import io.ibmad.address.Guid;
import io.ibmad.attribute.Field;
import io.ibmad.internal.inspection.Inspection;
import io.ibmad.internal.inspection.Inspection.Signal;
import io.ibmad.internal.inspection.Inspector;
import io.ibmad.internal.metrics.Labels;
import io.ibmad.internal.metrics.SeriesSink;
import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.monitor.Metrics.Group;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every metric, defined once for all who publish them. A value is NaN if it is not known. */
final class MetricDefinitions {
    private static final boolean COUNTER = true;
    private static final boolean GAUGE = false;

    private static final List<Metric> ALWAYS =
            Stream.concat(ofTheMonitor().stream(), ofEveryPort().stream()).toList();
    private static final Map<Group, List<Metric>> GROUPS = Map.of(
            Group.LINKS, links(),
            Group.TRAFFIC, traffic(),
            Group.ERRORS, counters(Counter::isError).toList(),
            Group.DETAILS, details(),
            Group.PHYSICS, physics());

    private MetricDefinitions() {}

    static List<Metric> of(Set<Group> groups) {
        return Stream.concat(
                        ALWAYS.stream(),
                        groups.stream().sorted().flatMap(group -> GROUPS.getOrDefault(group, List.of()).stream()))
                .toList();
    }

    private static List<Metric> ofTheMonitor() {
        return List.of(
                single(
                        "monitor.up",
                        null,
                        GAUGE,
                        "1 if the latest sweep is recent and has read something.",
                        scrape -> flag(scrape.isUp())),
                new Metric(
                        "monitor.info",
                        null,
                        "The local port that the monitor reads from.",
                        GAUGE,
                        (scrape, sink) -> Optional.ofNullable(scrape.sample())
                                .ifPresent(sample -> sink.add(
                                        SeriesLabels.of(sample.overview().source()), 1))),
                single(
                        "sweep.age",
                        "seconds",
                        GAUGE,
                        "Time since the latest sweep ended.",
                        scrape -> scrape.sample() == null ? NaN : seconds(scrape.age())),
                ofSample(
                        "sweep.duration",
                        "seconds",
                        GAUGE,
                        "How long the latest sweep took.",
                        sample -> seconds(sample.sweep().duration())),
                ofSample(
                        "sweeps",
                        null,
                        COUNTER,
                        "Sweeps that have run.",
                        sample -> sample.sweep().number()),
                ofSample(
                        "sweep.failures",
                        null,
                        COUNTER,
                        "Sweeps that could read nothing.",
                        sample -> sample.sweep().failedSweeps()),
                countOfPorts(
                        "sweep.failed.ports",
                        "Ports that the latest sweep should have read and could not.",
                        port -> port.status().failure() != null),
                countOfPorts(
                        "inspection.failed.ports",
                        "Ports whose details or physics were asked for and not read.",
                        port -> port.status().inspection().failed()),
                ofSample(
                        "discovery.failures",
                        null,
                        COUNTER,
                        "Discoveries that failed.",
                        sample -> sample.sweep().failedDiscoveries()),
                ofSample(
                        "discovery.gaps",
                        null,
                        GAUGE,
                        "Things that the latest discovery missed.",
                        sample -> sample.topology().gaps().size()),
                ofSample(
                        "traps.subscribed",
                        null,
                        GAUGE,
                        "1 if the subnet manager reports changes to the monitor.",
                        sample -> flag(sample.sweep().receivesTraps())),
                single(
                        "subnet.masters",
                        null,
                        GAUGE,
                        "Subnet managers that answer as master.",
                        scrape ->
                                masters(scrape).map(all -> (double) all.size()).orElse(NaN)),
                ofSample(
                        "subnet.master.changes",
                        null,
                        COUNTER,
                        "Times that the master changed, vanished or came back.",
                        sample -> sample.overview().masterChanges()),
                new Metric(
                        "subnet.master.info",
                        null,
                        "Where the master subnet manager runs.",
                        GAUGE,
                        (scrape, sink) ->
                                masters(scrape).orElse(List.of()).forEach(port -> sink.add(SeriesLabels.of(port), 1))));
    }

    private static Optional<List<Endpoint>> masters(Scrape scrape) {
        return Optional.ofNullable(scrape.sample())
                .filter(_ -> scrape.isFresh())
                .flatMap(sample -> sample.overview().masters());
    }

    private static List<Metric> ofEveryPort() {
        return List.of(
                new Metric(
                        "port.info",
                        null,
                        "The names of a port and of the far end of its cable.",
                        GAUGE,
                        (scrape, sink) -> scrape.ports()
                                .forEach(port -> sink.add(
                                        SeriesLabels.describing(port.status().wiring()), 1))),
                ofPort(
                        "port.sampled",
                        null,
                        GAUGE,
                        "1 if the latest sweep has the port's counters.",
                        port -> flag(port.hasCounters())),
                ofPort(
                        "port.discontinuities",
                        null,
                        COUNTER,
                        "Readings that showed a reset, or could not be trusted.",
                        port -> port.hasCounters() || port.discontinuities() != 0 ? port.discontinuities() : NaN));
    }

    private static List<Metric> links() {
        return List.of(
                ofLink("port.up", null, "1 if the port has a link, and 0 if it is down.", MetricDefinitions::isUp),
                ofLink(
                        "cable.up",
                        null,
                        "1 if a known cable has a link, and 0 if not. Only one of its ends has this.",
                        port -> port.speaksForCable() ? isUp(port) : NaN),
                ofLink(
                        "cable.active",
                        null,
                        "1 if a subnet manager has made the link Active, and 0 if it is up but carries no data.",
                        port -> port.speaksForCable() && port.wiring().state() == State.UP
                                ? port.wiring()
                                        .mode()
                                        .isActive()
                                        .map(MetricDefinitions::flag)
                                        .orElse(NaN)
                                : NaN),
                ofLink(
                        "cable.degraded",
                        null,
                        "1 if the link is narrower or slower than its ends allow.",
                        port -> port.speaksForCable()
                                        && port.wiring().state() == State.UP
                                        && port.wiring().mode().isJudged()
                                ? flag(port.wiring().mode().isDegraded())
                                : NaN),
                ofLink(
                        "port.miscabled",
                        null,
                        "1 if a switch's port leads elsewhere than expected.",
                        MetricDefinitions::isMiscabled),
                ofSample(
                        "cabling.deviations",
                        null,
                        GAUGE,
                        "Ways in which the latest discovery is not as expected.",
                        sample -> sample.overview().deviations().stream()
                                .asDoubleStream()
                                .findAny()
                                .orElse(NaN)),
                ofLink(
                        "port.capacity",
                        "bytes_per_second",
                        "Data that the link can carry each way.",
                        port -> unlessZero(port.wiring().capacity())),
                ofLink(
                        "port.width",
                        "lanes",
                        "The link's width.",
                        port -> unlessZero(port.wiring().mode().lanes())),
                ofLink(
                        "port.lane.speed",
                        "bytes_per_second",
                        "Data that one lane can carry each way.",
                        port -> unlessZero(port.wiring().mode().laneBits()) / Byte.SIZE),
                ofNode(
                        "switch.up",
                        null,
                        "1 if the switch is within reach, and 0 if it is lost.",
                        MetricDefinitions::isSwitchUp));
    }

    private static double isUp(PortStatus port) {
        return port.wiring().state() == State.UNKNOWN ? NaN : flag(port.wiring().state() == State.UP);
    }

    private static double isMiscabled(PortStatus port) {
        Wiring wiring = port.wiring();
        return port.expected().isJudged() && wiring.onSwitch() && wiring.state() == State.UP
                ? flag(port.expected().isMiscabled())
                : NaN;
    }

    private static double isSwitchUp(Overview overview, PortSample port) {
        Guid guid = port.port().id().node();
        if (overview.lostSwitches().contains(guid)) {
            return 0;
        }
        return port.status().wiring().onSwitch()
                        && (port.hasCounters() || overview.topology().node(guid).isPresent())
                ? 1
                : NaN;
    }

    private static List<Metric> traffic() {
        return Stream.concat(
                        counters(counter -> !counter.isError()),
                        Stream.of(
                                ofPort(
                                        "port.xmit.utilization",
                                        "ratio",
                                        GAUGE,
                                        "Share of the capacity used for sending.",
                                        port -> port.xmitUtilization().orElse(NaN)),
                                ofPort(
                                        "port.rcv.utilization",
                                        "ratio",
                                        GAUGE,
                                        "Share of the capacity used for receiving.",
                                        port -> port.rcvUtilization().orElse(NaN))))
                .toList();
    }

    /** A total for each counter of PortCounters, and a flag that takes its place while it is saturated. */
    private static Stream<Metric> counters(Predicate<Counter> chosen) {
        return Stream.of(Counter.values())
                .filter(chosen.and(counter -> counter.field().isPresent()))
                .flatMap(counter -> Stream.of(
                        switch (counter) {
                            case XMIT_DATA_WORDS -> total("port.xmit", "bytes", counter, PerfCounters.BYTES_PER_WORD);
                            case RCV_DATA_WORDS -> total("port.rcv", "bytes", counter, PerfCounters.BYTES_PER_WORD);
                            case XMIT_WAIT -> total(nameOf(counter), "ticks", counter, 1);
                            default -> total(nameOf(counter), null, counter, 1);
                        },
                        ofPort(
                                nameOf(counter).replace(".words", "") + ".saturated",
                                null,
                                GAUGE,
                                "1 while " + counter.specName() + " is stuck at its highest value.",
                                port -> port.isSaturated(counter) ? 1 : NaN)));
    }

    private static String nameOf(Counter counter) {
        return "port." + counter.name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    private static Metric total(String name, @Nullable String unit, Counter counter, int scale) {
        String description = counter.specName() + (unit == null ? "" : " in " + unit) + ", carried across resets.";
        return ofPort(name, unit, COUNTER, description, port -> {
            OptionalLong total = port.total(counter);
            return total.isEmpty() ? NaN : ReadingTable.unsigned(total.getAsLong()) * scale;
        });
    }

    /** PortDLIDMappingErrors becomes {@code port.detail.dlid.mapping.errors}. */
    private static List<Metric> details() {
        return Stream.<Field<?>>concat(Inspector.RCV_DETAILS.stream(), Inspector.XMIT_DETAILS.stream())
                .map(field -> ofInspection(
                        "port.detail"
                                + field.name()
                                        .replaceFirst("^Port", "")
                                        .replaceAll("[A-Z][a-z]+|[A-Z]+(?![a-z])", ".$0")
                                        .toLowerCase(Locale.ROOT),
                        null,
                        COUNTER,
                        field.name() + ", carried across resets.",
                        inspection -> inspection
                                .details()
                                .getOrDefault(field, Inspection.Count.NONE)
                                .value()))
                .toList();
    }

    private static List<Metric> physics() {
        return List.of(
                ofSignal("port.raw.bit.error", "ratio", "Wrong bits before error correction.", Signal::raw),
                ofSignal("port.effective.bit.error", "ratio", "Wrong bits after error correction.", Signal::effective),
                ofSignal("port.symbol.bit.error", "ratio", "Wrong bits after retransmission too.", Signal::symbol),
                ofSignal(
                        "port.bit.error.limit", "ratio", "The worst bit error rate over its limit.", Signal::limitUsed),
                ofInspection(
                        "port.fec.uncorrectable.blocks",
                        null,
                        COUNTER,
                        "Codewords that error correction could not mend, carried across resets.",
                        inspection -> inspection.uncorrectableBlocks().value()),
                ofSignal("port.rcv.power", "dbm", "The light that arrives on the weakest lane.", Signal::rxDbm),
                ofSignal("port.xmit.power", "dbm", "The light that leaves on the weakest lane.", Signal::txDbm),
                ofSignal("port.module.temperature", "celsius", "The temperature of the module.", Signal::moduleCelsius),
                ofSignal(
                        "port.module.alarm",
                        null,
                        "1 if a sensor of the module is beyond its limits.",
                        Signal::moduleAlarm),
                ofNode(
                        "node.temperature",
                        "celsius",
                        "The temperature of the node's chip.",
                        (_, port) ->
                                port.hasCounters() ? port.status().inspection().chipCelsius() : NaN));
    }

    private static Metric single(
            String name, @Nullable String unit, boolean isCounter, String description, ToDoubleFunction<Scrape> value) {
        return new Metric(
                name,
                unit,
                description,
                isCounter,
                (scrape, sink) -> sink.add(new Labels(), value.applyAsDouble(scrape)));
    }

    private static Metric ofSample(
            String name,
            @Nullable String unit,
            boolean isCounter,
            String description,
            ToDoubleFunction<FabricSample> value) {
        return single(
                name,
                unit,
                isCounter,
                description,
                scrape -> scrape.sample() == null ? NaN : value.applyAsDouble(scrape.sample()));
    }

    private static Metric countOfPorts(String name, String description, Predicate<PortSample> counted) {
        return single(
                name,
                null,
                GAUGE,
                description,
                scrape -> scrape.isFresh()
                        ? scrape.ports().stream().filter(counted).count()
                        : NaN);
    }

    private static Metric ofPort(
            String name,
            @Nullable String unit,
            boolean isCounter,
            String description,
            ToDoubleFunction<PortSample> value) {
        return new Metric(name, unit, description, isCounter, (scrape, sink) -> emitPorts(scrape, sink, value));
    }

    private static void emitPorts(Scrape scrape, SeriesSink sink, ToDoubleFunction<PortSample> value) {
        List<PortSample> ports = scrape.ports();
        List<Labels> labels = scrape.labels();
        for (int row = 0; row < ports.size(); row++) {
            sink.add(labels.get(row), value.applyAsDouble(ports.get(row)));
        }
    }

    /** What discovery found, which is withheld while the monitor cannot see whether it still holds. */
    private static Metric ofLink(
            String name, @Nullable String unit, String description, ToDoubleFunction<PortStatus> value) {
        return new Metric(name, unit, description, GAUGE, (scrape, sink) -> {
            if (scrape.isUp()) {
                emitPorts(scrape, sink, port -> value.applyAsDouble(port.status()));
            }
        });
    }

    /** What an inspection found, which is withheld once the port no longer answers. */
    private static Metric ofInspection(
            String name,
            @Nullable String unit,
            boolean isCounter,
            String description,
            ToDoubleFunction<Inspection> value) {
        return ofPort(
                name,
                unit,
                isCounter,
                description,
                port -> port.hasCounters() ? value.applyAsDouble(port.status().inspection()) : NaN);
    }

    private static Metric ofSignal(
            String name, @Nullable String unit, String description, ToDoubleFunction<Signal> value) {
        return ofInspection(name, unit, GAUGE, description, inspection -> value.applyAsDouble(inspection.signal()));
    }

    /** One series for each node, from the first of its ports that has a value. A node's ports follow each other. */
    private static Metric ofNode(
            String name, @Nullable String unit, String description, ToDoubleBiFunction<Overview, PortSample> value) {
        return new Metric(name, unit, description, GAUGE, (scrape, sink) -> {
            FabricSample sample = scrape.sample();
            if (sample == null || !scrape.isUp()) {
                return;
            }
            Guid done = null;
            for (PortSample port : scrape.ports()) {
                Guid node = port.port().id().node();
                double found = node.equals(done) ? NaN : value.applyAsDouble(sample.overview(), port);
                if (!Double.isNaN(found)) {
                    sink.add(SeriesLabels.of(node), found);
                    done = node;
                }
            }
        });
    }

    private static double flag(boolean isSet) {
        return isSet ? 1 : 0;
    }

    private static double unlessZero(long amount) {
        return amount == 0 ? NaN : amount;
    }

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
