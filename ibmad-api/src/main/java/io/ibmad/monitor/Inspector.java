package io.ibmad.monitor;

import io.ibmad.Physics;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.attribute.Field;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the detail counters and the physical state of ports. It serves one topology, whose devices it learns once. */
final class Inspector {
    /** All that a port tells of itself is large, so only this many are held before they are cut down. */
    private static final int BATCH = 1024;

    static final List<Field<PortRcvErrorDetails>> RCV_DETAILS = List.of(
            PortRcvErrorDetails.LOCAL_PHYSICAL_ERRORS,
            PortRcvErrorDetails.MALFORMED_PACKET_ERRORS,
            PortRcvErrorDetails.BUFFER_OVERRUN_ERRORS,
            PortRcvErrorDetails.DLID_MAPPING_ERRORS,
            PortRcvErrorDetails.VL_MAPPING_ERRORS,
            PortRcvErrorDetails.LOOPING_ERRORS);
    static final List<Field<PortXmitDiscardDetails>> XMIT_DETAILS = List.of(
            PortXmitDiscardDetails.INACTIVE_DISCARDS,
            PortXmitDiscardDetails.NEIGHBOR_MTU_DISCARDS,
            PortXmitDiscardDetails.SW_LIFETIME_LIMIT_DISCARDS,
            PortXmitDiscardDetails.SW_HOQ_LIFETIME_LIMIT_DISCARDS);

    private final Survey survey;
    private final Physics physics;
    private final Set<Metrics.Group> groups;

    Inspector(Survey survey, Set<Metrics.Group> groups) {
        this.survey = survey;
        this.physics = survey.physics();
        this.groups = groups;
    }

    /** Inspects the ports that the sample has counters of, and returns the new inspection of each of its ports. */
    Map<PortId, Inspection> inspect(FabricSample sample) {
        Map<PortId, Inspection> found = HashMap.newHashMap(sample.ports().size());
        List<Port> linked = new ArrayList<>();
        List<Port> receivedErrors = new ArrayList<>();
        List<Port> discarded = new ArrayList<>();
        for (PortSample each : sample.views()) {
            found.put(each.port().id(), each.standing().inspection().missed(false));
            Optional<Port> port = sample.topology().port(each.port().id()).filter(_ -> each.hasCounters());
            port.filter(Port::isUp).ifPresent(linked::add);
            // A detail is part of a counter, so there is none while that is zero.
            port.filter(_ -> hasCounted(each, Counter.RCV_ERRORS) || hasCounted(each, Counter.RCV_SWITCH_RELAY_ERRORS))
                    .ifPresent(receivedErrors::add);
            port.filter(_ -> hasCounted(each, Counter.XMIT_DISCARDS)).ifPresent(discarded::add);
        }
        if (groups.contains(Metrics.Group.DETAILS)) {
            read(receivedErrors, ports -> survey.get(PortRcvErrorDetails.TYPE, ports), detailsIn(RCV_DETAILS), found);
            read(discarded, ports -> survey.get(PortXmitDiscardDetails.TYPE, ports), detailsIn(XMIT_DETAILS), found);
        }
        if (groups.contains(Metrics.Group.PHYSICS)) {
            read(linked, physics::ports, Inspection::withPhysics, found);
            Set<Node> nodes = new HashSet<>();
            List<Port> firstOfNodes =
                    linked.stream().filter(port -> nodes.add(port.node())).toList();
            read(firstOfNodes, physics::nodes, (inspection, _, node) -> inspection.withChip(node), found);
        }
        return found;
    }

    private static boolean hasCounted(PortSample port, Counter counter) {
        return port.isSaturated(counter) || port.total(counter).orElse(0) != 0;
    }

    /** Adds one answer of a port to its inspection. */
    private interface Addition<T> {
        Inspection add(Inspection inspection, Port port, T answer);
    }

    private static <A extends PmaAttribute<A>> Addition<A> detailsIn(List<Field<A>> fields) {
        return (inspection, _, attribute) -> {
            for (Field<A> field : fields) {
                inspection = inspection.withDetail(field, attribute.get(field));
            }
            return inspection;
        };
    }

    private static <T> void read(
            List<Port> ports,
            Function<List<Port>, Readings<T>> reader,
            Addition<T> addition,
            Map<PortId, Inspection> found) {
        for (int from = 0; from < ports.size(); from += BATCH) {
            Readings<T> readings = reader.apply(ports.subList(from, Math.min(from + BATCH, ports.size())));
            readings.answered()
                    .forEach((port, answer) ->
                            found.computeIfPresent(port.id(), (_, known) -> addition.add(known, port, answer)));
            readings.failures()
                    .keySet()
                    .forEach(port -> found.computeIfPresent(port.id(), (_, known) -> known.asFailed()));
        }
    }
}
