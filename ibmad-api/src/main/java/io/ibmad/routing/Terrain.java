package io.ibmad.routing;

import io.ibmad.address.NodeAddress;
import java.util.List;

/** Finds the two ends of a trace, in a live fabric or a saved one. */
interface Terrain {
    Place find(NodeAddress source);

    Walk walkTo(NodeAddress destination);

    /** Asks the switches among these places whether they have adaptive routing on. */
    AdaptiveRouting adaptiveRouting(List<Place> places);
}
