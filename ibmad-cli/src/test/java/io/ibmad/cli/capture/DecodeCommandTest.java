package io.ibmad.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.testkit.SimulatedFabric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecodeCommandTest {
    private Path file;

    @BeforeEach
    void capture(@TempDir Path directory) {
        file = directory.resolve("firmware.pcap");
        Run run = Run.on(SimulatedFabric.fatTree(2).host(), "--capture", file.toString(), "vendstat", "-N", "2");
        assertThat(run.status()).isZero();
    }

    @Test
    void printsWhatACommandCaptured() {
        assertThat(Run.of("decode", file.toString()).out())
                .containsPattern("(?s)#2 \\S+ LID 2 > 1 class 0x0a GetResp\\(GeneralInfo\\)\n.*    PSID:\\.+MT_");
        assertThat(Run.of("decode", "--json", file.toString()).out())
                .hasLineCount(2)
                .contains("\"PSID\":\"MT_");
    }

    @Test
    void aCutFileIsPrintedUpToTheCutAndFails() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 1));

        Run run = Run.of("decode", "-s", file.toString());

        assertThat(run.out()).hasLineCount(1);
        assertThat(run.err()).contains("ends in the middle of frame 3");
        assertThat(run.status()).isEqualTo(2);
    }
}
