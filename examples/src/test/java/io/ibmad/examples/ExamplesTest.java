package io.ibmad.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private interface Program {
        void main(String[] args) throws Exception;
    }

    private static String output(Program example, String... args) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            example.main(Stream.concat(Stream.of("--sim"), Stream.of(args)).toArray(String[]::new));
        } finally {
            System.setOut(original);
        }
        return output.toString(UTF_8);
    }

    @Test
    void eachRunsOnTheSimulator(@TempDir Path directory) throws Exception {
        assertThat(output(new ReadCounters()::main)).containsPattern("Sent [1-9]\\d* bytes");
        assertThat(output(new SweepFabric()::main).lines())
                .hasSizeGreaterThan(20)
                .allMatch(line -> line.endsWith("bytes sent"));
        assertThat(output(new TracePath()::main)).contains("out of port 1").endsWith("Arrived\n");
        assertThat(output(new ListSwitches()::main)).containsPattern("LID \\d+: .*spine");
        assertThat(output(new WatchTraps()::main, "0")).isEqualTo("Subscribed\n");
        assertThat(output(new FindBadCable()::main, "1"))
                .contains("leaf02 port 10 <-> spine01 port 4", "leaf02 port 3 <-> gpu07");
        String file = directory.resolve("saved").toString();
        assertThat(output(new CheckCabling()::main, file)).startsWith("Saved");
        assertThat(output(new CheckCabling()::main, file)).isEqualTo("0 differences\n");
    }
}
