package io.ibmad.topology.plan;

import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;

/** How a fabric should be cabled: as a {@link Plan} says, or as a {@link SavedTopology} was. */
public sealed interface Expectation permits Plan, SavedTopology {
    /** Where the fabric is not as expected, or was not seen to be. Empty if all is well. */
    List<Deviation> deviations(Topology actual);

    /** The ports of the fabric that should have a cable, whether they do or not. */
    Set<Port> cabledPorts(Topology actual);
}
