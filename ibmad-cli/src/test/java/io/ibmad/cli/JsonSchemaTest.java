package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion.VersionFlag;
import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.link.LinkWidth;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.snapshot.Change;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Gap;
import io.ibmad.topology.diff.Difference;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each command prints with {@code --json} is what the published schema says. */
class JsonSchemaTest {
    private static final Path SCHEMA = Path.of("../docs/ibmad.schema.json");
    private static final JsonSchemaFactory SCHEMAS = JsonSchemaFactory.getInstance(VersionFlag.V202012);

    /** One line for each form of output. A word after {@code @} is a file. The lines that change a port come last. */
    private static final List<String> CASES = """
            ibstat
            ibstatus
            perfquery LEAF 1
            perfquery -x -a LEAF
            perfquery -E LEAF 1
            counters
            counters --ports @ports
            counters --interval 1 --count 2
            phy
            phy leaf0000 2
            phy --cables
            smpquery nodeinfo LEAF
            smpquery nodedesc LEAF
            smpquery portinfo LEAF 1
            smpquery pkeys 1
            smpquery guidinfo 1
            smpquery sl2vl LEAF 1
            smpquery vlarb LEAF 1
            smpdump LEAF 0x10
            sminfo
            saquery
            saquery -c
            saquery -s
            saquery -m
            saquery LR
            saquery PIR 1
            ibaddr 2
            ibccquery cp LEAF
            ibccquery ci LEAF
            ibccquery -r cl LEAF
            ibccquery sp LEAF
            ibccquery cs 1
            ibccquery ct 1
            ibping -c1 2
            ibping -c1 3
            ibping -S
            vendstat -N LEAF
            ibnetdiscover
            ibnetdiscover -l
            ibnetdiscover -i @topology
            ibhosts
            ibswitches
            ibrouters
            ibnodes
            iblinkinfo
            ibnetverify -f @topology
            ibnetverify -f @plan.csv
            ibroute LEAF
            ibroute -M -a LEAF 0xc000 0xc001
            dump_fts
            ibtracert 1 2
            ibtracert 1 4
            routes
            routes --crossing leaf0000 2
            decode @capture
            health --routes --phy --expect @plan.csv --since @snapshot
            health --local
            ibqueryerrors --details --data
            snapshot --force @later
            diff @snapshot
            diff @later @snapshot
            exporter --listen 127.0.0.1:0
            completion
            ibportstate LEAF 1
            ibportstate LEAF 2 disable
            ibqueryerrors -k -K
            """.lines().toList();

    @TempDir
    Path directory;

    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(12, 8).build();

    @Test
    void everyCommandHasACaseAndADefinition() throws IOException {
        List<String> commands = new ArrayList<>(Commands.all().keySet());
        // It prints what another program does, and refuses the option.
        commands.remove("simulate");

        assertThat(CASES.stream().map(JsonSchemaTest::command)).hasSameElementsAs(commands);
        assertThat(schema().get("anyOf").findValuesAsText("$ref"))
                .hasSameElementsAs(
                        commands.stream().map(name -> "#/$defs/" + name).toList());
    }

    @TestFactory
    Stream<DynamicTest> onASoundFabric() throws IOException {
        saveFiles();
        assertThat(run("health").status()).isZero();
        return cases();
    }

    @TestFactory
    Stream<DynamicTest> onABrokenFabric() throws IOException {
        saveFiles();
        breakFabric();
        assertThat(run("diff --json @snapshot").out())
                .contains(
                        "NodeSilent",
                        "CableMissing",
                        "LidChanged",
                        "FirmwareChanged",
                        "MasterChanged",
                        "BitErrorsGrew");
        assertThat(run("ibnetdiscover --json").out()).contains("UnknownPeer");
        assertThat(run("health --json").out()).contains("\"healthy\":false,\"complete\":false");
        return cases();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"node\":\"0x=>\"node\":\"leaf",
                "\"port\":=>\"number\":",
                "\"lid\":=>\"guid\":1,\"lid\":",
                "\"saturated\":false=>\"saturated\":0"
            })
    void anotherShapeIsRefused(String change) {
        String document = run("counters --json").out();
        String[] parts = change.split("=>", -1);

        assertThat(definition("counters").validate(document.replace(parts[0], parts[1]), InputFormat.JSON))
                .isNotEmpty();
    }

    /** A member {@code type} is the name of a class, so renaming or adding one must show here. */
    @ParameterizedTest
    @ValueSource(classes = {Gap.class, Difference.class, Change.class, IbmadException.class})
    void theSchemaListsEveryType(Class<?> sealed) throws IOException {
        String name = sealed == IbmadException.class
                ? "failure"
                : sealed.getSimpleName().toLowerCase(Locale.ROOT);
        Stream<String> listed = schema().get("$defs").get(name).findValues("enum").stream()
                .flatMap(values -> StreamSupport.stream(values.spliterator(), false))
                .map(JsonNode::asText);

        assertThat(listed)
                .hasSameElementsAs(Stream.of(sealed.getPermittedSubclasses())
                        .map(Class::getSimpleName)
                        .toList());
    }

    @Test
    void findingsJoinCountersOnNodeAndPort() throws IOException {
        SimulatedPort bad = sim.node(3).port(1);
        // With equal names, only the GUID can tell the two apart.
        sim.node(2).setDescription(bad.node().description());
        bad.setCounter(Counter.SYMBOL_ERRORS, 4821);
        JsonNode health =
                new ObjectMapper().readTree(run("health --only errors --json").out());
        JsonNode counters = new ObjectMapper().readTree(run("counters --json").out());

        JsonNode found = health.at("/findings/0/ports/0");
        assertThat(found.get("node").asText()).isEqualTo(bad.node().guid().toString());
        assertThat(counters.get("ports"))
                .filteredOn(row -> row.get("node").equals(found.get("node"))
                        && row.get("port").equals(found.get("port")))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.get("name")).isEqualTo(found.get("name"));
                    assertThat(row.get("lid")).isEqualTo(found.get("lid"));
                    assertThat(row.at("/counters/SymbolErrorCounter/value").asLong())
                            .isEqualTo(4821);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"counters", "perfquery 3 1", "ibqueryerrors", "ibnetverify -f @topology"})
    void aSaturatedCounterIsTheSameEverywhere(String line) throws IOException {
        Files.writeString(directory.resolve("topology"), run("ibnetdiscover").out());
        sim.node(3).setProfile(DeviceProfile.QDR);
        sim.node(3).port(1).setCounter(Counter.SYMBOL_ERRORS, 65535);

        assertThat(run(line + " --json").out()).contains("\"SymbolErrorCounter\":{\"value\":65535,\"saturated\":true}");
    }

    private Stream<DynamicTest> cases() {
        Fabric server = Fabric.open(sim.node(2).open());
        var _ = new Ping(server).serve("two");
        return CASES.stream()
                .map(line -> dynamicTest(line, () -> validate(line)))
                .onClose(server::close);
    }

    private void validate(String line) {
        Run run = run(line + " --json");
        JsonSchema definition = definition(command(line));

        assertThat(run.err()).doesNotContain("Internal error");
        assertThat(run.out()).as(run.err()).isNotEmpty();
        run.out()
                .lines()
                .forEach(document -> assertThat(definition.validate(document, InputFormat.JSON))
                        .isEmpty());
    }

    private void saveFiles() throws IOException {
        Files.writeString(directory.resolve("ports"), "2 1\n4 1\n");
        Files.writeString(
                directory.resolve("topology"),
                run("ibnetdiscover --capture @capture").out());
        Files.writeString(
                directory.resolve("plan.csv"), run("ibnetdiscover --plan").out());
        sim.advance(Duration.ofMinutes(10));
        run("snapshot @snapshot");
    }

    private void breakFabric() {
        sim.node(10).setProfile(sim.node(10).profile().withFirmware("20.40.1000"));
        sim.subnetManager().failOverTo(sim.node(11).port(1));
        sim.set(CableFault.pulled(sim.node("leaf0001").port(5)));
        sim.set(NodeFault.silent(sim.node(4)));
        sim.set(NodeFault.switchedOff(sim.node(5)));
        sim.set(CableFault.degraded(sim.node(6).port(1), LinkWidth.X1));
        sim.set(CableFault.bitErrors(sim.node(2).port(1), 1e-9));
        sim.set(PhysicalFault.noise(sim.node(3).port(1), 1e-4));
        sim.set(SubnetFault.lidsSwapped(sim.node(7).port(1), sim.node(8).port(1)));
        sim.advance(Duration.ofMinutes(10));
        sim.set(SubnetFault.misrouted(sim.switches().getFirst(), new Lid(9), 2));
        sim.switches().getFirst().setAdaptiveRouting(true);
        sim.set(NodeFault.silent(sim.switches().getLast()));
    }

    /** Runs a command line. One that serves until it is stopped is stopped as soon as it has printed. */
    private Run run(String line) {
        boolean serves = line.startsWith("exporter") || line.startsWith("ibping -S");
        StringWriter out = new StringWriter() {
            @Override
            public void flush() {
                if (serves && !toString().isEmpty()) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        StringWriter err = new StringWriter();
        String[] args = Stream.of(
                        line.replace("LEAF", sim.node("leaf0000").lid().toString())
                                .split(" ", -1))
                .map(word -> word.startsWith("@")
                        ? directory.resolve(word.substring(1)).toString()
                        : word)
                .toArray(String[]::new);
        int status = Main.run(sim.host(), new PrintWriter(out), new PrintWriter(err), args);
        var _ = Thread.interrupted();
        return new Run(status, out.toString(), err.toString());
    }

    private static String command(String line) {
        return line.split(" ", -1)[0];
    }

    private static JsonNode schema() throws IOException {
        return new ObjectMapper().readTree(SCHEMA.toFile());
    }

    private static JsonSchema definition(String command) {
        return SCHEMAS.getSchema(
                SchemaLocation.of(SCHEMA.toAbsolutePath().normalize().toUri() + "#/$defs/" + command));
    }
}
