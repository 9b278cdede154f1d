package io.ibmad.oracles.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.ibmad.link.LinkWidth;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Tools;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules and the dashboard of the archive, as Prometheus and promtool see them. */
class DeploymentTest {
    private static final Path DEPLOY = Repository.root().resolve("deploy");

    @TempDir
    Path directory;

    @Test
    void theRulesPassTheirUnitTests() throws IOException {
        Files.copy(DEPLOY.resolve("alerts.yml"), directory.resolve("alerts.yml"));
        try (InputStream tests = DeploymentTest.class.getResourceAsStream("alerts-test.yml")) {
            Files.copy(tests, directory.resolve("alerts-test.yml"));
        }
        assertThat(Command.tool("promtool", "test", "rules", "alerts-test.yml")
                        .in(directory)
                        .run()
                        .output())
                .contains("SUCCESS");
    }

    @Test
    void theDashboardHasDataAndAPulledCableIsOneAlertThroughARestart() throws IOException {
        Tools.require("prometheus");
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).realTime().build();
        SimulatedPort pulled = sim.adapters().get(7).port(1);
        SimulatedPort rebooting = sim.adapters().get(5).port(1);
        Path expected = directory.resolve("expected");
        TopologyFile.write(sim.topology(), expected);
        int port = Http.freePort();
        String options = "--listen " + port + " --interval 0.2 --rediscover 0.5 --inspect 0.5 --expect " + expected;
        String rules = Files.readString(DEPLOY.resolve("alerts.yml")).replaceAll("for: \\d+m", "for: 1s");
        String alert = "ALERTS{alertname='InfiniBandCableDown', alertstate='firing'}";

        try (Prometheus prometheus = new Prometheus(directory, port, rules)) {
            try (var _ = new Exporter(sim.host(), options)) {
                prometheus.await("ibmad_port_fec_uncorrectable_blocks_total");
                sim.set(CableFault.pulled(pulled));
                rebooting.node().setDescription("MT4129 ConnectX7 Mellanox Technologies");
                rebooting.node().reboot();
                sim.set(CableFault.degraded(sim.adapters().get(3).port(1), LinkWidth.X1));
                sim.set(PhysicalFault.dirtyConnector(sim.adapters().get(2).port(1)));
                sim.adapters().get(2).port(1).addToCounter(Counter.SYMBOL_ERRORS, 5);

                prometheus.await(
                        "increase(ibmad_port_link_downed_total[1h]) >= 1 and on (guid, port) ibmad_port_info{peer_node=~'MT4129.*'}");
                assertThat(dashboardQueries(port)).hasSizeGreaterThan(15).allSatisfy(prometheus::await);
                prometheus.await(alert);
            }
            prometheus.await("up == 0");
            String whileGone = prometheus.await(
                    "ALERTS_FOR_STATE{alertname='InfiniBandCableDown'} and on () ALERTS{alertname='InfiniBandUnwatched', alertstate='firing'}");
            try (var _ = new Exporter(sim.host(), options)) {
                String after = prometheus.await(
                        "ALERTS_FOR_STATE{alertname='InfiniBandCableDown'} and on () sum_over_time(up[2s]) >= 3 and on () min_over_time(up[2s]) == 1");

                assertThat(prometheus.await(alert))
                        .containsOnlyOnce("\"metric\"")
                        .contains(pulled.peer().orElseThrow().node().guid().toString());
                // The value is the time at which the alert began.
                assertThat(withoutTimestamps(after)).isEqualTo(withoutTimestamps(whileGone));
                assertThat(prometheus.get("alerts"))
                        .contains(" to " + pulled.node().description() + " port 1");
                assertThat(prometheus.get("rules")).doesNotContain("\"health\":\"err\"");
            }
        }
    }

    private static String withoutTimestamps(String json) {
        return json.replaceAll("\"value\":\\[[\\d.]+,", "");
    }

    private static List<String> dashboardQueries(int port) throws IOException {
        List<?> panels = (List<?>) JSON.std
                .mapFrom(Files.readString(DEPLOY.resolve("dashboard.json")))
                .get("panels");
        return panels.stream()
                .flatMap(panel -> ((List<?>) ((Map<?, ?>) panel).get("targets")).stream())
                .map(target -> (String) ((Map<?, ?>) target).get("expr"))
                .map(query -> query.replace("$instance", "127.0.0.1:" + port).replace("$__rate_interval", "1m"))
                .toList();
    }
}
