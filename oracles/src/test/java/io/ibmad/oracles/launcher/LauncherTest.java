package io.ibmad.oracles.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the launchers on the classes under test. Training takes seconds, so a script in front of the real JVM stands in
 * for it; the tests on the real kernel use a real cache.
 */
class LauncherTest {
    private static final String JAVA = """
            #!/usr/bin/env bash
            [[ $* == *io.ibmad.cli.Training ]] || exec "$REAL_JAVA" "$@"
            echo trained >>trainings
            [[ -z ${SIGNAL:-} ]] || kill "-$SIGNAL" $PPID
            exit 1
            """;

    @TempDir
    private Path home;

    @BeforeEach
    void install() throws IOException {
        Path root = Repository.root();
        executable("bin/ibmad", Files.readString(root.resolve("ibmad-cli/src/archive/ibmad")));
        executable("lib/launch.sh", Files.readString(Repository.script("launch.sh")));
        executable("checkout/ibmad", Files.readString(root.resolve("ibmad")));
        executable("checkout/scripts/launch.sh", Files.readString(Repository.script("launch.sh")));
        executable("runtime/bin/java", JAVA);
        Files.writeString(home.resolve("runtime/release"), "JAVA_VERSION=\"25\"\n");

        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        String classPath = Stream.of(System.getProperty("java.class.path").split(":", -1))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" "));
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        new JarOutputStream(Files.newOutputStream(home.resolve("lib/ibmad-cli.jar")), manifest).close();
    }

    @ParameterizedTest
    @CsvSource({
        "IBMAD_JAVA_OPTIONS, '', ibstat, Serial",
        "IBMAD_JAVA_OPTIONS, '', counters --top 20, G1",
        "IBMAD_JAVA_OPTIONS, -XX:+UseParallelGC, exporter, Parallel",
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC, ibstat, G1"
    })
    void theCollectorSuitsTheCommandUnlessTheUserChoseOne(String variable, String value, String line, String used) {
        Result result = shell(variable + "='" + value + " -XX:+PrintCommandLineFlags' bin/ibmad " + line + " --help");
        assertThat(result.output()).contains("-XX:+Use" + used + "GC", "Usage: ibmad");
    }

    @ParameterizedTest
    @CsvSource({"IBMAD_JAVA_OPTIONS=-XX:+NoSuchOption, NoSuchOption", "ulimit -v 200000;, ''"})
    void aJvmThatCannotStartIsAFailureAndNoFinding(String prefix, String cause) {
        Result result = shell(prefix + " bin/ibmad --sim health");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("ibmad: Java does not start", cause).hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalDuringTrainingRunsNothingAndTheNextRunTrainsAgain(String signal, int status) throws IOException {
        shell("cd checkout; mkdir -p ibmad-cli/{src/main,target/launcher}; touch {.,ibmad-cli}/pom.xml;"
                        + " cd ibmad-cli/target/launcher; cp ../../../../lib/*.jar .; touch built")
                .output();
        Result stopped =
                shell("SIGNAL=" + signal + " exec env --default-signal=INT checkout/ibmad --sim perfquery -r 2 1");
        assertThat(stopped).extracting(Result::status, Result::out, Result::err).containsExactly(status, "", "");

        assertThat(shell("checkout/ibmad -V && checkout/ibmad -V").output()).hasLineCount(2);
        // The second training failed by itself, which is not tried again.
        assertThat(Files.readAllLines(home.resolve("trainings"))).hasSize(2);
    }

    @Test
    void aFileNameNeedNotBeAsciiInTheCLocale() {
        String file = "$'\\xc3\\xa9.topo'";
        Result result = shell("export LC_ALL=C; bin/ibmad --sim ibnetdiscover >" + file + " && bin/ibmad ibswitches -i "
                + file + " && rm " + file);
        assertThat(result.output()).contains("leaf01");
    }

    @Test
    void aReaderThatLeavesEndsTheCommandQuietlyAndAFullDiskDoesNot() {
        Result gone = shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; bin/ibmad --help >&4");
        assertThat(gone).extracting(Result::status, Result::err).containsExactly(141, "");

        Result full = shell("bin/ibmad --help >/dev/full");
        assertThat(full.status()).isEqualTo(2);
        assertThat(full.err()).contains("Cannot write the output");
    }

    @Test
    void aFileThatIsTooLargeForTheHeapIsNamedWithTheRemedy() {
        Result result = shell("yes '# comment' | head -c 40000000 >large.topo;"
                + " IBMAD_JAVA_OPTIONS=-Xmx24m bin/ibmad ibhosts -i large.topo");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains("large.topo: it does not fit the Java heap", "-Xmx")
                .hasLineCount(1);
    }

    @Test
    void aCheckoutThatCannotBeBuiltInSaysSo() throws IOException {
        // Permissions do not stop root, but a file where the directory should be does.
        Files.createFile(home.resolve("checkout/ibmad-cli"));

        Result result = shell("checkout/ibmad ibstat");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("cannot be written to").hasLineCount(1);
    }

    private void executable(String name, String text) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private Result shell(String script) {
        return Command.tool("bash", "-c", script)
                .in(home)
                .with(Map.of(
                        "JAVA_HOME",
                        home.resolve("runtime").toString(),
                        "REAL_JAVA",
                        System.getProperty("java.home") + "/bin/java"))
                .run();
    }
}
