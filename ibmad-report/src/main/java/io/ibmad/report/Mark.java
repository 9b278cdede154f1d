package io.ibmad.report;

import static java.util.stream.Collectors.groupingBy;

import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.internal.report.Phrases;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Tiers;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A warning or error, with its places sorted by how they are drawn.
 *
 * @param switches a port of each switch that is at fault itself
 * @param cables one end of each cable between switches
 * @param hostPorts the switch ports at which a host is, or should be
 * @param looseEnds the other switch ports with nothing known behind them
 */
record Mark(
        int number,
        String level,
        String summary,
        List<Port> switches,
        List<Port> cables,
        List<Port> hostPorts,
        List<Port> looseEnds) {
    private enum Place {
        SWITCH,
        CABLE,
        HOST,
        LOOSE_END
    }

    /** Those of a report's findings that have a place in the picture, worst first. */
    static List<Mark> all(HealthReport report) {
        return IntStream.range(0, report.findings().size())
                .filter(i -> report.findings().get(i).severity() != Severity.NOTE)
                .mapToObj(i ->
                        of(i + 1, report.findings().get(i), report.topology().tiers()))
                .filter(mark -> Stream.of(mark.switches, mark.cables, mark.hostPorts, mark.looseEnds)
                        .anyMatch(ports -> !ports.isEmpty()))
                .toList();
    }

    private static Mark of(int number, Finding finding, Tiers tiers) {
        List<Port> ports = finding.ports().stream()
                .map(port -> port.link().map(Link::first).orElse(port))
                .filter(port -> port.node().isSwitch())
                .distinct()
                .toList();
        // Hosts are at leaves. A finding that also has an empty port further up is about a switch or an uplink.
        boolean atLeaves = ports.stream().allMatch(port -> port.link().isPresent() || tiers.of(port.node()) == 1);
        Map<Place, List<Port>> places = ports.stream().collect(groupingBy(port -> place(port, finding, atLeaves)));
        return new Mark(
                number,
                Phrases.word(finding.severity()),
                finding.summary(),
                places.getOrDefault(Place.SWITCH, List.of()),
                places.getOrDefault(Place.CABLE, List.of()),
                places.getOrDefault(Place.HOST, List.of()),
                places.getOrDefault(Place.LOOSE_END, List.of()));
    }

    private static Place place(Port port, Finding finding, boolean atLeaves) {
        if (port.number() == 0 || finding.problem().equals(Problem.MISSING_UPLINKS)) {
            return Place.SWITCH;
        }
        return port.peer()
                .map(peer -> peer.node().isSwitch() ? Place.CABLE : Place.HOST)
                .orElse(atLeaves && !finding.problem().equals(Problem.SWITCH_DOWN) ? Place.HOST : Place.LOOSE_END);
    }
}
