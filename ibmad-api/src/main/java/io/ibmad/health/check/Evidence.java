package io.ibmad.health.check;

import io.ibmad.Fabric;
import io.ibmad.address.PKey;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the checks of one run look at. Each part is read from the fabric once, in bulk, when a check first asks for it,
 * so nothing is read that no check needs. All collections are immutable and in the topology's order.
 */
public interface Evidence {
    /** The fabric, for whatever else a check wants to ask. */
    Fabric fabric();

    /** The discovered nodes, ports and cables, with their NodeInfo and PortInfo. */
    Topology topology();

    /** The end ports that Active links join to the local port. Only they can be asked anything by LID. */
    List<Port> activeEndPorts();

    /** The latest counters of each physical port that is up, and whose node is active there and has a LID to itself. */
    Map<Port, Outcome<PerfCounters>> counters();

    /** How often the counters are sampled. */
    int sampleCount();

    /** The growth of each port that was read in two samples at least, down ports of switches too. With one sample, empty. */
    Map<Port, Growth> growth();

    /** The SMInfo of each port that claims to have a subnet manager. */
    Map<Port, Outcome<SmInfo>> managers();

    /** The valid P_Keys of each active end port, SHARP aggregation nodes apart. */
    Map<Port, Outcome<Set<PKey>>> pKeys();

    /** The GeneralInfo of each active Mellanox (NVIDIA) node, under one of its end ports. */
    Map<Port, Outcome<GeneralInfo>> firmware();

    /** The routes between the active hosts. This reads every switch's forwarding table. */
    RouteAnalysis routes();
}
