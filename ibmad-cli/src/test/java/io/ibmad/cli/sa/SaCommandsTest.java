package io.ibmad.cli.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.cli.Run;
import io.ibmad.testkit.SimulatedFabric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ibsim cannot show: whole tables, JSON and bad input. */
class SaCommandsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder()
            .addAdapter("alpha")
            .addAdapter("beta")
            .addAdapter("gamma")
            .addSwitch("leaf", 4)
            .cable("alpha", 1, "leaf", 1)
            .cable("beta", 1, "leaf", 2)
            .cable("gamma", 1, "leaf", 3)
            .build();

    @Test
    void listsAdaptersWithTheirTextMadeHarmless() {
        sim.node("beta").setDescription("be\033[2Jta");
        assertThat(run("saquery -D").out()).isEqualTo("""
                   LID "name"
                ================
                     1  "alpha"
                     2  "be [2Jta"
                     3  "gamma"
                """);
    }

    @Test
    void findsNodesByDescriptionOrMappedName(@TempDir Path directory) throws IOException {
        Path map =
                Files.writeString(directory.resolve("names"), sim.node("gamma").guid() + " \"login\"\n");
        assertThat(run("saquery -L login --node-name-map " + map).out()).isEqualTo("3\n");
        assertThat(run("saquery -O 3 --node-name-map " + map).out()).isEqualTo("login\n");
        assertThat(run("saquery --src-to-dst alpha:gamma").out()).containsPattern("dlid\\.+3\n\t\tslid\\.+1\n");
        sim.node("beta").setDescription("MF0;sw:MQM8700/U1");
        assertThat(run("saquery MF0;sw:MQM8700/U1").out()).containsPattern("lid\\.+2\n");
    }

    @Test
    void refusesToChooseBetweenNodesOfOneName() {
        sim.node("beta").setDescription("gamma");
        assertThat(run("saquery -L gamma").out()).isEqualTo("2\n3\n");
        assertThat(run("saquery -l gamma").err()).contains("2 nodes have the name 'gamma'");
    }

    @Test
    void namesTheMembersOfAGroup() {
        sim.subnetManager()
                .join(
                        Gid.parse("ff12:401b:ffff::ffff:ffff"),
                        List.of(sim.node("beta").port(1)));
        assertThat(run("saquery --smkey 1 -m 0xc000").out())
                .isEqualTo("\t\tPortGid................."
                        + sim.node("beta").port(1).gid() + " (beta)\n");
        assertThat(run("saquery --smkey 1 -m --json").out()).contains("\"name\":\"beta\"");
    }

    @Test
    void hidesKeysUnlessAsked() {
        sim.subnetManager().setKey(0x5ec2e7);
        assertThat(run("saquery --smkey 0x5ec2e7 SMIR").out()
                        + run("saquery --smkey 0x5ec2e7 SMIR --json").out())
                .contains("SM_Key")
                .doesNotContain("5ec2e7");
        assertThat(run("saquery --smkey 0x5ec2e7 SMIR -K").out()).contains("5ec2e7");
    }

    @Test
    void printsJson() {
        assertThat(run("saquery --json LR leaf/2").out())
                .isEqualTo("[{\"FromLID\":4,\"FromPort\":2,\"ToPort\":1,\"ToLID\":2}]\n");
        assertThat(run("saquery --json -S").out()).isEqualTo("[]\n");
        assertThat(run("saquery --json -s").out())
                .startsWith("{\"IsSM\":[{\"EndportLID\":1,")
                .endsWith("\"IsSMdisabled\":[]}\n");
        assertThat(run("ibaddr --json 2").out()).endsWith("\"lid\":2,\"lastLid\":2,\"lmc\":0}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            saquery -p --sl 16           | 2 | SL has 4 bits
            saquery -p --dlid 65536      | 2 | DLID has 16 bits
            saquery -p -M 256            | 2 | MTU 256 is out of range
            saquery PIR 1/256            | 2 | PortNum has 8 bits
            saquery LFTR 4/0/0           | 2 | more parts
            saquery NR 0                 | 2 | LID 0 is out of range
            saquery -L                   | 2 | needs a name
            saquery --src-to-dst 1       | 2 | between source and destination
            saquery IIR fe80:::1         | 2 | IPv6
            saquery -L delta             | 3 | no node has this name
            saquery -O 99                | 3 | no record matches
            saquery PKTR                 | 3 | SM_Key
            ibaddr 0xc000                | 2 | out of range
            ibaddr -G 0x77               | 3 | GUID 0x0000000000000077
            """)
    void failsInOneLine(String line, int status, String cause) {
        Run run = run(line);
        assertThat(run.err()).contains(cause).hasLineCount(1);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            saquery -p -x                | saquery -x     |
            saquery -x --src-to-dst 1:2  | saquery --src-to-dst 1:2 |
            saquery -c -p                | saquery -c     |
            saquery -s -D -N             | saquery -D     |
            saquery -p --mlid 0xc000     | saquery -p     | no use for --mlid
            saquery --slid 1             | saquery        | no use for --slid
            saquery NR 1 2               | saquery NR 1   | no use for '2'
            ibaddr 1 1                   | ibaddr 1       | port number is ignored
            ibaddr -G -D 0               | ibaddr -D 0    |
            """)
    void acceptsWhatTheCToolAccepts(String line, String meaning, String warning) {
        Run run = run(line);
        assertThat(run.out()).isNotEmpty().isEqualTo(run(meaning).out());
        assertThat(run.status()).isZero();
        assertThat(run.err()).matches(warning == null ? "" : ".*" + warning + ".*\n");
    }

    private Run run(String line) {
        return Run.on(sim.host(), line.split(" ", -1));
    }

    @Test
    void capabilityMasksAreNumbersInJson() {
        assertThat(Run.on(sim.host(), "saquery", "--json", "PIR", "1").out())
                .containsPattern("\"CapabilityMask\":\\d+,")
                .containsPattern("\"CapabilityMask2\":\\d+,");
    }
}
