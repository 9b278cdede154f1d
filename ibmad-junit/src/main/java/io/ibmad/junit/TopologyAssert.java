package io.ibmad.junit;

import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import java.util.List;
import org.assertj.core.api.AbstractObjectAssert;

/** Assertions about a topology. */
public final class TopologyAssert extends AbstractObjectAssert<TopologyAssert, Topology> {
    TopologyAssert(Topology topology) {
        super(topology, TopologyAssert.class);
    }

    /** It has the same nodes and cables, and no link is narrower or slower, as {@link Difference#between} judges. */
    public TopologyAssert matchesCablingOf(Topology expected) {
        isNotNull();
        List<Difference> differences = Difference.between(expected, actual);
        if (!differences.isEmpty()) {
            throw failure("Expected the same cabling, but found:%s", Lines.of(differences));
        }
        return this;
    }
}
