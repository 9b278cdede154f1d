package io.ibmad.internal.health.evidence;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.Fabric;
import io.ibmad.Survey;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidRange;
import io.ibmad.address.PKey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.firmware.Firmware;
import io.ibmad.internal.health.Ports;
import io.ibmad.internal.survey.Managers;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.CreditLoopProof;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.vendor.GeneralInfo;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses whom to ask for each part of the evidence but the counters, and asks through the survey. */
final class Gatherer {

    private final Fabric fabric;
    private final Topology topology;
    private final Survey survey;
    private final List<Port> active;
    private final Scope scope;

    Gatherer(Fabric fabric, Topology topology, List<Port> activeEndPorts, Scope scope) {
        this.scope = scope;
        this.fabric = fabric;
        this.topology = topology;
        this.survey = fabric.survey(topology);
        this.active = activeEndPorts;
    }

    /** The topology, which is incomplete by these of its gaps. */
    Part<Topology> topology(List<Gap> gaps) {
        if (Ports.isCutOff(topology)) {
            IbmadException down = new PortUnavailableException(
                    PortUnavailableException.Reason.PORT_DOWN,
                    "look beyond",
                    place(topology.origin().orElseThrow()),
                    "the local port has no link",
                    "Check its cable and the port at the far end, or choose another local port");
            return new Part<>(topology, Optional.of(new Unread("nothing seen beyond the local port", List.of(down))));
        }

        Unread unread = new Unread(
                count(gaps.size(), "gap") + " in the topology",
                gaps.stream().flatMap(gap -> Topologies.causeOf(gap).stream()).toList());
        return new Part<>(topology, Optional.of(unread).filter(_ -> !gaps.isEmpty()));
    }

    /** Discovery reads the ports one after another, so a LID that moves meanwhile seems to have two owners. */
    Part<Map<Port, LidRange>> lids() {
        Map<Port, Outcome<LidRange>> lids = new LinkedHashMap<>();
        for (Port port : active) {
            // The planes of a port share its LIDs, and a file may give none.
            if (port.planes().getFirst() == port
                    && (port.portInfo().isPresent() || port.lid().isUnicast())) {
                Lid base = port.portInfo().map(PortInfo::lid).orElse(port.lid());
                lids.put(port, new Outcome.Success<>(new LidRange(base, port.lmc())));
            }
        }
        List<Port> shared = lids.keySet().stream()
                .filter(port -> port.route().isPresent())
                .filter(port ->
                        port.lids().stream().anyMatch(lid -> topology.port(lid).isEmpty()))
                .toList();
        survey.get(PortInfo.TYPE, shared)
                .forEach((port, now) -> lids.put(
                        port,
                        now.flatMap(info -> info.lid().equals(port.lid())
                                ? new Outcome.Success<>(port.lids())
                                : new Outcome.Failure<>(changed("check the LID of", place(port))))));
        return Part.of(lids, "port");
    }

    Part<Map<Port, PerfCounters>> counters(List<Port> ports) {
        return Part.of(survey.counters(ports), "port");
    }

    Part<Map<Port, SmInfo>> managers() {
        LocalPort local = fabric.localPort();
        return Part.ofMandatory(
                survey.get(
                        SmInfo.TYPE,
                        Ports.endPorts(topology)
                                .filter(port -> Managers.isAt(port, local))
                                .toList()),
                "manager");
    }

    Part<Map<Port, Set<PKey>>> pKeys() {
        return pKeysOf(active.stream().filter(port -> !port.node().isAggregationNode()));
    }

    /** Most hosts have only the default key, and asking their switches too would double the cost of the check. */
    Part<Map<Port, Set<PKey>>> enforcedPKeys(Map<Port, Set<PKey>> ofEndPorts) {
        return pKeysOf(ofEndPorts.entrySet().stream()
                .filter(host -> host.getValue().stream().anyMatch(key -> !key.canTalkTo(PKey.DEFAULT)))
                .flatMap(host -> host.getKey().peer().stream())
                .filter(port -> port.node().isSwitch())
                .filter(port -> port.portInfo()
                        .filter(info -> info.partitionEnforcementInbound() || info.partitionEnforcementOutbound())
                        .isPresent()));
    }

    private Part<Map<Port, Set<PKey>>> pKeysOf(Stream<Port> ports) {
        Map<Port, Outcome<Set<PKey>>> valid = new LinkedHashMap<>();
        survey.pKeys(ports.toList())
                .forEach((port, table) -> valid.put(
                        port,
                        table.map(keys ->
                                Set.copyOf(keys.stream().filter(PKey::isValid).toList()))));
        return Part.ofMandatory(valid, "port");
    }

    List<McMemberRecord> multicastGroups() {
        // A dead administrator shows here in a tenth of a table's timeout.
        fabric.administration().classPortInfo();
        Set<Gid> seen = new HashSet<>();
        return fabric.administration().getTable(McMemberRecord.TYPE).stream()
                .filter(member -> seen.add(member.mgid()))
                .toList();
    }

    Part<Map<Port, GeneralInfo>> firmware() {
        Set<Node> seen = new HashSet<>();
        List<Port> devices = active.stream()
                .filter(scope.covers())
                .filter(Firmware::mayTell)
                .filter(port -> seen.add(port.node()))
                .toList();
        return Part.of(survey.get(GeneralInfo.TYPE, devices), "device");
    }

    /** Leaves out the hosts that other checks already report as cut off. */
    Part<RouteAnalysis> routes() {
        List<Port> hosts = active.stream()
                .filter(scope.covers())
                .filter(port -> port.isHost() && topology.port(port.lid()).equals(Optional.of(port)))
                .toList();
        TableSweep read = new TableReader(fabric).unicast(topology);
        Collection<IbmadException> causes = read.missed().values();
        if (read.tables().unicast().isEmpty()
                && !causes.isEmpty()
                && causes.stream().allMatch(NotSupportedException.class::isInstance)) {
            throw causes.iterator().next();
        }
        RouteAnalysis routes = RouteAnalysis.between(topology, read.tables(), hosts);
        // Tables that were written for other LIDs or cables than ours would show faults that do not exist.
        if (routes.unreachablePairs().count() > 0 && Topologies.hasChanged(topology, fabric.discover())) {
            throw changed("follow", "the routes");
        }
        return Part.of(routes, read.missed().size(), "table", read.missed().values());
    }

    Part<List<CreditLoop>> creditLoops(RouteAnalysis routes) {
        CreditLoopProof proof = routes.proveCreditLoops(fabric);
        return Part.of(proof.proved(), proof.failures().size(), "lane assignment", proof.failures());
    }

    private static IbmadException changed(String operation, String target) {
        return new NotFoundException(operation, target, "the fabric changed during the check", "Check again");
    }
}
