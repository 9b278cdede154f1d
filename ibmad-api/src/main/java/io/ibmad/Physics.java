package io.ibmad;

import static java.util.Objects.requireNonNull;

import io.ibmad.failure.Outcome;
import io.ibmad.internal.phy.Device;
import io.ibmad.internal.phy.PhyReads;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * Reads the physical state of links and nodes from the access registers of NVIDIA's devices. From {@link
 * Survey#physics()}, and it answers by the rules of that survey. It never clears a count. Thread-safe.
 *
 * {@snippet :
 * Physics physics = fabric.survey(topology).physics();
 * physics.bitErrors().answered().forEach((port, errors) -> System.out.println(port + " " + errors.raw()));
 * }
 *
 * <p>A device without registers is not applicable. A switch answers for its down ports too. The first call that meets a
 * switch asks it some hundred questions to learn how it numbers its ports, so keep this object to read again.
 */
public final class Physics {
    private final Survey survey;
    private final Surveyor surveyor;
    private final Topology topology;
    private final Duration deadline;
    private final Map<Port, Device> devices = new ConcurrentHashMap<>();

    Physics(Survey survey, Surveyor surveyor, Topology topology, Duration deadline) {
        this.survey = survey;
        this.surveyor = surveyor;
        this.topology = topology;
        this.deadline = deadline;
    }

    /** Reads the bit errors of every port that is up. */
    public Readings<BitErrors> bitErrors() {
        return bitErrors(topology.ports().stream().filter(Port::isUp).toList());
    }

    /** Reads the bit errors of chosen ports, with one request for each. */
    public Readings<BitErrors> bitErrors(List<Port> ports) {
        return read(ports, PhyReads::bitErrors);
    }

    /** Reads all that is known of chosen ports, with about ten requests for each. */
    public Readings<PortPhysics> ports(List<Port> ports) {
        return read(ports, PhyReads::ports);
    }

    /** Reads only the ports' modules. A port with nothing plugged in is not applicable. */
    public Readings<CableModule> modules(List<Port> ports) {
        return read(ports, PhyReads::modules);
    }

    /**
     * Reads only where the ports of switches are on the front panel: the cage, then the port in the cage and the split
     * where those exist, as in {@code 17/2}.
     */
    public Readings<String> labels(List<Port> ports) {
        return read(ports, PhyReads::labels);
    }

    /** Reads the heat, fans and PCIe link of nodes, each named by one of its {@linkplain Port#endPort() end ports}. */
    public Readings<NodePhysics> nodes(List<Port> endPorts) {
        return read(endPorts, PhyReads::nodes);
    }

    private <T> Readings<T> read(List<Port> ports, BiFunction<PhyReads, List<Port>, Map<Port, Outcome<T>>> work) {
        Map<Port, Optional<Outcome<T>>> ruledOut = new HashMap<>();
        List<Port> candidates = ports.stream()
                .filter(port -> devices.containsKey(port.endPort())
                        || ruledOut.computeIfAbsent(port.endPort(), PhyReads::ruledOut)
                                .isEmpty())
                .toList();
        PhyReads reads = new PhyReads(surveyor, deadline, devices);
        Readings<T> readings = survey.read(GeneralInfo.CLASS, candidates, asked -> work.apply(reads, asked));
        remember(reads.learned(), readings);
        if (candidates.size() == ports.size()) {
            return readings;
        }
        Map<Port, Outcome<T>> all = LinkedHashMap.newLinkedHashMap(ports.size());
        ports.forEach(port -> all.put(
                port,
                ruledOut.getOrDefault(port.endPort(), Optional.empty())
                        .orElseGet(() -> requireNonNull(readings.get(port)))));
        return new Readings<>(all, readings.unconfirmed(), readings::readAt);
    }

    /** What a LID said of itself is kept only once the survey has confirmed whose it is. */
    private <T> void remember(Map<Port, Outcome<Device>> learned, Readings<T> readings) {
        if (!learned.isEmpty()) {
            readings.forEach((port, outcome) -> {
                if (learned.get(port.endPort()) instanceof Outcome.Success<Device>(Device device)
                        && outcome.isSuccess()
                        && !readings.unconfirmed().contains(port)) {
                    devices.put(port.endPort(), device);
                }
            });
        }
    }
}
