package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.address.Guid;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** No GUID is zero, and none is used twice. */
public final class GuidCheck implements Check {
    private static final Guid ZERO = new Guid(0);
    private static final String REWRITE_GUID = "Write the GUID on the device's label back into its firmware.";

    @Override
    public String name() {
        return "guids";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Topology topology = evidence.topology();
        verdict.checked(count(topology.nodes().size(), "node"));
        List<Port> zero = new ArrayList<>();
        for (Node node : topology.nodes()) {
            node.endPorts().stream()
                    .filter(port -> port.guid().isPresent())
                    .filter(port -> node.guid().equals(ZERO) || port.guid().equals(Optional.of(ZERO)))
                    .forEach(zero::add);
        }
        Map<Guid, List<Gap.DuplicateGuid>> duplicates = new LinkedHashMap<>();
        for (Gap gap : topology.gaps()) {
            if (gap instanceof Gap.DuplicateGuid duplicate) {
                if (duplicate.guid().equals(ZERO)) {
                    zero.add(topology.port(duplicate.port()).orElseThrow());
                } else {
                    duplicates
                            .computeIfAbsent(duplicate.first().node(), _ -> new ArrayList<>())
                            .add(duplicate);
                }
            }
        }
        if (!zero.isEmpty()) {
            verdict.add(new Finding(
                    Problem.ZERO_GUID,
                    Severity.ERROR,
                    "A node or port GUID is zero",
                    zero.stream().distinct().toList(),
                    List.of("NodeInfo gives " + ZERO),
                    REWRITE_GUID));
        }
        duplicates.values().forEach(gaps -> verdict.add(finding(topology, gaps)));
    }

    private static Finding finding(Topology topology, List<Gap.DuplicateGuid> gaps) {
        Gap.DuplicateGuid duplicate = gaps.getFirst();
        Stream<Port> first = topology.port(duplicate.first()).map(Port::endPort).stream();
        Stream<Port> others = gaps.stream().flatMap(gap -> topology.port(gap.port()).stream());
        return new Finding(
                Problem.DUPLICATE_GUID,
                Severity.ERROR,
                "GUID " + duplicate.guid() + " is used by more than one device",
                Stream.concat(first, others).distinct().toList(),
                List.of("The first place has it; at or beyond the others is a second device with it"),
                "Check again, since a cable that was just moved looks the same. " + REWRITE_GUID);
    }
}
