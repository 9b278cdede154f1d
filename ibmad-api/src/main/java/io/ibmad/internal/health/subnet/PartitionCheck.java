package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.ibmad.address.PKey;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the partitions, and sees that each member has someone to talk to. */
public final class PartitionCheck implements Check {
    private static final String EDIT = "Correct the subnet manager's partitions (partitions.conf for OpenSM).";

    @Override
    public String name() {
        return "partitions";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, Set<PKey>> tables = evidence.pKeys();
        if (tables.isEmpty()) {
            verdict.notRun("the P_Keys of no port are known");
            return;
        }
        Collection<Partition> partitions = Partition.all(tables).values();
        List<String> listing = partitions.stream().map(Partition::toString).toList();
        verdict.checked(listing.size() == 1 ? listing.getFirst() : count(listing.size(), "partition"));
        if (listing.size() > 1) {
            verdict.add(new Finding(
                    Problem.PARTITION_MEMBERS,
                    Severity.NOTE,
                    "The fabric has " + listing.size() + " partitions",
                    List.of(),
                    listing,
                    "Nothing, if that is as planned."));
        }
        for (Partition partition : partitions) {
            // The one full member may be a port that was not read.
            if (partition.full().isEmpty() && evidence.isComplete()) {
                verdict.add(warning(
                        "Partition " + Partition.name(partition.number()) + " has no full member",
                        partition.limited(),
                        "Limited members cannot talk to each other"));
            }
        }
        List<Port> outsiders = tables.entrySet().stream()
                .filter(table -> table.getValue().stream().noneMatch(PKey.DEFAULT::canTalkTo))
                .map(Map.Entry::getKey)
                .toList();
        if (!outsiders.isEmpty()) {
            verdict.add(warning(
                    "The default partition lacks " + count(outsiders.size(), "port"),
                    outsiders,
                    "Without 0x7fff or 0xffff a port cannot reach the subnet administrator"));
        }
        List<Port> blocking = evidence.enforcedPKeys().entrySet().stream()
                .filter(port -> !partitionsOf(port.getValue())
                        .containsAll(partitionsOf(
                                requireNonNull(tables.get(port.getKey().peer().orElseThrow())))))
                .map(Map.Entry::getKey)
                .toList();
        if (!blocking.isEmpty()) {
            verdict.add(warning(
                    "A host's partition is missing at " + count(blocking.size(), "switch port"),
                    blocking,
                    "A switch port that enforces partitions drops the packets of those that it has no key for"));
        }
    }

    private static Set<Integer> partitionsOf(Set<PKey> keys) {
        return keys.stream().map(PKey::partition).collect(toSet());
    }

    private static Finding warning(String summary, List<Port> ports, String why) {
        return new Finding(Problem.PARTITION_MEMBERS, Severity.WARNING, summary, ports, List.of(why), EDIT);
    }
}
