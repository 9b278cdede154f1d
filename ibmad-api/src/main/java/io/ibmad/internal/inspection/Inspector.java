package io.ibmad.internal.inspection;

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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the detail counters and the physical state of ports. It serves one topology, whose devices it learns once. */
public final class Inspector {
    /** All that a port tells of itself is large, so only this many are held before they are cut down. */
    private static final int BATCH = 1024;

    public static final List<Field<PortRcvErrorDetails>> RCV_DETAILS = List.of(
            PortRcvErrorDetails.LOCAL_PHYSICAL_ERRORS,
            PortRcvErrorDetails.MALFORMED_PACKET_ERRORS,
            PortRcvErrorDetails.BUFFER_OVERRUN_ERRORS,
            PortRcvErrorDetails.DLID_MAPPING_ERRORS,
            PortRcvErrorDetails.VL_MAPPING_ERRORS,
            PortRcvErrorDetails.LOOPING_ERRORS);
    public static final List<Field<PortXmitDiscardDetails>> XMIT_DETAILS = List.of(
            PortXmitDiscardDetails.INACTIVE_DISCARDS,
            PortXmitDiscardDetails.NEIGHBOR_MTU_DISCARDS,
            PortXmitDiscardDetails.SW_LIFETIME_LIMIT_DISCARDS,
            PortXmitDiscardDetails.SW_HOQ_LIFETIME_LIMIT_DISCARDS);

    private final Survey survey;
    private final Physics physics;
    private final boolean readsDetails;
    private final boolean readsPhysics;

    /** A port that answers, and which of its counters are above zero. */
    public record Subject(Port port, Predicate<Counter> hasCounted) {}

    public Inspector(Survey survey, boolean readsDetails, boolean readsPhysics) {
        this.survey = survey;
        this.physics = survey.physics();
        this.readsDetails = readsDetails;
        this.readsPhysics = readsPhysics;
    }

    /** Returns what follows each of the earlier inspections. Only those of the subjects have current numbers. */
    public Map<PortId, Inspection> inspect(Map<PortId, Inspection> earlier, List<Subject> subjects) {
        Map<PortId, Inspection> found = new HashMap<>(earlier);
        found.replaceAll((_, inspection) -> inspection.missed(false));
        if (readsDetails) {
            // A detail is part of a counter, so there is none while that is zero.
            List<Port> receivedErrors = withCounts(subjects, Counter.RCV_ERRORS, Counter.RCV_SWITCH_RELAY_ERRORS);
            List<Port> discarded = withCounts(subjects, Counter.XMIT_DISCARDS);
            read(receivedErrors, ports -> survey.get(PortRcvErrorDetails.TYPE, ports), detailsIn(RCV_DETAILS), found);
            read(discarded, ports -> survey.get(PortXmitDiscardDetails.TYPE, ports), detailsIn(XMIT_DETAILS), found);
        }
        if (readsPhysics) {
            List<Port> linked =
                    subjects.stream().map(Subject::port).filter(Port::isUp).toList();
            read(linked, physics::ports, Inspection::withPhysics, found);
            Set<Node> nodes = new HashSet<>();
            List<Port> firstOfNodes =
                    linked.stream().filter(port -> nodes.add(port.node())).toList();
            read(firstOfNodes, physics::nodes, (inspection, _, node) -> inspection.withChip(node), found);
        }
        return found;
    }

    private static List<Port> withCounts(List<Subject> subjects, Counter... counters) {
        return subjects.stream()
                .filter(subject -> Stream.of(counters).anyMatch(subject.hasCounted()))
                .map(Subject::port)
                .toList();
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
