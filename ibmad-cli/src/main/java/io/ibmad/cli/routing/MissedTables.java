package io.ibmad.cli.routing;

import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.routing.TableSweep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Words the warnings about forwarding tables that were not read. */
final class MissedTables {
    static final String NOT_APPLICABLE = "Not applicable: the file has no forwarding tables.";

    private MissedTables() {}

    /** Whether the source is a file that holds no table at all. That is no failure of the fabric. */
    static boolean areNotApplicable(TableSweep sweep) {
        return sweep.tables().unicast().isEmpty()
                && sweep.tables().multicast().isEmpty()
                && !sweep.missed().isEmpty()
                && sweep.missed().values().stream()
                        .allMatch(cause -> Outcome.Kind.of(cause) == Outcome.Kind.NOT_APPLICABLE);
    }

    /** A line for each switch that failed. The switches that were not asked share one for each reason. */
    static List<String> warnings(TableSweep sweep) {
        Map<Object, List<Map.Entry<Guid, IbmadException>>> groups = sweep.missed().entrySet().stream()
                .collect(Collectors.groupingBy(
                        miss -> Outcome.Kind.of(miss.getValue()) == Outcome.Kind.FAILED
                                ? miss.getKey()
                                : miss.getValue().problem(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.values().stream()
                .map(group -> "No table for switch " + group.getFirst().getKey()
                        + (group.size() == 1 ? "" : " and " + (group.size() - 1) + " more")
                        + ". " + group.getFirst().getValue().getMessage())
                .toList();
    }
}
