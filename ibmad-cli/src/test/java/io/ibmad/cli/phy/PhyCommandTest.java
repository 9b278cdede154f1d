package io.ibmad.cli.phy;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Ppcnt.Statistics;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.vendor.GeneralInfo;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhyCommandTest {
    private final SimulatedFabric sim = SimulatedFabric.builder()
            .devices(DeviceProfile.NDR)
            .addAdapter("a mlx5_0")
            .addAdapter("b mlx5_0")
            .addAdapter("b mlx5_1")
            .addSwitch("leaf", 8)
            .cable("a mlx5_0", 1, "leaf", 1)
            .cable("b mlx5_0", 1, "leaf", 3)
            .cable("b mlx5_1", 1, "leaf", 6)
            .build();

    private Run phy(String... arguments) {
        return Run.on(
                sim.host(),
                Stream.concat(Stream.of("phy"), Stream.of(arguments)).toArray(String[]::new));
    }

    private static List<String> rows(Run run) {
        return run.withoutSource()
                .out()
                .lines()
                .map(line -> line.replaceAll(" {2,}", "|"))
                .toList();
    }

    @Test
    void aYoungLinkHasTooFewBitsAndAnOldOneNoErrors() {
        assertThat(rows(phy("a", "1"))).contains("Symbol BER|too few bits [..1e-14]|too few bits [..1e-14]");
        sim.advance(Duration.ofHours(1));
        Run old = phy("a", "1");
        assertThat(rows(old)).contains("Symbol BER|no errors [..1e-14]|no errors [..1e-14]", "PCIe|x16 Gen5");
        assertThat(old.status()).isZero();
    }

    @Test
    void listsEachLinkOnceAndTheWorstFirst() {
        sim.set(PhysicalFault.dyingLaser(sim.node("b mlx5_1").port(1), 2));
        sim.advance(Duration.ofHours(1));
        Run run = phy();
        assertThat(rows(run))
                .hasSize(4)
                .element(1)
                .asString()
                .startsWith("leaf port 6|3/2|b mlx5_1 port 1|RS(544,514)+PLR|3e-5 !|")
                .contains("sender's module beyond its limits");
        assertThat(run.status()).isEqualTo(1);
        assertThat(rows(phy("leaf", "3/2"))).anyMatch(row -> row.endsWith("|1, 1, -8.01 !, 1 [-6..4]"));
        assertThat(phy("a").status()).isZero();
        assertThat(phy("a", "--ber-limits", "1e-9,1e-9,1e-9").status()).isEqualTo(1);
    }

    @Test
    void oneBadLaneIsShownThoughTheWholeLinkIsWithinItsLimits() {
        sim.advance(Duration.ofHours(1));
        sim.set(MadFault.rewritten(mad -> {
                    Statistics.LANE_ERRORS.get(2).set(mad, Access.OFFSET, 7_500_000_000L);
                    return mad;
                })
                .at(sim.node("b mlx5_1"))
                .matching(sent ->
                        sent.attributeId() == Access.ATTRIBUTE_ID && Statistics.ACCESS.isSelectedBy(sent.bytes())));
        Run run = phy();
        assertThat(rows(run).get(1))
                .startsWith("b mlx5_1 port 1|")
                .contains("|5e-6|")
                .endsWith("|lane 2 is bad");
        assertThat(run.status()).isEqualTo(1);
        assertThat(rows(phy("b mlx5_1", "1"))).contains("Bad lane|2 !");
    }

    @Test
    void aThinMarginIsMarkedAsHealthWouldFindIt() {
        SimulatedFabric hdr = SimulatedFabric.builder().fatTree(4).build();
        hdr.set(PhysicalFault.noise(hdr.node(2).port(1), 6e-6));
        hdr.advance(Duration.ofHours(1));
        Run run = Run.on(hdr.host(), "phy");
        assertThat(rows(run).get(1)).matches("node00001 mlx5_0 port 1\\|[^!]*\\|\\d !");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void whatCouldNotBeReadIsNeverFine() {
        sim.set(MadFault.lost().in(GeneralInfo.CLASS).at(sim.node("b mlx5_0")));
        Run run = phy();
        assertThat(rows(run).get(1)).startsWith("b mlx5_0 port 1|leaf port 3|NOT READ");
        assertThat(run.err()).contains("1 of 6 ports could not be read");
        assertThat(run.status()).isEqualTo(3);
        assertThat(phy("--json", "leaf", "3").out()).contains("\"answer\":\"FAILED\"");
        assertThat(phy("--cables").status()).isEqualTo(3);
    }

    @Test
    void aDeviceWithoutRegistersChangesNoExitStatus() {
        sim.nodes().forEach(node -> node.setProfile(DeviceProfile.EDR));
        Run run = phy();
        assertThat(run.err()).contains("6 of 6 ports have no registers");
        assertThat(run.status()).isZero();
    }

    @Test
    void showsADownPortAndListsTheCables() {
        sim.set(CableFault.pulled(sim.node("leaf").port(6)));
        assertThat(rows(phy("leaf", "6"))).contains("Link|down", "Last went down|cable unplugged");
        assertThat(rows(phy("--cables", "leaf")))
                .anyMatch(row -> row.matches(
                        "leaf\\|3\\|2/1\\|Simulated\\|SIM-NDR-SR\\|S\\w+M02\\|transceiver\\|30\\|b mlx5_0 port 1"))
                .noneMatch(row -> row.startsWith("leaf|7|"));
    }

    @Test
    void aModulesTextCannotSteerTheTerminal() {
        sim.set(MadFault.rewritten(mad -> new String(mad, StandardCharsets.ISO_8859_1)
                .replace("Simulated", "\033[2J\nabcd")
                .getBytes(StandardCharsets.ISO_8859_1)));
        assertThat(phy("a", "1").out() + phy("--cables").out() + phy("--json").out())
                .contains("abcd")
                .doesNotContain("\033", "\nabcd");
    }

    @Test
    void findsANodeByLidOrGuid() {
        SimulatedNode node = sim.node("b mlx5_1");
        for (Object name : List.of(node.lid().value(), node.guid(), node.port(1).guid())) {
            assertThat(rows(phy(name.toString(), "1")).getFirst()).isEqualTo("|b mlx5_1 port 1|leaf port 6");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b 1|b mlx5_1",
                "nobody 1|nobody",
                "77 1|not in the topology",
                "0x123456789 1|not in the topology",
                "leaf 9|port",
                "leaf 9/1|no such label",
                "--cables leaf 1|leave out the port",
                "--ber-limits 1e-5|three rates",
                "--ber-limits 1e-5,x,1|three rates",
                "--ber-limits 1e5,1,1|at most 1"
            })
    void badInputIsNamed(String line, String message) {
        Run run = phy(line.split(" "));
        assertThat(run.err()).contains(message);
        assertThat(run.status()).isGreaterThan(1);
    }

    @Test
    void aManagedSwitchIsCalledByItsOwnName() {
        sim.node("leaf").setDescription("MF0;leaf1:MQM9700/U1");
        assertThat(phy().out() + phy("--cables").out() + phy("a", "1").out())
                .contains("leaf1 port 1")
                .doesNotContain("MF0");
    }
}
