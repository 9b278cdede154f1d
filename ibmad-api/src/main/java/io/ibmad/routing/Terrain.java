package io.ibmad.routing;

import io.ibmad.address.NodeAddress;

/** Finds the two ends of a trace, in a live fabric or a saved one. */
interface Terrain {
    Place find(NodeAddress source);

    Walk walkTo(NodeAddress destination);
}
