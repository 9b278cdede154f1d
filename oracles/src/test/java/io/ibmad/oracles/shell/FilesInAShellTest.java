package io.ibmad.oracles.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.internal.codec.AtomicFile;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own shows: redirections, limits and signals. */
class FilesInAShellTest {
    /** Saves a file so large that a signal can arrive in the middle. */
    static final class Saver {
        private Saver() {}

        public static void main(String[] args) throws IOException {
            AtomicFile.write(Path.of("saved"), "x".repeat(1 << 26));
        }
    }

    @TempDir
    private Path folder;

    /** Runs a script in which {@code "$@"} is the command. */
    private Command shell(String script) {
        List<String> words = new ArrayList<>(List.of("-c", script, "sh"));
        words.addAll(Command.ibmad().words());
        return Command.tool("bash", words.toArray(String[]::new)).in(folder);
    }

    @Test
    void standardOutputIsWrittenToAndNeverReplaced() throws IOException {
        Files.writeString(folder.resolve("log"), "earlier\n");
        shell("{ \"$@\" --sim ibnetdiscover /dev/stdout; echo later; } >> log")
                .run()
                .output();
        assertThat(folder.resolve("log"))
                .content()
                .startsWith("earlier\n#\n# Topology file")
                .endsWith("\nlater\n");
    }

    @Test
    void aDashIsAStandardStream() {
        assertThat(shell("\"$@\" --sim ibnetdiscover - | \"$@\" ibswitches -")
                        .run()
                        .output())
                .startsWith("Switch\t: ");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aReportReadsItsTopologyOnceSoThatItMayBeAPipe() {
        String script = """
        "$@" --sim ibnetdiscover saved && "$@" --sim dump_fts > tables &&
        cat saved | "$@" routes -i - --tables tables && cat saved | "$@" ibnetverify -i - -f saved""";
        assertThat(shell(script).run().output()).contains(" 0 unreachable, 0 unchecked", "Differences: 0");
    }

    @Test
    void aFileThatExhaustsTheHeapIsNamed() {
        Result run = shell(
                        "yes '#' | head -c 60000000 | gzip -1 > big.gz; JAVA_TOOL_OPTIONS=-Xmx32m \"$@\" ibhosts big.gz")
                .run();
        assertThat(run.err()).contains("Cannot read big.gz: it does not fit the Java heap");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aCaptureThatCannotGrowIsReportedAtOnceAndStaysReadable() {
        Result run = shell("ulimit -f 8; \"$@\" --sim --capture full.pcap ibswitches")
                .run();
        assertThat(run.err()).contains("The capture full.pcap ends here");
        assertThat(run.status()).isNotZero();
        List<CapturedMad> mads = new ArrayList<>();
        CaptureReader.read(folder.resolve("full.pcap"), mads::add);
        assertThat(mads).isNotEmpty();
    }

    @Test
    void anExporterWhoseCaptureIsFullStopsWithoutAStackTrace() {
        try (Command.Running exporter = shell("ulimit -f 8; exec \"$@\" --sim --capture full.pcap exporter --listen 0")
                .start()) {
            exporter.awaitOutput("/metrics");
            assertThat(exporter.terminate().err())
                    .contains("ibmad: The capture full.pcap ends here")
                    .doesNotContain("Exception");
        }
    }

    @Test
    void aSignalLeavesNoDraftBehind() {
        try (Command.Running saver = Command.java(Saver.class).in(folder).start()) {
            Await.until("the saving has begun", () -> folder.toFile().list().length > 0);
            saver.terminate();
        }
        assertThat(folder.toFile().listFiles())
                .allMatch(file -> file.getName().equals("saved") && file.length() == 1 << 26);
    }
}
