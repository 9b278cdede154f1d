package io.ibmad.cli.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthCommandsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final SimulatedPort host = sim.adapters().get(3).port(1);

    @TempDir
    Path directory;

    private Run run(String... args) {
        return Run.on(sim.host(), args);
    }

    @Test
    void theDemoHasThreeBadCables() {
        Run run = Run.on(SimulatedFabric.demo().host(), "health");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains("leaf02 port 3 <-> gpu07 mlx5_0 port 1", "leaf02 port 10 <-> spine01 port 4")
                .contains("WARNING: Link has too many bit errors\n  where  leaf03 port 11 <-> spine02 port 5")
                .endsWith("5 switches, 15 adapters, 27 links: 0 errors, 3 warnings, 1 note.\n");
    }

    @Test
    void aNoteAndACheckThatDoesNotApplyLeaveTheStatusZero() {
        Run run = run("health");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("NOTE: ").containsPattern("growth +n/a +needs two or more samples");
    }

    @Test
    void aThresholdFileOverridesOnlyWhatItNames() throws IOException {
        String file = Files.writeString(directory.resolve("limits"), "PortXmitWait=5\n")
                .toString();
        host.setCounter(Counter.XMIT_WAIT, 6);
        host.setCounter(Counter.SYMBOL_ERRORS, 11);

        assertThat(run("health", "--json", "--only=errors", "--threshold-file", file)
                        .out())
                .contains("\"problem\":\"error-counters\"", "PortXmitWait 6 (threshold 5)", "11 (threshold 10)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "health --only nothing",
                "health --samples 0",
                "health --interval x",
                "health --congestion -1",
                "health --expect missing.topo",
                "ibqueryerrors --threshold-file missing",
                "ibqueryerrors -s Nothing",
                "health -i missing.topo",
                "health --deadline 0",
                "ibqueryerrors -G x"
            })
    void badInputIsOneLineBeforeAnythingIsSent(String line) {
        Run run = run(line.split(" ", -1));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1);
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void aNodesDescriptionStaysText() throws IOException {
        host.node().setDescription("\"><script>alert(1)</script>\033[2J{{x}}");
        host.peer().orElseThrow().node().setDescription("</title><script>\u009b");
        host.setCounter(Counter.SYMBOL_ERRORS, 99);
        Path page = directory.resolve("page.html");

        for (Run run : List.of(
                run("health", "--html", page.toString()),
                run("health", "--json"),
                run("ibqueryerrors", "-r"),
                run("ibqueryerrors", "--json"))) {
            assertThat(run.out()).contains("alert(1)").doesNotContain("\033", "\u009b");
        }
        assertThat(Files.readString(page))
                .contains("&quot;&gt;&lt;script&gt;alert(1)", "class=\"callout warning\"")
                .doesNotContain("<script", "\033", "\u009b");
    }

    @Test
    void ibqueryerrorsResetsOnlyWhatItIsToldTo() {
        host.setCounter(Counter.SYMBOL_ERRORS, 2048);
        host.setCounter(Counter.XMIT_DATA_WORDS, 1_000_000);

        assertThat(run("ibqueryerrors").out()).contains("[SymbolErrorCounter == 2048 (2.000K)]");
        assertThat(sim.log().count(Method.SET)).isZero();
        assertThat(run("ibqueryerrors", "-k").status()).isEqualTo(1);
        assertThat(run("ibqueryerrors").status()).isZero();
        assertThat(host.counter(Counter.XMIT_DATA_WORDS)).isGreaterThanOrEqualTo(1_000_000);
        run("ibqueryerrors", "-K");
        assertThat(host.counter(Counter.XMIT_DATA_WORDS)).isLessThan(1_000);
    }

    @Test
    void whatWentUnreadMakesTheStatusThreeUnlessSomethingWasFound() {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        Run run = run("health");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).containsPattern("ipoib +not run .*no answer").endsWith("not everything was checked.\n");
        assertThat(run("health", "--json").out()).contains("\"healthy\":false,\"complete\":false");

        host.setCounter(Counter.SYMBOL_ERRORS, 11);
        assertThat(run("health").status()).isEqualTo(1);
    }

    @Test
    void theDeadlineIsNamedOnceAndCanBeRaised() {
        SimulatedFabric slow = SimulatedFabric.builder()
                .fatTree(16, 8)
                .latency(Duration.ofMillis(50))
                .build();
        Run run = Run.on(slow.host(), "health", "--deadline", "0.9");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).containsOnlyOnce("deadline passed").contains("0 errors, 0 warnings");
        assertThat(Run.on(slow.host(), "health", "--deadline", "60").status()).isZero();
    }

    @Test
    void symptomsAreShownWithTheirCause() {
        sim.set(CableFault.degraded(host, LinkWidth.X1));
        host.setCounter(Counter.SYMBOL_ERRORS, 500);

        assertThat(run("health").out())
                .contains("Also: Cable has been corrupting data", "SymbolErrorCounter 500", "The cable's ends:")
                .doesNotContain("Also: The cable's ends");
        assertThat(run("health", "--json").out()).contains("\"symptoms\":[{\"problem\":\"error-counters\"");
    }

    @Test
    void smpsNeedNotTravelByLid() {
        host.setCounter(Counter.SYMBOL_ERRORS, 500);
        List<Run> usual = List.of(run("health"), run("ibqueryerrors"));
        sim.set(MadFault.lost().in(ManagementClass.SUBNET));

        assertThat(List.of(run("health"), run("ibqueryerrors")))
                .isEqualTo(usual)
                .allMatch(run -> run.status() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--counters -k", "-s SymbolErrorCounter -k", "--counters -k --json", "-K"})
    void ibqueryerrorsShowsEveryCountThatItResets(String options) {
        Counter counter = options.contains("-k") ? Counter.SYMBOL_ERRORS : Counter.MULTICAST_RCV_PACKETS;
        host.setCounter(counter, 54_321);

        assertThat(run(("ibqueryerrors " + options).split(" ", -1)).out())
                .containsPattern(counter.specName() + "\\W+(value\\W+)?54321");
        assertThat(host.counter(counter)).isZero();
    }

    @Test
    void ibqueryerrorsReportsTheRestWhenASwitchDiesInMidSweep() {
        host.setCounter(Counter.SYMBOL_ERRORS, 600);
        SimulatedNode dying = sim.switches().getLast();
        dying.ports().forEach(port -> port.setCounter(Counter.RCV_ERRORS, 70));
        AtomicInteger asked = new AtomicInteger();
        sim.set(MadFault.lost().at(dying).in(ManagementClass.PERFORMANCE).matching(_ -> asked.incrementAndGet() > 8));
        Run run = run("ibqueryerrors", "--details", "-k");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("[SymbolErrorCounter == 600", "[PortRcvErrors == 70", "PMA query failures");
        assertThat(run.err()).contains("Cannot read the counters of", "Cannot reset the counters of");
        assertThat(host.counter(Counter.SYMBOL_ERRORS)).isZero();
    }

    @Test
    void ibqueryerrorsDoesNotPassAPortThatItCouldNotRead() {
        sim.set(MadFault.lost().at(host.node()).in(ManagementClass.PERFORMANCE));
        Run run = run("ibqueryerrors");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("1 PMA query failures");
        assertThat(run.err()).contains(host.node().description());
    }

    @Test
    void ibqueryerrorsDoesNotPassAFabricThatItSawInPart() {
        SimulatedFabric tree = SimulatedFabric.fatTree(8);
        assertThat(Run.on(tree.host(), "ibqueryerrors").status()).isZero();

        tree.set(NodeFault.silent(tree.node(5)));
        assertThat(Run.on(tree.host(), "ibqueryerrors").status()).isEqualTo(3);
        assertThat(Run.on(tree.host(), "ibqueryerrors", "-D", "0").status()).isZero();
    }

    @Test
    void planesAreNoDuplicates() {
        Run run = Run.of("--sim=src/test/resources/io/ibmad/cli/files/four-planes.topo", "health", "--routes");

        assertThat(run.out())
                .contains("4 switches, 2 adapters, 11 links: 0 errors, 0 warnings")
                .containsPattern("errors +ok +22 ports");
        assertThat(run.status()).isZero();
    }

    @Test
    void aFileThatDoesNotSayWhereItWasMadeIsEnough(@TempDir Path directory) throws IOException {
        Path report = Files.writeString(
                directory.resolve("ports"), run("ibnetdiscover", "-p").out());
        sim.set(NodeFault.silent(host.node()));
        Run run = run("health", "-i", report.toString());

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .containsPattern("Node stopped answering\n +where +node00003")
                .contains("1 error, 0 warnings");
    }
}
