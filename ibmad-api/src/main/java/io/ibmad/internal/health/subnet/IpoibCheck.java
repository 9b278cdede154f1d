package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every host of a partition can join its IPoIB broadcast group, and the group does not hold them back. */
public final class IpoibCheck implements Check {
    private static final int IPV4 = 0x401b;
    private static final int IPV6 = 0x601b;
    private static final long BROADCAST = 0xffff_ffffL;
    private static final String EDIT = "Correct the group in the subnet manager (partitions.conf for OpenSM).";

    @Override
    public String name() {
        return "ipoib";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        if (evidence.activeEndPorts().isEmpty()) {
            verdict.notRun("no link is active, so the subnet administrator cannot be asked");
            return;
        }
        List<McMemberRecord> groups = evidence.multicastGroups().stream()
                .filter(group -> signature(group) == IPV4 || signature(group) == IPV6)
                .toList();
        List<McMemberRecord> broadcasts = groups.stream()
                .filter(group -> signature(group) == IPV4 && group.mgid().interfaceId() == BROADCAST)
                .toList();
        verdict.checked(count(broadcasts.size(), "broadcast group"));
        Map<Integer, Partition> partitions = Partition.all(evidence.pKeys());
        for (McMemberRecord group : broadcasts) {
            compareWithOthers(group, groups, verdict);
            List<Port> hosts = Optional.ofNullable(partitions.get(partition(group))).stream()
                    .flatMap(Partition::members)
                    .filter(port -> port.isHost() && port.portInfo().isPresent())
                    .toList();
            compareMtu(group, hosts, verdict);
            group.rate().gbps().ifPresent(rate -> compareRate(group, rate, hosts, verdict));
        }
    }

    /** RFC 4391 has the P_Key in each MGID, and all groups of a partition take the broadcast group's settings. */
    private static void compareWithOthers(McMemberRecord broadcast, Collection<McMemberRecord> all, Verdict verdict) {
        List<String> odd = all.stream()
                .filter(group -> partition(group) == partition(broadcast))
                .filter(group -> group.pKey().partition() != partition(group)
                        || group.qKey() != broadcast.qKey()
                        || group.serviceLevel() != broadcast.serviceLevel())
                .map(IpoibCheck::describe)
                .toList();
        if (!odd.isEmpty()) {
            verdict.add(new Finding(
                    Problem.IPOIB_GROUP,
                    Severity.WARNING,
                    title(broadcast) + " has groups with another P_Key, Q_Key or SL",
                    List.of(),
                    Stream.concat(Stream.of(describe(broadcast)), odd.stream())
                            .distinct()
                            .toList(),
                    EDIT));
        }
    }

    private static void compareMtu(McMemberRecord group, List<Port> hosts, Verdict verdict) {
        List<Port> small = hosts.stream()
                .filter(port -> {
                    int bytes = port.portInfo().orElseThrow().neighborMtu().bytes();
                    return bytes != 0 && bytes < group.mtu().bytes();
                })
                .toList();
        shutOut(group, "an MTU of " + group.mtu(), small, verdict);
    }

    private static void compareRate(McMemberRecord group, double rate, List<Port> hosts, Verdict verdict) {
        // A degraded link is to be mended, not to be accommodated.
        List<Port> sound = hosts.stream()
                .filter(port ->
                        gbps(port) > 0 && port.link().filter(Link::isDegraded).isEmpty())
                .toList();
        shutOut(
                group,
                "a rate of " + group.rate(),
                sound.stream().filter(port -> gbps(port) < rate).toList(),
                verdict);
        double slowest = sound.stream().mapToDouble(IpoibCheck::gbps).min().orElse(0);
        if (slowest > rate) {
            verdict.add(new Finding(
                    Problem.IPOIB_GROUP,
                    Severity.NOTE,
                    title(group) + " broadcasts at " + group.rate() + "; its hosts could take " + Math.round(slowest)
                            + " Gb/s",
                    List.of(),
                    List.of(describe(group)),
                    "Raise the group's rate in the subnet manager if multicast speed matters."));
        }
    }

    private static void shutOut(McMemberRecord group, String demand, List<Port> ports, Verdict verdict) {
        if (!ports.isEmpty()) {
            verdict.add(new Finding(
                    Problem.IPOIB_GROUP,
                    Severity.WARNING,
                    title(group) + " needs " + demand + ", which shuts out " + count(ports.size(), "port"),
                    ports,
                    List.of(describe(group)),
                    EDIT));
        }
    }

    /** Rate codes name the signalling rate up to QDR, and the rounded data rate beyond. */
    private static double gbps(Port port) {
        LinkSpeed speed = port.speed().orElse(LinkSpeed.NONE);
        double lane = speed.compareTo(LinkSpeed.QDR) <= 0
                ? speed.signalledGbps()
                : Math.rint(speed.dataBitsPerSecond() / 1e9);
        return lane * port.width().orElse(LinkWidth.NONE).lanes();
    }

    private static int signature(McMemberRecord group) {
        return (int) (group.mgid().prefix() >>> 32) & 0xffff;
    }

    private static int partition(McMemberRecord group) {
        return (int) (group.mgid().prefix() >>> 16) & 0x7fff;
    }

    private static String title(McMemberRecord group) {
        return "IPoIB on " + Partition.name(partition(group));
    }

    private static String describe(McMemberRecord group) {
        return group.mgid() + ": P_Key " + group.pKey() + ", Q_Key 0x" + Long.toHexString(group.qKey()) + ", MTU "
                + group.mtu() + ", " + group.rate() + ", SL " + group.serviceLevel();
    }
}
