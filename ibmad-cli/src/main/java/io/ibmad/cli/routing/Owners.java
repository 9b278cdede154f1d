package io.ibmad.cli.routing;

import io.ibmad.address.Lid;
import io.ibmad.failure.Outcome;
import io.ibmad.routing.Waypoint;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The owners of the LIDs in a unicast table. */
final class Owners {
    /** An end port, with its text made once for all the tables that list it. */
    record Owner(Waypoint port, String name, String text) {
        Owner(Waypoint port, String name) {
            this(port, name, ": (" + port.type() + " portguid " + port.portGuid() + ": '" + name + "')");
        }
    }

    private final @Nullable Owner[] byLid = new Owner[Lid.FIRST_MULTICAST.value()];

    /** What the C tool prints for a LID whose owner it does not know. */
    final String unknown;

    private Owners(String unknown) {
        this.unknown = unknown;
    }

    static Owners in(Topology topology) {
        Owners all = new Owners(": (node info not available fabric scan)");
        for (int lid = 1; lid < all.byLid.length; lid++) {
            all.byLid[lid] = topology.port(new Lid(lid))
                    .map(port -> new Owner(Waypoint.of(port), port.node().name()))
                    .orElse(null);
        }
        return all;
    }

    static Owners of(Map<Lid, Outcome<Waypoint>> answers, NodeNameMap names) {
        Owners found = new Owners(": (unknown node and type)");
        answers.forEach((lid, answer) -> {
            if (answer instanceof Outcome.Success<Waypoint>(Waypoint port)) {
                found.byLid[lid.value()] = new Owner(port, names.name(port.nodeGuid(), port.name()));
            }
        });
        return found;
    }

    @Nullable
    Owner owner(int lid) {
        return byLid[lid];
    }
}
