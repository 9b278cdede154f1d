package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Survey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.firmware.Firmware;
import io.ibmad.internal.survey.Managers;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.internal.wording.Words;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.Source;
import io.ibmad.vendor.GeneralInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads each part of two fabrics through the survey, and compares what both have. */
final class FabricComparison {
    private static final List<Counter> ERRORS =
            Stream.of(Counter.values()).filter(Counter::isError).toList();

    /** A healthy link's bit error rate wanders by less than this factor. */
    private static final int BER_GROWTH = 10;

    private final Side earlier;
    private final Side later;
    private final List<Change> changes = new ArrayList<>();
    private final Set<Port> reset = new LinkedHashSet<>();
    private final List<String> notApplicable = new ArrayList<>();
    private final List<String> missed = new ArrayList<>();

    /** One of the two fabrics. */
    static final class Side {
        final Fabric fabric;
        final Source source;
        final Topology topology;
        final Survey survey;
        final Physics physics;
        final List<Port> endPorts;

        /** The ports whose devices have told their firmware, once that has been read. */
        List<Port> withRegisters = List.of();

        Side(Fabric fabric, Topology topology) {
            this.fabric = fabric;
            this.topology = topology;
            source = fabric.source();
            survey = fabric.survey(topology);
            physics = survey.physics();
            endPorts = SnapshotTaker.endPortsOf(topology);
        }

        Map<Port, Outcome<GeneralInfo>> firmware() {
            Map<Port, Outcome<GeneralInfo>> firmware = survey.get(
                    GeneralInfo.TYPE,
                    endPorts.stream().filter(Firmware::mayTell).toList());
            withRegisters = Firmware.portsThatTold(topology, firmware);
            return firmware;
        }
    }

    /** A port of the later fabric, and its value in each. */
    private record Pair<T>(Port port, T earlier, T later) {}

    FabricComparison(Side earlier, Side later) {
        this.earlier = earlier;
        this.later = later;
    }

    Changes run() {
        for (Side side : List.of(earlier, later)) {
            List<Gap> gaps = side.topology.gaps();
            if (!gaps.isEmpty()) {
                missed.add("The topology of " + side.source.name() + " has " + Words.count(gaps.size(), "gap") + ". "
                        + gaps.getFirst());
            }
        }
        compareCabling();
        compareLids();
        compareFirmware();
        compareModules();
        compareMasters();
        compareRoutes();
        compareCounters();
        compareBitErrors();
        if (!reset.isEmpty()) {
            changes.add(new Change.CountersReset(List.copyOf(reset)));
        }
        return new Changes(earlier.source, later.source, changes, notApplicable, missed);
    }

    private void compareCabling() {
        Difference.between(earlier.topology, later.topology)
                .forEach(difference -> changes.add(new Change.Cabling(difference)));
        for (Link link : later.topology.links()) {
            before(link.first())
                    .filter(port -> port.peer()
                            .map(Port::id)
                            .equals(Optional.of(link.second().id())))
                    .flatMap(Port::link)
                    .filter(old -> isLess(old.width(), link.width()) || isLess(old.speed(), link.speed()))
                    .ifPresent(old -> changes.add(new Change.LinkImproved(old, link)));
        }
    }

    private static <T extends Comparable<T>> boolean isLess(Optional<T> a, Optional<T> b) {
        return a.isPresent() && b.isPresent() && a.get().compareTo(b.get()) < 0;
    }

    private void compareLids() {
        for (Port port : later.endPorts) {
            before(port)
                    .filter(old ->
                            hasKnownLid(old) && hasKnownLid(port) && !old.lids().equals(port.lids()))
                    .ifPresent(old -> changes.add(new Change.LidChanged(port, old.lids())));
        }
    }

    private static boolean hasKnownLid(Port port) {
        return port.portInfo().isPresent() || port.lid().isUnicast();
    }

    private void compareFirmware() {
        Set<Node> seen = new HashSet<>();
        for (Pair<GeneralInfo> node : pairs("firmware", Side::firmware)) {
            if (seen.add(node.port.node()) && !node.earlier.firmwareVersion().equals(node.later.firmwareVersion())) {
                changes.add(new Change.FirmwareChanged(
                        node.port.node(), node.earlier.firmwareVersion(), node.later.firmwareVersion()));
            }
        }
    }

    private void compareModules() {
        Set<List<String>> seen = new HashSet<>();
        for (Pair<CableModule> port : pairs("cable serial numbers", side -> side.physics.modules(side.withRegisters))) {
            String was = port.earlier.serialNumber();
            String is = port.later.serialNumber();
            if (!was.isBlank() && !is.isBlank() && !was.equals(is) && seen.add(List.of(was, is))) {
                changes.add(new Change.CableReplaced(port.port, port.earlier, port.later));
            }
        }
    }

    private void compareMasters() {
        masters(earlier)
                .ifPresent(was -> masters(later)
                        .filter(are -> !was.stream()
                                .map(Port::id)
                                .toList()
                                .equals(are.stream().map(Port::id).toList()))
                        .ifPresent(are -> changes.add(new Change.MasterChanged(was, are))));
    }

    /** Empty if it is not known who is master. */
    private Optional<List<Port>> masters(Side side) {
        LocalPort local = side.fabric.localPort();
        List<Port> managers = side.endPorts.stream()
                .filter(port -> Managers.isAt(port, local))
                .toList();
        boolean sawAll = side.topology.gaps().isEmpty()
                && side.endPorts.stream().allMatch(port -> port.portInfo().isPresent());
        if (managers.isEmpty() && sawAll) {
            return Optional.of(List.of());
        }
        return read("subnet managers", side, _ -> side.survey.get(SmInfo.TYPE, managers))
                .flatMap(answers -> {
                    List<Port> masters = answers.entrySet().stream()
                            .filter(port -> port.getValue()
                                    .map(info -> info.state().equals(SmState.MASTER))
                                    .orElse(false))
                            .map(Map.Entry::getKey)
                            .toList();
                    return Optional.of(masters)
                            .filter(_ -> !masters.isEmpty()
                                    || (sawAll && Outcomes.unread(answers).isEmpty()));
                });
    }

    private void compareRoutes() {
        List<int[]> lids = new ArrayList<>();
        for (Port port : later.endPorts) {
            before(port)
                    .filter(old -> old.lid().isUnicast()
                            && port.lid().isUnicast()
                            && port.planes().getFirst() == port)
                    .ifPresent(old -> IntStream.range(0, 1 << Math.min(old.lmc(), port.lmc()))
                            .forEach(offset -> lids.add(new int[] {
                                old.lid().value() + offset, port.lid().value() + offset
                            })));
        }
        List<Pair<UnicastTable>> tables = pairs("forwarding tables", FabricComparison::tables);
        List<Node> switches = new ArrayList<>();
        long changed = 0;
        for (Pair<UnicastTable> table : tables) {
            long here = lids.stream()
                    .filter(lid -> table.earlier.exitPort(lid[0]) != table.later.exitPort(lid[1]))
                    .count();
            changed += here;
            if (here > 0) {
                switches.add(table.port.node());
            }
        }
        if (changed > 0) {
            changes.add(new Change.RoutesChanged(changed, (long) tables.size() * lids.size(), switches));
        }
    }

    private static Map<Port, Outcome<UnicastTable>> tables(Side side) {
        TableSweep sweep = new TableReader(side.fabric).unicast(side.topology);
        Map<Port, Outcome<UnicastTable>> tables = new LinkedHashMap<>();
        for (Node node : side.topology.switches()) {
            IbmadException cause = sweep.missed().get(node.guid());
            tables.put(
                    node.port(0),
                    cause != null
                            ? new Outcome.Failure<>(cause)
                            : new Outcome.Success<>(
                                    sweep.tables().unicast(node.guid()).orElseThrow()));
        }
        return tables;
    }

    /** A switch's port that has gone down since, or was down then, has still counted. */
    private void compareCounters() {
        List<String> stuck = new ArrayList<>();
        for (Pair<PerfCounters> port : pairs(
                "counters",
                side -> side.survey.counters(side.topology.ports().stream()
                        .filter(each -> each.isUp() || each.node().isSwitch())
                        .toList()))) {
            CounterDeltas deltas = CounterDeltas.between(port.earlier, port.later);
            Map<Counter, CounterDelta> growth = new EnumMap<>(Counter.class);
            ERRORS.stream()
                    .filter(counter -> deltas.get(counter).lowerBound().orElse(0) != 0)
                    .forEach(counter -> growth.put(counter, deltas.get(counter)));
            if (!growth.isEmpty()) {
                changes.add(new Change.ErrorsGrew(port.port, growth));
            }
            if (deltas.wasReset()) {
                reset.add(port.port);
            }
            ERRORS.stream()
                    .filter(counter ->
                            !growth.containsKey(counter) && port.later.get(counter) instanceof CounterValue.Saturated)
                    .findFirst()
                    .ifPresent(counter -> stuck.add(counter.specName() + " of " + port.port));
        }
        if (!stuck.isEmpty()) {
            missed.add("Saturated counters hide new errors at " + Words.count(stuck.size(), "port") + ", such as "
                    + stuck.getFirst() + ". Reset them, and take a new snapshot.");
        }
    }

    private void compareBitErrors() {
        for (Pair<BitErrors> port : pairs(
                "bit errors",
                side -> side.physics.bitErrors(
                        side.withRegisters.stream().filter(Port::isUp).toList()))) {
            BitErrors since = port.later.since(port.earlier);
            if (grew(Optional.of(port.earlier.raw()), Optional.of(since.raw()))
                    || grew(port.earlier.effective(), since.effective())
                    || grew(port.earlier.symbol(), since.symbol())) {
                changes.add(new Change.BitErrorsGrew(port.port, port.earlier, since));
            }
            if (port.earlier.raw().bits() > 0 && since.equals(port.later)) {
                reset.add(port.port);
            }
        }
    }

    /** Where there had been no error, the rate may have been as high as one in all the bits that had passed. */
    private static boolean grew(Optional<BitErrorRate> earlier, Optional<BitErrorRate> since) {
        return earlier.filter(then -> then.bits() > 0)
                .flatMap(then -> since.map(now -> now.against(BER_GROWTH * Math.max(1, then.errors()) / then.bits())))
                .equals(Optional.of(BitErrorRate.Verdict.ABOVE_LIMIT));
    }

    /** The ports that have a value in both fabrics. The later one is not asked for what the earlier one lacks. */
    private <T> List<Pair<T>> pairs(String part, Function<Side, Map<Port, Outcome<T>>> reader) {
        List<Pair<T>> pairs = new ArrayList<>();
        read(part, earlier, reader)
                .ifPresent(then -> read(part, later, reader)
                        .ifPresent(now -> now.forEach((port, outcome) -> before(port)
                                .map(then::get)
                                .flatMap(Outcome::toOptional)
                                .ifPresent(old -> outcome.toOptional()
                                        .ifPresent(value -> pairs.add(new Pair<>(port, old, value)))))));
        return pairs;
    }

    /** Reads a part of one fabric, and notes what is missing from it. Empty if it has no such part. */
    private <T> Optional<Map<Port, Outcome<T>>> read(
            String part, Side side, Function<Side, Map<Port, Outcome<T>>> reader) {
        Map<Port, Outcome<T>> outcomes = reader.apply(side);
        if (outcomes.values().stream().allMatch(outcome -> outcome.kind() == Outcome.Kind.NOT_APPLICABLE)) {
            notApplicable.add(side.source.name() + " gives no " + part + ".");
            return Optional.empty();
        }
        Collection<IbmadException> unread = Outcomes.unread(outcomes).values();
        if (!unread.isEmpty()) {
            missed.add("The " + part + " of " + Words.count(unread.size(), "port") + " could not be read from "
                    + side.source.name() + ". " + unread.iterator().next().getMessage());
        }
        return Optional.of(outcomes);
    }

    private Optional<Port> before(Port port) {
        return earlier.topology.port(port.id());
    }
}
