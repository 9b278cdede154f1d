package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Readings;
import io.ibmad.SubnetAdministration;
import io.ibmad.Survey;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.firmware.Firmware;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.internal.snapshot.AdministratorTables;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.Question;
import io.ibmad.internal.snapshot.Recorder;
import io.ibmad.internal.survey.Managers;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.internal.wording.Words;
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
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.PortInfoRecord;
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
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses what a snapshot asks, and of whom. The usual readers ask it, and the {@link Recorder} keeps the answers. */
final class Taking {

    private static final String PHYSICAL = "physical data";

    /** A port has about ten registers. This many keep any window full, and their requests fit in memory. */
    private static final int PORTS_AT_ONCE = 8192;

    private final Fabric fabric;
    private final ObjIntConsumer<String> observer;
    private final Recorder recorder;
    private final Source source;
    private final LocalPort localPort;
    private final Topology topology;
    private final Survey survey;
    private final List<Port> endPorts;
    private final Map<String, Map<Port, IbmadException>> missedPorts = new LinkedHashMap<>();
    private final List<String> missed = new ArrayList<>();
    private String part = "topology";
    private int sample = Question.ONCE;

    private Taking(Fabric fabric, ObjIntConsumer<String> observer) {
        this.fabric = fabric;
        this.observer = observer;
        source = fabric.source();
        localPort = fabric.localPort();
        recorder = new Recorder(fabric.clock(), this::showProgress);
        topology = recorder.record(() -> fabric.discover(_ -> showProgress()));
        recorder.file(topology, sample, ManagementClass.SUBNET_DIRECTED, Map.of());
        survey = fabric.survey(topology);
        endPorts = endPortsOf(topology);
    }

    /** Reads the fabric on this thread. The observer is told the part that is being read, and the requests ended. */
    static Contents take(Fabric fabric, int samples, Duration interval, ObjIntConsumer<String> observer) {
        return new Taking(fabric, observer).take(samples, interval);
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
        if (!topology.gaps().isEmpty()) {
            missed.add("The topology has " + Words.count(topology.gaps().size(), "gap") + ". "
                    + topology.gaps().getFirst());
        }
        List<Port> withRegisters = readFirmware();
        Physics physics = survey.physics();
        part = PHYSICAL;
        // The first reading also learns how each device numbers its ports, which holds for all samples.
        read(GeneralInfo.CLASS, () -> physics.labels(withRegisters));
        List<Long> times = new ArrayList<>();
        for (sample = 1; sample <= samples; sample++) {
            long start = fabric.clock().nanos();
            long time = recorder.micros();
            boolean hasCounters = readCounters();
            readBitErrors(physics, withRegisters);
            if (!hasCounters) {
                break;
            }
            times.add(time);
            if (sample < samples) {
                sleepUntil(start + interval.toNanos());
            }
        }
        sample = Question.ONCE;
        readPhysics(physics, withRegisters);
        readAdministrator();
        if (topology.withoutSmps().isEmpty()) {
            readPorts();
            readTables();
        } else {
            missed.add("Partitions and forwarding tables were not read. "
                    + topology.withoutSmps().get().getMessage());
        }
        missedPorts.forEach((what, ports) -> ports.values().stream()
                .findFirst()
                .ifPresent(first -> missed.add("The " + what + " of " + Words.count(ports.size(), "port")
                        + " could not be read. " + first.getMessage())));
        Source origin = new Source(Source.Kind.SNAPSHOT, "of " + source.name(), source.time(), source.simulated());
        return new Contents(
                origin, localPort, List.copyOf(times), List.copyOf(missed), withoutKeys(topology), recorder.answers());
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
    private boolean readCounters() {
        part = "counters";
        List<Port> ports = new ArrayList<>();
        for (Port end : endPorts) {
            if (!end.node().isSwitch() || end.node().hasEnhancedPort0()) {
                ports.add(end);
            }
            ports.addAll(end.node().isSwitch() ? end.node().ports() : List.of());
        }
        Readings<PerfCounters> counters = read(ManagementClass.PERFORMANCE, () -> survey.counters(ports));
        noteMissed(counters);
        Map<Port, PerfCounters> values = counters.answered();
        read(
                ManagementClass.PERFORMANCE,
                () -> survey.get(
                        PortRcvErrorDetails.TYPE, having(values, Counter.RCV_ERRORS, Counter.RCV_SWITCH_RELAY_ERRORS)));
        read(
                ManagementClass.PERFORMANCE,
                () -> survey.get(PortXmitDiscardDetails.TYPE, having(values, Counter.XMIT_DISCARDS)));
        List<Port> switches = values.keySet().stream()
                .map(Port::endPort)
                .filter(end -> end.node().isSwitch())
                .distinct()
                .toList();
        read(ManagementClass.PERFORMANCE, () -> survey.totals(switches));
        if (sample == 1 && topology.withoutSmps().isEmpty()) {
            // The survey has asked at the LIDs that answered. At the others, SMPs may be lost too.
            List<SmpTarget> silent = counters.failures(Outcome.Kind.FAILED).keySet().stream()
                    .map(port -> new SmpTarget(port.lid(), 0))
                    .distinct()
                    .toList();
            attempt(() -> fabric.subnet().getAll(NodeInfo.TYPE, silent));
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
        part = "firmware";
        List<Port> devices = endPorts.stream().filter(Firmware::mayTell).toList();
        Map<Port, Outcome<GeneralInfo>> firmware = read(GeneralInfo.CLASS, () -> survey.get(GeneralInfo.TYPE, devices));
        noteMissed(firmware);
        return Firmware.portsThatTold(topology, firmware);
    }

    private void readBitErrors(Physics physics, List<Port> withRegisters) {
        part = "bit errors";
        Readings<BitErrors> errors = read(
                GeneralInfo.CLASS,
                () -> physics.bitErrors(
                        withRegisters.stream().filter(Port::isUp).toList()));
        noteMissed(errors);
        List<Port> others = topology.ports().stream()
                .filter(port -> port.isUp() && !(errors.get(port) instanceof Outcome.Success))
                .toList();
        read(ManagementClass.PERFORMANCE, () -> survey.get(PortRsFecCounters.TYPE, others));
    }

    private void readPhysics(Physics physics, List<Port> ports) {
        part = PHYSICAL;
        ports.stream()
                .gather(Gatherers.windowFixed(PORTS_AT_ONCE))
                .forEach(batch -> noteMissed(read(GeneralInfo.CLASS, () -> physics.ports(batch))));
        noteMissed(read(
                GeneralInfo.CLASS,
                () -> physics.nodes(ports.stream().map(Port::endPort).distinct().toList())));
    }

    private void readAdministrator() {
        part = "subnet administrator's records";
        SubnetAdministration administration = fabric.administration();
        // A silent administrator shows in a tenth of a table's timeout, and is then asked nothing more.
        Optional<IbmadException> silence = attempt(administration::classPortInfo);
        silence.ifPresent(recorder::fileAdministratorFailure);
        List<IbmadException> failures = new ArrayList<>(silence.stream().toList());
        for (SaQuery<?> table : silence.isPresent() ? List.<SaQuery<?>>of() : AdministratorTables.queries(localPort)) {
            boolean dropsTables = failures.stream().anyMatch(MadTimeoutException.class::isInstance);
            Optional<IbmadException> failure =
                    dropsTables ? Optional.of(failures.getLast()) : attempt(() -> administration.getTable(table));
            failure.ifPresent(cause -> {
                failures.add(cause);
                readSingleRecords(table.type());
            });
        }
        failures.stream()
                .findFirst()
                .ifPresent(cause -> missed.add("Not all of the " + part + " could be read. " + cause.getMessage()));
    }

    /** Some administrators give no whole tables. What addresses rest on is then read for one end port after another. */
    private <R extends SaRecord<R>> void readSingleRecords(AttributeType<R> type) {
        Engine engine = Surveyor.of(fabric).engine();
        List<SaQuery<R>> queries = endPorts.stream()
                .filter(port -> port.lid().isUnicast())
                .flatMap(port -> AdministratorTables.singleQuery(type, localPort, port).stream())
                .toList();
        attempt(() ->
                new SaClient(engine).getAll(type, queries, engine.settings().deadline()));
        if (type.equals(PortInfoRecord.TYPE)) {
            Stream.of(PortCapability.SM, PortCapability.SM_DISABLED)
                    .forEach(manager ->
                            attempt(() -> fabric.administration().getTable(PortInfoRecord.withCapability(manager))));
        }
    }

    private void readPorts() {
        part = "subnet managers";
        List<Port> managers =
                endPorts.stream().filter(port -> Managers.isAt(port, localPort)).toList();
        noteMissed(read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(SmInfo.TYPE, managers)));
        attempt(fabric.subnet()::smInfo);

        part = "partitions";
        List<Port> ports = Stream.concat(
                        endPorts.stream(), topology.ports().stream().filter(Port::isUp))
                .distinct()
                .toList();
        noteMissed(read(ManagementClass.SUBNET_DIRECTED, () -> survey.pKeys(ports)));

        part = "extended port attributes";
        List<Port> physical = topology.ports().stream()
                .filter(port -> port.portInfo().isPresent())
                .toList();
        List<Port> extended = physical.stream()
                .filter(port -> port.endPort()
                        .portInfo()
                        .filter(info -> info.has(PortCapability.PORT_INFO_EXTENDED))
                        .isPresent())
                .toList();
        read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(PortInfoExtended.TYPE, extended));
        List<Port> mellanox = physical.stream()
                .filter(port -> port.node()
                        .nodeInfo()
                        .filter(MellanoxExtendedPortInfo::isKnownTo)
                        .isPresent())
                .toList();
        read(ManagementClass.SUBNET_DIRECTED, () -> survey.get(MellanoxExtendedPortInfo.TYPE, mellanox));
    }

    private void readTables() {
        part = "forwarding tables";
        TableReader reader = new TableReader(fabric);
        ForwardingTables unicast = readTables(reader::unicast);
        readTables(reader::multicast);
        // A switch has an SL-to-VL table for each pair of ports, so only those are read that a credit loop would need.
        RouteAnalysis routes = RouteAnalysis.of(topology, unicast);
        attempt(() -> routes.proveCreditLoops(fabric));
        attempt(() -> routes.adaptiveRouting(fabric));
        readStrangers(unicast);
    }

    /** Asks who is at the LIDs that have routes and no single owner, such as those of nodes that discovery missed. */
    private void readStrangers(ForwardingTables tables) {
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
        List<SmpTarget> strangers =
                lids.stream().map(lid -> new SmpTarget(lid, 0)).toList();
        attempt(() -> fabric.performance()
                .sweep(lids.stream().map(lid -> new LidPort(lid, 1)).toList())
                .run());
        attempt(() -> {
            List<Outcome<NodeInfo>> nodes = fabric.subnet().getAll(NodeInfo.TYPE, strangers);
            List<SmpTarget> answering = IntStream.range(0, nodes.size())
                    .filter(i -> nodes.get(i).isSuccess())
                    .mapToObj(strangers::get)
                    .toList();
            fabric.subnet().getAll(NodeDescription.TYPE, answering);
            return fabric.subnet().getAll(PortInfo.TYPE, answering);
        });
    }

    private ForwardingTables readTables(Function<Topology, TableSweep> reader) {
        TableSweep sweep = recorder.record(() -> reader.apply(topology));
        Map<Port, Outcome<Void>> failures = new LinkedHashMap<>();
        sweep.missed()
                .forEach((guid, cause) ->
                        failures.put(topology.node(guid).orElseThrow().port(0), new Outcome.Failure<>(cause)));
        recorder.file(topology, sample, ManagementClass.SUBNET_DIRECTED, Outcomes.unread(failures));
        noteMissed(failures);
        return sweep.tables();
    }

    private <R extends Map<Port, ? extends Outcome<?>>> R read(ManagementClass managementClass, Supplier<R> call) {
        R readings = recorder.record(call);
        recorder.file(topology, sample, managementClass, Outcomes.unread(readings));
        return readings;
    }

    /** Makes a call that throws its failure, and returns that unless the source merely lacks what was asked for. */
    private Optional<IbmadException> attempt(Supplier<?> call) {
        try {
            recorder.record(call);
            return Optional.empty();
        } catch (CallInterruptedException | FabricClosedException e) {
            throw e;
        } catch (IbmadException e) {
            return Outcome.Kind.of(e) == Outcome.Kind.NOT_APPLICABLE ? Optional.empty() : Optional.of(e);
        } finally {
            recorder.file(topology, sample, ManagementClass.ADMINISTRATION, Map.of());
        }
    }

    private void noteMissed(Map<Port, ? extends Outcome<?>> readings) {
        missedPorts.computeIfAbsent(part, _ -> new LinkedHashMap<>()).putAll(Outcomes.unread(readings));
    }

    private void showProgress() {
        observer.accept(part, recorder.count());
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
