package io.ibmad.routing;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmpAttribute;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds out whose the LIDs of a forwarding table are, without discovering the fabric. */
public final class Destinations {
    private Destinations() {}

    /** Asks each unicast LID who it is, and keeps their order. A LID that fails one question is asked no further one. */
    public static Map<Lid, Outcome<Waypoint>> ask(Fabric fabric, Collection<Lid> lids) {
        Map<Lid, Outcome<Waypoint>> owners = new HashMap<>();
        Map<Lid, NodeInfo> nodes = ask(fabric, NodeInfo.TYPE, lids, owners);
        Map<Lid, PortInfo> ports = ask(fabric, PortInfo.TYPE, nodes.keySet(), owners);
        ask(fabric, NodeDescription.TYPE, ports.keySet(), owners)
                .forEach((lid, description) -> owners.put(
                        lid,
                        new Outcome.Success<>(Waypoint.of(
                                requireNonNull(nodes.get(lid)), description, requireNonNull(ports.get(lid))))));
        Map<Lid, Outcome<Waypoint>> ordered = new LinkedHashMap<>();
        lids.forEach(lid -> ordered.put(lid, requireNonNull(owners.get(lid))));
        return Collections.unmodifiableMap(ordered);
    }

    private static <A extends SmpAttribute<A>> Map<Lid, A> ask(
            Fabric fabric, AttributeType<A> type, Collection<Lid> lids, Map<Lid, Outcome<Waypoint>> failures) {
        Iterator<Outcome<A>> outcomes = fabric.subnet()
                .getAll(type, lids.stream().map(lid -> new SmpTarget(lid, 0)).toList())
                .iterator();
        Map<Lid, A> answers = new LinkedHashMap<>();
        for (Lid lid : lids) {
            switch (outcomes.next()) {
                case Outcome.Success<A>(A answer) -> answers.put(lid, answer);
                case Outcome.Failure<A>(IbmadException cause) -> failures.put(lid, new Outcome.Failure<>(cause));
            }
        }
        return answers;
    }
}
