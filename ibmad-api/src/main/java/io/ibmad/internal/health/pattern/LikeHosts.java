package io.ibmad.internal.health.pattern;

import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What hosts that are named alike tell of the adapters that some of them should have. */
public final class LikeHosts {
    private LikeHosts() {}

    /** Whether each of these hosts has as many adapters as any named like it, and there are enough of those to tell. */
    public static boolean haveAllTheirAdapters(Topology topology, Set<String> hosts) {
        SortedMap<String, List<Node>> adapters = topology.names().hosts();
        Map<String, IntSummaryStatistics> byStem = adapters.entrySet().stream()
                .collect(Collectors.groupingBy(
                        host -> HostKind.stem(host.getKey()),
                        Collectors.summarizingInt(host -> host.getValue().size())));
        return hosts.stream().allMatch(host -> {
            IntSummaryStatistics alike = byStem.get(HostKind.stem(host));
            return alike != null
                    && alike.getCount() >= Majority.FEWEST
                    && adapters.getOrDefault(host, List.of()).size() == alike.getMax();
        });
    }

    /** The ports of the nameless adapters that sit where one of these hosts should have one of its own. */
    public static Stream<Port> namelessAdapters(Topology topology, Set<String> hosts) {
        return HostKind.all(topology).stream()
                .flatMap(kind -> new HostOddities(topology, kind).namelessAdapters(hosts));
    }
}
