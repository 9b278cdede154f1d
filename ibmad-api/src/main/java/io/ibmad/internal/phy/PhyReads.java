package io.ibmad.internal.phy;

import static java.util.Objects.requireNonNull;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.register.Plib;
import io.ibmad.internal.register.SwitchChip;
import io.ibmad.internal.survey.PortReads;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One call's reading of registers, at the addresses that the topology gives. It does not ask who answers. */
public final class PhyReads {

    /** Adds the registers of one part of a port's state to its questions, and returns what makes the part of them. */
    private interface Part<T> {
        Supplier<Optional<T>> ask(Questions questions, Port port, Device device, int localPort);
    }

    private final Engine engine;
    private final PortReads reads;
    private final Duration deadline;
    private final Map<Port, Device> known;
    private final Map<Port, Outcome<Device>> learned = new HashMap<>();

    /** Takes what earlier calls have {@linkplain #learned() learned}. */
    public PhyReads(Surveyor surveyor, Duration deadline, Map<Port, Device> known) {
        this.engine = surveyor.engine();
        this.reads = new PortReads(surveyor, deadline);
        this.deadline = deadline;
        this.known = known;
    }

    /** What this call has found out about devices, by their end ports. It is true only of those whose LIDs are theirs. */
    public Map<Port, Outcome<Device>> learned() {
        return learned;
    }

    /**
     * Why a port's node is not even asked. Class 0x0a means something else to other vendors, and devices from before
     * EDR may stay silent, which would count against them.
     */
    public static <T> Optional<Outcome<T>> ruledOut(Port port) {
        Node node = port.node();
        boolean vendorIsKnown = node.vendorId() != 0 || node.nodeInfo().isPresent();
        if ((vendorIsKnown && node.vendorId() != Vendors.MELLANOX) || node.isAggregationNode()) {
            return Optional.of(Device.lacking(port, "only NVIDIA's switches and adapters have access registers"));
        }
        boolean isOld =
                (port.number() == 0 ? node.ports() : List.of(port)).stream().allMatch(PhyReads::predatesEdr);
        return isOld ? Optional.of(Device.lacking(port, "it is older than EDR")) : Optional.empty();
    }

    private static boolean predatesEdr(Port port) {
        return port.linkStatus()
                .map(status -> status.supported().fastest())
                .filter(speed -> speed.isKnown() && speed.compareTo(LinkSpeed.EDR) < 0)
                .isPresent();
    }

    public Map<Port, Outcome<BitErrors>> bitErrors(List<Port> ports) {
        return ofPorts(ports, PortParts::bitErrors, "it does not count bit errors");
    }

    public Map<Port, Outcome<PortPhysics>> ports(List<Port> ports) {
        return ofPorts(ports, PortParts::all, "it reports nothing");
    }

    public Map<Port, Outcome<CableModule>> modules(List<Port> ports) {
        return ofPorts(ports, Modules::ask, "it reports no module");
    }

    public Map<Port, Outcome<String>> labels(List<Port> ports) {
        return ofPorts(
                ports, (questions, port, _, localPort) -> Labels.ask(questions, port, localPort), "it has no label");
    }

    /** Reads the node of each port. */
    public Map<Port, Outcome<NodePhysics>> nodes(List<Port> ports) {
        Function<Port, Outcome<Device>> devices = devices(ports);
        Map<Port, Outcome<Long>> fans =
                askEach(ports, devices, (questions, port, _) -> NodeParts.fansPresent(questions, port));
        return askEach(ports, port -> requireNonNull(fans.get(port)), NodeParts::all);
    }

    private <T> Map<Port, Outcome<T>> ofPorts(List<Port> ports, Part<T> part, String ifEmpty) {
        return askEach(ports, devices(ports), (questions, port, device) -> switch (device.localPort(port)) {
            case Outcome.Failure<Integer>(IbmadException cause) -> () -> new Outcome.Failure<>(cause);
            case Outcome.Success<Integer>(Integer localPort) -> {
                Supplier<Optional<T>> answer = part.ask(questions, port, device, localPort);
                yield () -> answer.get()
                        .<Outcome<T>>map(Outcome.Success::new)
                        .orElseGet(() -> Device.lacking(port, ifEmpty));
            }
        });
    }

    /** Learns of the ports' devices that are not yet known, and returns a way to look up each port's. */
    private Function<Port, Outcome<Device>> devices(List<Port> ports) {
        List<Port> unknown = ports.stream()
                .map(Port::endPort)
                .filter(end -> !known.containsKey(end))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            Map<Port, Outcome<GeneralInfo>> firmware = reads.get(GeneralInfo.TYPE, unknown);
            learned.putAll(askEach(
                    unknown,
                    end -> requireNonNull(firmware.get(end))
                            .flatMap(info -> info.hasAccessRegisters()
                                    ? new Outcome.Success<>(info)
                                    : Device.<GeneralInfo>lacking(end, "its firmware offers no access registers")),
                    (questions, end, _) -> describe(questions, end)));
        }
        return port -> {
            Outcome<Device> fresh = learned.get(port.endPort());
            return fresh != null ? fresh : new Outcome.Success<>(requireNonNull(known.get(port.endPort())));
        };
    }

    /** No register leads from an InfiniBand port to its local port, so every local port is asked, as mstlink does. */
    private static Supplier<Outcome<Device>> describe(Questions questions, Port end) {
        var features = questions.ask(Pcam.ACCESS);
        int highest = end.node().isSwitch() ? SwitchChip.of(end.node().deviceId()).highestLocalPort : 0;
        var mappings = IntStream.rangeClosed(1, highest)
                .mapToObj(local -> questions.tryAsking(Plib.ACCESS, local))
                .toList();
        return () -> {
            Map<Integer, Integer> localPorts = new HashMap<>();
            mappings.stream()
                    .flatMap(mapping -> mapping.get().stream())
                    .filter(mapping -> mapping.get(Plib.IB_PORT) != 0)
                    .forEach(mapping -> localPorts.putIfAbsent(
                            (int) mapping.get(Plib.IB_PORT), (int) mapping.get(Plib.LOCAL_PORT)));
            return new Outcome.Success<>(
                    new Device(features.get().orElseGet(Pcam.TYPE.builder()::build), Map.copyOf(localPorts)));
        };
    }

    /** Adds a port's questions, given what an earlier step found, and returns what makes a value of their answers. */
    private interface Step<B, T> {
        Supplier<Outcome<T>> ask(Questions questions, Port port, B basis);
    }

    /** Sends the questions of all ports at once. A port fails with its basis, or with any answer that is missing. */
    private <B, T> Map<Port, Outcome<T>> askEach(List<Port> ports, Function<Port, Outcome<B>> basis, Step<B, T> step) {
        List<Query<?>> queries = new ArrayList<>(ports.size());
        List<Supplier<Outcome<T>>> pending = new ArrayList<>(ports.size());
        Target agent = null;
        for (Port port : ports) {
            switch (basis.apply(port)) {
                case Outcome.Failure<B>(IbmadException cause) -> pending.add(() -> new Outcome.Failure<>(cause));
                case Outcome.Success<B>(B found) -> {
                    if (agent == null || !agent.address().lid().equals(port.lid())) {
                        agent = engine.targets().general(GeneralInfo.CLASS, port.lid());
                    }
                    Questions questions = new Questions(agent);
                    Supplier<Outcome<T>> value = step.ask(questions, port, found);
                    queries.addAll(questions.queries());
                    pending.add(() -> questions
                            .failure()
                            .<Outcome<T>>map(Outcome.Failure::new)
                            .orElseGet(value));
                }
            }
        }
        engine.run(Job.of(queries), deadline, null);
        Map<Port, Outcome<T>> outcomes = HashMap.newHashMap(ports.size());
        for (int i = 0; i < ports.size(); i++) {
            outcomes.put(ports.get(i), pending.get(i).get());
        }
        return outcomes;
    }
}
