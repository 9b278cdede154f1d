package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.Outcome;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.firmware.Firmware;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.Question;
import io.ibmad.internal.survey.Managers;
import io.ibmad.mad.ManagementClass;
import io.ibmad.phy.BitErrors;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.Source;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses what a snapshot asks, and of whom. The usual readers ask it, through {@link RecordedCalls}. */
final class SnapshotTaker {

    private static final String PHYSICAL = "physical data";

    /** A port has about ten registers. This many keep any window full, and their requests fit in memory. */
    private static final int PORTS_AT_ONCE = 8192;

    private final Fabric fabric;
    private final RecordedCalls calls;
    private final Source source;
    private final LocalPort localPort;
    private final Topology topology;
    private final Survey survey;
    private final List<Port> endPorts;

    private SnapshotTaker(Fabric fabric, ObjIntConsumer<String> observer) {
        this.fabric = fabric;

        source = fabric.source();
        localPort = fabric.localPort();
        calls = new RecordedCalls(fabric, observer);
        topology = calls.topology();
        survey = fabric.survey(topology);
        endPorts = endPortsOf(topology);
    }

    /** Reads the fabric on this thread. */
    static Contents take(Fabric fabric, int samples, Duration interval, ObjIntConsumer<String> observer) {
        return new SnapshotTaker(fabric, observer).take(samples, interval);
    }

    /** The end ports that are known to be in the fabric. */
    static List<Port> endPortsOf(Topology topology) {
        return topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.node().isSwitch()
                        || port.isUp()
                        || topology.origin().equals(Optional.of(port)))
                .toList();
    }

    private Contents take(int samples, Duration interval) {
        List<Port> withRegisters = readFirmware();
        Physics physics = survey.physics();
        calls.startPart(PHYSICAL);
        // The first reading also learns how each device numbers its ports, which holds for all samples.
        calls.read(GeneralInfo.CLASS, () -> physics.labels(withRegisters));
        List<Long> times = readSamples(samples, interval, physics, withRegisters);
        readPhysics(physics, withRegisters);
        new AdministratorReader(fabric, calls, localPort, endPorts).read();
        if (topology.withoutSmps().isEmpty()) {
            readPorts();
            readTables();
        } else {
            calls.noteMissed("Partitions and forwarding tables were not read. "
                    + topology.withoutSmps().get().getMessage());
        }
        Source origin = new Source(Source.Kind.SNAPSHOT, "of " + source.name(), source.time(), source.simulated());
        return new Contents(
                origin,
                localPort,
                times,
                calls.missed(),
                withoutKeys(topology),
                calls.recorder().answers());
    }

    /** Returns when each sample began. There are fewer than asked for if the source is a file that has fewer. */
    private List<Long> readSamples(int samples, Duration interval, Physics physics, List<Port> withRegisters) {
        List<Long> times = new ArrayList<>();
        for (int sample = 1; sample <= samples; sample++) {
            calls.startSample(sample);
            long start = fabric.clock().nanos();
            long time = calls.recorder().micros();
            boolean hasCounters = readCounters(sample == 1);
            readBitErrors(physics, withRegisters);
            if (!hasCounters) {
                break;
            }
            times.add(time);
            if (sample < samples) {
                sleepUntil(start + interval.toNanos());
            }
        }
        calls.startSample(Question.ONCE);
        return List.copyOf(times);
    }

    /** A PortInfo shows the port's M_Key to whoever knows it. */
    private static Topology withoutKeys(Topology topology) {
        TopologyBuilder copy = topology.toBuilder();
        for (Node node : topology.nodes()) {
            Stream.concat(node.endPorts().stream(), node.ports().stream())
                    .forEach(port -> port.portInfo()
                            .filter(info -> info.mKey() != 0)
                            .ifPresent(info -> copy.node(node.guid())
                                    .port(port.number())
                                    .portInfo(
                                            info.toBuilder()
                                                    .set(PortInfo.M_KEY, 0)
                                                    .build(),
                                            port.linkStatus().orElseThrow())));
        }
        return copy.build();
    }

    /** Returns false if there are none to read, as in a file that has run out of samples. */
    private boolean readCounters(boolean isFirst) {
        calls.startPart("counters");
        List<Port> ports = new ArrayList<>();
        for (Port end : endPorts) {
            if (!end.node().isSwitch() || end.node().hasEnhancedPort0()) {
                ports.add(end);
            }
            ports.addAll(end.node().isSwitch() ? end.node().ports() : List.of());
        }
        Readings<PerfCounters> counters = calls.read(ManagementClass.PERFORMANCE, () -> survey.counters(ports));
        calls.noteMissed(counters);
        Map<Port, PerfCounters> values = counters.answered();
        calls.read(
                ManagementClass.PERFORMANCE,
                () -> survey.get(
                        PortRcvErrorDetails.TYPE, having(values, Counter.RCV_ERRORS, Counter.RCV_SWITCH_RELAY_ERRORS)));
        calls.read(
                ManagementClass.PERFORMANCE,
                () -> survey.get(PortXmitDiscardDetails.TYPE, having(values, Counter.XMIT_DISCARDS)));
        List<Port> switches = values.keySet().stream()
                .map(Port::endPort)
                .filter(end -> end.node().isSwitch())
                .distinct()
                .toList();
        calls.read(ManagementClass.PERFORMANCE, () -> survey.totals(switches));
        if (isFirst && topology.withoutSmps().isEmpty()) {
            // The survey has asked at the LIDs that answered. At the others, SMPs may be lost too.
            List<SmpTarget> silent = counters.failures(Outcome.Kind.FAILED).keySet().stream()
                    .map(port -> new SmpTarget(port.lid(), 0))
                    .distinct()
                    .toList();
            calls.attempt(() -> fabric.subnet().getAll(NodeInfo.TYPE, silent));
        }
        return counters.failures(Outcome.Kind.NOT_APPLICABLE).size() < counters.size();
    }

    private static List<Port> having(Map<Port, PerfCounters> values, Counter... errors) {
        return values.entrySet().stream()
                .filter(port -> Stream.of(errors)
                        .anyMatch(
                                error -> port.getValue().get(error).lowerBound().orElse(0) != 0))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the physical ports of the devices that answer in the vendor's class. */
    private List<Port> readFirmware() {
        calls.startPart("firmware");
        List<Port> devices = endPorts.stream().filter(Firmware::mayTell).toList();
        Map<Port, Outcome<GeneralInfo>> firmware =
                calls.read(GeneralInfo.CLASS, () -> survey.get(GeneralInfo.TYPE, devices));
        calls.noteMissed(firmware);
        return Firmware.portsThatTold(topology, firmware);
    }

    private void readBitErrors(Physics physics, List<Port> withRegisters) {
        calls.startPart("bit errors");
        Readings<BitErrors> errors = calls.read(
                GeneralInfo.CLASS,
                () -> physics.bitErrors(
                        withRegisters.stream().filter(Port::isUp).toList()));
        calls.noteMissed(errors);
        List<Port> others = topology.ports().stream()
                .filter(port -> port.isUp() && !(errors.get(port) instanceof Outcome.Success))
                .toList();
        calls.read(ManagementClass.PERFORMANCE, () -> survey.get(PortRsFecCounters.TYPE, others));
    }

    private void readPhysics(Physics physics, List<Port> ports) {
        calls.startPart(PHYSICAL);
        ports.stream()
                .gather(Gatherers.windowFixed(PORTS_AT_ONCE))
                .forEach(batch -> calls.noteMissed(calls.read(GeneralInfo.CLASS, () -> physics.ports(batch))));
        calls.noteMissed(calls.read(
                GeneralInfo.CLASS,
                () -> physics.nodes(ports.stream().map(Port::endPort).distinct().toList())));
    }

    private void readPorts() {
        calls.startPart("subnet managers");
        List<Port> managers =
                endPorts.stream().filter(port -> Managers.isAt(port, localPort)).toList();
        calls.noteMissed(calls.read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(SmInfo.TYPE, managers)));
        calls.attempt(fabric.subnet()::smInfo);

        calls.startPart("partitions");
        List<Port> ports = Stream.concat(
                        endPorts.stream(), topology.ports().stream().filter(Port::isUp))
                .distinct()
                .toList();
        calls.noteMissed(calls.read(ManagementClass.SUBNET_DIRECTED, () -> survey.pKeys(ports)));

        calls.startPart("extended port attributes");
        List<Port> physical = topology.ports().stream()
                .filter(port -> port.portInfo().isPresent())
                .toList();
        List<Port> extended = physical.stream()
                .filter(port -> port.endPort()
                        .portInfo()
                        .filter(info -> info.has(PortCapability.PORT_INFO_EXTENDED))
                        .isPresent())
                .toList();
        calls.read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(PortInfoExtended.TYPE, extended));
        List<Port> mellanox = physical.stream()
                .filter(port -> port.node()
                        .nodeInfo()
                        .filter(MellanoxExtendedPortInfo::isKnownTo)
                        .isPresent())
                .toList();
        calls.read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(MellanoxExtendedPortInfo.TYPE, mellanox));
    }

    private void readTables() {
        calls.startPart("forwarding tables");
        TableReader reader = new TableReader(fabric);
        ForwardingTables unicast = readTables(reader::unicast);
        readTables(reader::multicast);
        // A switch has an SL-to-VL table for each pair of ports, so only those are read that a credit loop would need.
        RouteAnalysis routes = RouteAnalysis.of(topology, unicast);
        calls.attempt(() -> routes.proveCreditLoops(fabric));
        calls.attempt(() -> routes.adaptiveRouting(fabric));
        readUnownedLids(unicast);
    }

    /** Asks who is at the LIDs that have routes and no single owner, such as those of nodes that discovery missed. */
    private void readUnownedLids(ForwardingTables tables) {
        BitSet routed = new BitSet();
        for (UnicastTable table : tables.unicast()) {
            for (int lid = 1; lid <= table.top().value(); lid++) {
                if (table.exitPort(lid) != UnicastTable.NO_ROUTE) {
                    routed.set(lid);
                }
            }
        }
        List<Lid> lids = routed.stream()
                .mapToObj(Lid::new)
                .filter(lid -> topology.port(lid).isEmpty())
                .toList();
        List<SmpTarget> targets =
                lids.stream().map(lid -> new SmpTarget(lid, 0)).toList();
        calls.attempt(() -> fabric.performance()
                .sweep(lids.stream().map(lid -> new LidPort(lid, 1)).toList())
                .run());
        calls.attempt(() -> {
            List<Outcome<NodeInfo>> nodes = fabric.subnet().getAll(NodeInfo.TYPE, targets);
            List<SmpTarget> answering = IntStream.range(0, nodes.size())
                    .filter(i -> nodes.get(i).isSuccess())
                    .mapToObj(targets::get)
                    .toList();
            fabric.subnet().getAll(NodeDescription.TYPE, answering);
            return fabric.subnet().getAll(PortInfo.TYPE, answering);
        });
    }

    private ForwardingTables readTables(Function<Topology, TableSweep> reader) {
        TableSweep sweep = calls.read(ManagementClass.SUBNET_DIRECTED, () -> reader.apply(topology), this::failures);
        calls.noteMissed(failures(sweep));
        return sweep.tables();
    }

    private Map<Port, Outcome<Void>> failures(TableSweep sweep) {
        Map<Port, Outcome<Void>> failures = new LinkedHashMap<>();
        sweep.missed()
                .forEach((guid, cause) ->
                        failures.put(topology.node(guid).orElseThrow().port(0), new Outcome.Failure<>(cause)));
        return failures;
    }

    private void sleepUntil(long time) {
        try {
            fabric.clock().sleepUntil(time);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CallInterruptedException("wait for", "the next sample", "the thread was interrupted");
        }
    }
}
