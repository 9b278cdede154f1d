package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a sample knows of the fabric as a whole.
 *
 * @param masters the ports of the master subnet managers; empty if that is not known
 * @param masterChanges how often the master has changed, vanished or come back
 */
record Overview(Topology topology, Set<Guid> lostSwitches, Optional<List<Endpoint>> masters, long masterChanges) {}
