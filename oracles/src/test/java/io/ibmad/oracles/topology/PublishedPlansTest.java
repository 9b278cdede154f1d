package io.ibmad.oracles.topology;

import static io.ibmad.oracles.support.Repository.sharedData;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.plan.ExpectedFile;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.plan.Deviation;
import io.ibmad.topology.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plans of a real cluster. The counts come from a script that shares no code with the library. */
class PublishedPlansTest {
    @Test
    void theDirectorsPlansGiveTheKnownCounts() {
        Topology fabric = TopologyFile.read(sharedData("topologies/2021-hdr-directors-terminal-log.topo.gz"));
        Plan switches = plan("directors-switches.csv");
        Plan hosts = plan("directors-hosts.csv");

        assertThat(switches.cables()).hasSize(6390);
        assertThat(switches.deviations(fabric)).isEmpty();
        assertThat(hosts.cables()).hasSize(2223);
        List<Deviation> deviations = hosts.deviations(fabric);
        assertThat(deviations.stream()
                        .flatMap(each -> each.cables().stream().map(cable -> each.kind() + " " + cable.end())))
                .containsExactlyInAnyOrder(
                        "MISCABLED SAT11-0101-0902-01IB0 Port 15",
                        "MISCABLED SAT11-0101-0902-01IB0 Port 17",
                        "DEVICE_MISSING SAT11-0102-0903-05IB0 Port 9",
                        "DEVICE_MISSING SAT11-0102-0903-05IB0 Port 10");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2011-ranger-sdr.topo.gz",
                "2014-sx6036-fdr10.topo",
                "2016-lab-loopback-edr.topo",
                "2021-hdr-directors-terminal-log.topo.gz",
                "2021-selene-storage-hdr.topo",
                "2025-ndr-ibdiagnet.topo",
                "plafrim-qdr.ports.txt"
            })
    void aFabricFollowsThePlanThatIsWrittenFromIt(String name) {
        Topology fabric = TopologyFile.read(sharedData("topologies/" + name));

        assertThat(Plan.of(fabric).deviations(fabric)).isEmpty();
    }

    private static Plan plan(String name) {
        return (Plan) ExpectedFile.read(sharedData("plans/" + name), NodeNameMap.EMPTY);
    }
}
