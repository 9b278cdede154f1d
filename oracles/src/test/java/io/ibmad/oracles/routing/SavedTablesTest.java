package io.ibmad.oracles.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.oracles.support.Repository;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.topology.file.TopologyFile;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A real cluster's tables, against counts made by a script that shares no code with the library. */
class SavedTablesTest {
    @Test
    void allPairsOfPlafrimArrive() {
        RouteAnalysis analysis = RouteAnalysis.of(
                TopologyFile.read(Repository.sharedData("topologies/plafrim-qdr.ports.txt")),
                ForwardingFile.read(Repository.sharedData("tool-output/ibroute-plafrim-qdr")));

        assertThat(analysis.pairCount()).isEqualTo(15_500);
        assertThat(analysis.faults()).isEmpty();
        assertThat(analysis.hopHistogram())
                .isEqualTo(Map.of(1, 2410L, 2, 1518L, 3, 4978L, 4, 3150L, 5, 2040L, 6, 1404L));
    }
}
