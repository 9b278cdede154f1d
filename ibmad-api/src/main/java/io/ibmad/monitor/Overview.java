package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a sample knows of the fabric as a whole.
 *
 * @param deviations from what is expected; empty if nothing is
 * @param masters the ports of the master subnet managers; empty if that is not known
 * @param masterChanges how often the master has changed, vanished or come back
 */
record Overview(
        Source source,
        Topology topology,
        OptionalInt deviations,
        Set<Guid> lostSwitches,
        Optional<List<Endpoint>> masters,
        long masterChanges) {}
