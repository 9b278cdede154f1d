package io.ibmad.health.check;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a finding, and how findings of that kind fold into one. A check of your own can make further kinds. Two
 * problems are equal if their names are.
 *
 * @param name stable, for programs to match on
 * @param rank at one cable, the finding of the highest rank has the others as its symptoms; rank 0 takes no part in that
 * @param explains the problems that become this one's symptoms wherever they are
 */
public record Problem(String name, int rank, Set<Problem> explains) {
    /** The forwarding tables lose packets between the local port and a living node. */
    public static final Problem UNREACHABLE_NODE = new Problem("unreachable-node", 0);
    /** A node or port GUID is zero. */
    public static final Problem ZERO_GUID = new Problem("zero-guid", 130);
    /** Several devices use one GUID. */
    public static final Problem DUPLICATE_GUID = new Problem("duplicate-guid", 120);
    /** A configured port's LID is not unicast, or does not fit its LMC. */
    public static final Problem BAD_LID = new Problem("bad-lid", 110, UNREACHABLE_NODE);
    /** A host with several adapters has lost all their links, as when it is off; or a chosen host is not there. */
    public static final Problem HOST_DOWN = new Problem("host-down", 105);
    /** A link went down between samples. */
    public static final Problem FLAPPING_LINK = new Problem("flapping-link", 100);
    /** A link that was up when the run began is down. */
    public static final Problem LOST_LINK = new Problem("lost-link", 90);
    /** A node does not answer, although the way to it is open. */
    public static final Problem SILENT_NODE = new Problem("silent-node", 80);
    /** A link is in Init or Armed. */
    public static final Problem INACTIVE_LINK = new Problem("inactive-link", 70);
    /** A module's light, heat or voltage is beyond its own limits. */
    public static final Problem MODULE_LIMITS = new Problem("module-limits", 66);

    /** One lane of a link has far more bit errors than the others. */
    public static final Problem BAD_LANE = new Problem("bad-lane", 63);

    /** An error counter grew between samples. */
    public static final Problem GROWING_ERRORS = new Problem("growing-errors", 60);
    /** A link is narrower or slower than it could be. */
    public static final Problem DEGRADED_LINK = new Problem("degraded-link", 50);
    /** An error counter is above its threshold. */
    public static final Problem ERROR_COUNTERS = new Problem("error-counters", 40);
    /** A bit error rate, or the count of uncorrectable blocks, is above its limit. */
    public static final Problem BIT_ERRORS = new Problem("bit-errors", 36);

    /** Error correction has come close to failing. */
    public static final Problem FEC_MARGIN = new Problem("fec-margin", 33);

    /** A counter is stuck at its highest value. */
    public static final Problem SATURATED_COUNTERS = new Problem("saturated-counters", 30);
    /** The fabric is not as the plan or the saved topology says. */
    public static final Problem TOPOLOGY_CHANGE = new Problem("topology-change", 20);

    /** The neighbours of a switch that is not in the fabric have all lost their links to it. */
    public static final Problem SWITCH_DOWN = new Problem("switch-down", 17);
    /** A switch has fewer links to the tier above than the switches like it. */
    public static final Problem MISSING_UPLINKS = new Problem("missing-uplinks", 15);
    /** A host has fewer adapters in the fabric than the hosts like it. */
    public static final Problem MISSING_ADAPTERS = new Problem("missing-adapters", 15);
    /** An adapter is cabled to a leaf of another rail. */
    public static final Problem WRONG_RAIL = new Problem("wrong-rail", 0);
    /** Not a fault: the labels and serial numbers of a bad cable's ends, and what their firmware says. */
    public static final Problem CABLE_ENDS = new Problem("cable-ends", 1);

    /** A port of this machine is down, or its adapter is not there. */
    public static final Problem LOCAL_PORT_DOWN = new Problem("local-port-down", 0);
    /** The links of chosen hosts, by their errors and then by their congestion. It is a note, and no fault. */
    public static final Problem LINK_RANKING = new Problem("link-ranking", 0);
    /** No subnet manager is master. */
    public static final Problem NO_MASTER = new Problem("no-master", 0, INACTIVE_LINK, UNREACHABLE_NODE);
    /** More than one subnet manager is master. */
    public static final Problem SEVERAL_MASTERS = new Problem("several-masters", 0);
    /** The LID ranges of several ports overlap. */
    public static final Problem DUPLICATE_LID = new Problem("duplicate-lid", 0);
    /** Ports spent long waiting for credits. */
    public static final Problem CONGESTION = new Problem("congestion", 0);
    /** A port's counters stood still while its peer sent. */
    public static final Problem FROZEN_COUNTERS = new Problem("frozen-counters", 0);
    /** Who is in which partition. As a warning: ports that have nobody to talk to there. */
    public static final Problem PARTITION_MEMBERS = new Problem("partition-members", 0);
    /** An IPoIB group does not suit the ports of its partition. */
    public static final Problem IPOIB_GROUP = new Problem("ipoib-group", 0);
    /** A chip is hotter than its firmware's limit. */
    public static final Problem HOT_CHIP = new Problem("hot-chip", 0);

    /** A fan has stopped, or is too slow. */
    public static final Problem SLOW_FAN = new Problem("slow-fan", 0);

    /** An adapter's PCIe link is narrower or slower than it could be. */
    public static final Problem DEGRADED_PCIE = new Problem("degraded-pcie", 0);

    /** Devices of one model run different firmware. */
    public static final Problem MIXED_FIRMWARE = new Problem("mixed-firmware", 0);
    /** The forwarding tables lose the packets of some pairs of hosts. */
    public static final Problem UNREACHABLE_PAIRS = new Problem("unreachable-pairs", 0, UNREACHABLE_NODE);
    /** Packets circle among switches. */
    public static final Problem ROUTING_LOOP = new Problem("routing-loop", 0, UNREACHABLE_NODE);
    /** Routes can deadlock. */
    public static final Problem CREDIT_LOOP = new Problem("credit-loop", 0);
    /** Our own deadline or port, or a LID that is missing or has moved, kept questions from being asked. */
    public static final Problem NOT_ASKED = new Problem("not-asked", 0);
    /** Requests failed, and no node was shown to be at fault. */
    public static final Problem UNANSWERED = new Problem("unanswered", 0);

    /** Copies the set. */
    public Problem {
        explains = Set.copyOf(explains);
    }

    /** A problem of this rank, which explains these others wherever they are. */
    public Problem(String name, int rank, Problem... explains) {
        this(name, rank, Set.of(explains));
    }

    /** A problem of rank 10, so that any built-in problem of a cable explains it. */
    public Problem(String name) {
        this(name, 10);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Problem problem && name.equals(problem.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
