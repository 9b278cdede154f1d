package io.ibmad.oracles.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
    @TempDir
    Path directory;

    @BeforeAll
    static void requireLibrary() {
        ServedFabric.requireLibrary();
    }

    @Test
    void theProgramRunsOnTheDemoAndItsStatusIsReturned() {
        Result result = Command.ibmad(
                        "simulate", "--", Tools.require("ibqueryerrors").toString(), "--switch")
                .in(directory)
                .run();

        assertThat(result.out()).contains("Errors for", "leaf02");
        assertThat(result.status()).isOne();
    }

    @Test
    void aTwinWithoutAManagerStaysInInit() throws IOException {
        Files.writeString(directory.resolve("pair.topo"), """
                Hca 1 "host"
                [1] "leaf"[1]
                Switch 4 "leaf"
                [1] "host"[1]
                """);

        Result result = Command.ibmad(
                        "simulate",
                        "--no-sm",
                        "pair.topo",
                        "--",
                        Tools.require("iblinkinfo").toString())
                .in(directory)
                .run();

        assertThat(result.output()).contains("Initialize/", "leaf").doesNotContain("Active");
    }
}
