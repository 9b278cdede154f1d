package io.ibmad.internal.firmware;

import static java.util.Objects.requireNonNull;

import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.smp.PortCapability;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.vendor.GeneralInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the firmware of Mellanox's devices, without putting a subnet manager at risk. */
public final class Firmware {

    private Firmware() {}

    /** Whether the port's node may have Mellanox's vendor class. */
    public static boolean mayTell(Port port) {
        return port.node().vendorId() == Vendors.MELLANOX && !port.node().isAggregationNode();
    }

    /** Whether a subnet manager runs at an end port. Without PortInfo, only the one that the local port knows of is found. */
    public static boolean hasManager(Port port, LocalPort local) {
        return port.portInfo()
                .map(info -> info.has(PortCapability.SM))
                .orElseGet(() -> port.lids().contains(local.smLid()));
    }

    /**
     * Subnet managers are asked last, and are left out if all others lack the class: a MAD that a device does not take
     * is passed to its host's software, and can end OpenSM.
     */
    public static Map<Port, Outcome<GeneralInfo>> read(Survey survey, LocalPort local, List<Port> devices) {
        List<Port> ordinary =
                devices.stream().filter(port -> !hasManager(port, local)).toList();
        Readings<GeneralInfo> first = survey.get(GeneralInfo.TYPE, ordinary);
        if (!ordinary.isEmpty() && first.answered().isEmpty()) {
            return first;
        }
        Readings<GeneralInfo> rest = survey.get(
                GeneralInfo.TYPE,
                devices.stream().filter(port -> hasManager(port, local)).toList());
        Map<Port, Outcome<GeneralInfo>> outcomes = new LinkedHashMap<>();
        devices.forEach(port -> outcomes.put(port, requireNonNull((first.containsKey(port) ? first : rest).get(port))));
        return outcomes;
    }

    /** The physical ports of the devices that told their firmware, and so can safely be asked for their registers. */
    public static List<Port> portsThatTold(Topology topology, Map<Port, Outcome<GeneralInfo>> firmware) {
        return topology.ports().stream()
                .filter(port -> firmware.get(port.endPort()) instanceof Outcome.Success)
                .toList();
    }
}
