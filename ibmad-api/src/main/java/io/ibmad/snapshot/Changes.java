package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.util.List;

/**
 * What has changed between two fabrics, of which either may be live or saved.
 *
 * {@snippet :
 * try (Fabric then = Fabric.open(Path.of("tonight.snap"))) {
 *     Changes.between(then, fabric).list().forEach(System.out::println);
 * }
 * }
 *
 * @param list the changes: cabling first, and counters last
 * @param notApplicable a line for each part that one of the two does not have, and so was not compared
 * @param missed a line for each part that failed, was not asked or is saturated, so that changes may have gone unseen
 */
public record Changes(
        Source earlier, Source later, List<Change> list, List<String> notApplicable, List<String> missed) {
    /** Copies the lists. */
    public Changes {
        list = List.copyOf(list);
        notApplicable = List.copyOf(notApplicable);
        missed = List.copyOf(missed);
    }

    /** Discovers and reads both. Ports are matched by GUID and number, never by LID. */
    public static Changes between(Fabric earlier, Fabric later) {
        return between(earlier, earlier.discover(), later, later.discover());
    }

    /** Compares with topologies that have already been discovered, and perhaps given names. */
    public static Changes between(Fabric earlier, Topology earlierTopology, Fabric later, Topology laterTopology) {
        return new FabricComparison(
                        new FabricComparison.Side(earlier, earlierTopology),
                        new FabricComparison.Side(later, laterTopology))
                .run();
    }
}
