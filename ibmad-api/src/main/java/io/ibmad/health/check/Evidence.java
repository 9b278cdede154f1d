package io.ibmad.health.check;

import io.ibmad.address.LidRange;
import io.ibmad.address.PKey;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import io.ibmad.vendor.GeneralInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a check judges. Each part is read from the fabric once for the whole run, when a check first asks for it. All
 * collections are immutable and in the topology's order.
 *
 * <p>A part holds only what was read. If anything is missing from it, or the topology has gaps, the check that asked is
 * reported as incomplete, with the reason. A part that could not be read at all throws its failure, and
 * one that a saved fabric lacks makes the check not applicable.
 */
public interface Evidence {
    /** Whether nothing is missing from the parts that this check has asked for. Only then does absence prove anything. */
    boolean isComplete();

    /** The port, file or simulator that the evidence comes from. */
    Source source();

    /** The nodes, ports and cables. One that was not discovered by directed routes may lack PortInfo and link states. */
    Topology topology();

    /**
     * Whether the run is about this port, or about its switch if it is port 0. A run for some hosts reads no counters
     * or registers elsewhere, and drops the findings that lie wholly elsewhere.
     */
    boolean covers(Port port);

    /** The end ports that Active links join to the local port. Only they can be asked anything by LID. */
    List<Port> activeEndPorts();

    /** The LIDs of the active end ports. Those that overlap were read again, in case they had moved during discovery. */
    Map<Port, LidRange> lids();

    /** The nodes that are silent and the links that were lost, at the start of the run or while it sampled. */
    List<Outage> outages();

    /** The last reading of each physical port that is up. */
    Map<Port, PerfCounters> counters();

    /** The counters of chosen ports, such as down ports of a switch. They are read for each call. */
    Map<Port, PerfCounters> counters(List<Port> ports);

    /** How often the counters are sampled. */
    int sampleCount();

    /** The growth of each port that was read in two samples at least, down ports of switches too. With one sample, empty. */
    Map<Port, Growth> growth();

    /** The SMInfo of each port that claims to have a subnet manager. */
    Map<Port, SmInfo> managers();

    /** The valid P_Keys of each active end port, SHARP aggregation nodes apart. */
    Map<Port, Set<PKey>> pKeys();

    /** The valid P_Keys of each switch port that enforces partitions on a host with more than the default one. */
    Map<Port, Set<PKey>> enforcedPKeys();

    /** One record of each multicast group, from the subnet administrator. */
    List<McMemberRecord> multicastGroups();

    /** The GeneralInfo of each active Mellanox (NVIDIA) node, under one of its end ports. */
    Map<Port, GeneralInfo> firmware();

    /** The bit errors of each port that is up, where its device has access registers. */
    Map<Port, BitErrors> bitErrors();

    /** The bit errors of those ports while the counters were sampled. With one sample, empty. */
    Map<Port, BitErrors> recentBitErrors();

    /** The standard counters of Reed-Solomon correction, at the ports that have no {@link #bitErrors()}. */
    Map<Port, PortRsFecCounters> rsFecCounters();

    /** The whole physical state of chosen ports. It is read for each call. */
    Map<Port, PortPhysics> physics(List<Port> ports);

    /** The heat, fans and PCIe link of each node that has access registers, under one of its end ports. */
    Map<Port, NodePhysics> nodePhysics();

    /** The routes between the active hosts. This reads every switch's forwarding table. */
    RouteAnalysis routes();

    /** The cycles of {@link #routes()} that are shown to share virtual lanes, and so can deadlock. */
    List<CreditLoop> creditLoops();
}
