package io.ibmad.internal.health.links;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.function.Predicate;

/** Sees one host that is off in the loss of its many cables. The findings at those cables become its symptoms. */
final class HostsDown {
    private HostsDown() {}

    /**
     * A host with one adapter is left alone, since its cable may as well be at fault.
     *
     * @param before the topology that has the hosts
     * @param lost whether the cable at a host's port is gone
     * @param now the topology that the findings refer to
     */
    static void report(Topology before, Predicate<Port> lost, Topology now, Verdict verdict) {
        before.names().hosts().forEach((host, adapters) -> {
            List<Port> cabled = adapters.stream()
                    .flatMap(adapter -> adapter.ports().stream())
                    .filter(port -> port.link().isPresent())
                    .toList();
            if (adapters.size() > 1 && !cabled.isEmpty() && cabled.stream().allMatch(lost)) {
                verdict.add(new Finding(
                        Problem.HOST_DOWN,
                        Severity.WARNING,
                        "Host " + host + " is down",
                        cabled.stream()
                                .flatMap(port ->
                                        now.port(port.peer().orElseThrow().id()).stream())
                                .toList(),
                        List.of("All its " + count(adapters.size(), "adapter") + " are gone"),
                        "See whether it has power and is running."));
            }
        });
    }
}
