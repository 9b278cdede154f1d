package io.ibmad.health.check;

/**
 * The kind of a finding. A check of your own can make further kinds.
 *
 * @param name stable, for programs to match on
 */
public record Problem(String name) {
    /** No subnet manager is master. */
    public static final Problem NO_MASTER = new Problem("no-master");
    /** More than one subnet manager is master. */
    public static final Problem SEVERAL_MASTERS = new Problem("several-masters");
    /** A node or port GUID is zero. */
    public static final Problem ZERO_GUID = new Problem("zero-guid");
    /** Several devices use one GUID. */
    public static final Problem DUPLICATE_GUID = new Problem("duplicate-guid");
    /** A configured port's LID is not unicast, or does not fit its LMC. */
    public static final Problem BAD_LID = new Problem("bad-lid");
    /** The LID ranges of several ports overlap. */
    public static final Problem DUPLICATE_LID = new Problem("duplicate-lid");
    /** A link is up, and the node beyond it does not answer directed routes. */
    public static final Problem SILENT_NODE = new Problem("silent-node");
    /** A node answers directed routes, but not at its LID. */
    public static final Problem UNREACHABLE_NODE = new Problem("unreachable-node");
    /** A link is in Init or Armed, or the local port has none. */
    public static final Problem INACTIVE_LINK = new Problem("inactive-link");
    /** A link is narrower or slower than it could be. */
    public static final Problem DEGRADED_LINK = new Problem("degraded-link");
    /** An error counter is above its threshold. */
    public static final Problem ERROR_COUNTERS = new Problem("error-counters");
    /** A counter is stuck at its highest value. */
    public static final Problem SATURATED_COUNTERS = new Problem("saturated-counters");
    /** An error counter grew between samples. */
    public static final Problem GROWING_ERRORS = new Problem("growing-errors");
    /** A link went down between samples. */
    public static final Problem FLAPPING_LINK = new Problem("flapping-link");
    /** Ports spent long waiting for credits. */
    public static final Problem CONGESTION = new Problem("congestion");
    /** A port's counters stood still while its peer sent. */
    public static final Problem FROZEN_COUNTERS = new Problem("frozen-counters");
    /** Who is in which partition. As a warning: ports that have nobody to talk to there. */
    public static final Problem PARTITION_MEMBERS = new Problem("partition-members");
    /** An IPoIB group does not suit the ports of its partition. */
    public static final Problem IPOIB_GROUP = new Problem("ipoib-group");
    /** Devices of one model run different firmware. */
    public static final Problem MIXED_FIRMWARE = new Problem("mixed-firmware");
    /** The forwarding tables lose the packets of some pairs of hosts. */
    public static final Problem UNREACHABLE_PAIRS = new Problem("unreachable-pairs");
    /** Packets circle among switches. */
    public static final Problem ROUTING_LOOP = new Problem("routing-loop");
    /** Routes can deadlock. */
    public static final Problem CREDIT_LOOP = new Problem("credit-loop");
    /** The fabric is not as the saved topology says. */
    public static final Problem TOPOLOGY_CHANGE = new Problem("topology-change");

    @Override
    public String toString() {
        return name;
    }
}
