package io.ibmad.internal.sim.manager;

import io.ibmad.internal.sim.model.Port;
import io.ibmad.sa.record.McMemberRecord;
import java.util.Map;

/**
 * A multicast group.
 *
 * @param parameters a record with no port and no join state
 * @param permanent whether it outlives its members
 * @param members the join state of each, in the order in which they joined
 */
record Group(McMemberRecord parameters, boolean permanent, Map<Port, Integer> members) {
    int lid() {
        return parameters.mlid().value();
    }
}
