package io.ibmad.health.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.FileFormatException;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsTest {
    @TempDir
    Path directory;

    private Thresholds read(String text) throws IOException {
        return Thresholds.read(Files.writeString(directory.resolve("thresholds"), text));
    }

    @Test
    void readsAFileAsPeopleSaveIt() throws IOException {
        assertThat(read("\uFEFF# limits\r\n\r\n  vl15dropped = 0x10 # ours\r\nSymbolErrorCounter=3\r\n")
                        .limits())
                .containsExactly(Map.entry(Counter.VL15_DROPPED, 16L), Map.entry(Counter.SYMBOL_ERRORS, 3L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SymbolErorCounter=1", "PortXmitData=1", "VL15Dropped", "VL15Dropped=", "VL15Dropped=1,000"})
    void namesTheLineThatMakesNoSense(String line) {
        assertThatThrownBy(() -> read("PortRcvErrors=1\n" + line))
                .isInstanceOf(FileFormatException.class)
                .hasMessageContaining("line 2");
    }

    @Test
    void comparesUnsigned() {
        assertThat(Thresholds.DEFAULT.isExceeded(Counter.RCV_ERRORS, new CounterValue.Exact(-40)))
                .isTrue();
    }
}
