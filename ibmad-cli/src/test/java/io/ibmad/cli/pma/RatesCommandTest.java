package io.ibmad.cli.pma;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.Flow;
import io.ibmad.testkit.SimulatedFabric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatesCommandTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);

    @TempDir
    Path directory;

    @BeforeEach
    void startFlows() {
        sim.start(Flow.between(sim.node(2), sim.node(3), 1_000_000_000));
        sim.start(Flow.between(sim.node(6), sim.node(7), 5_000_000_000L));
    }

    private Run watch(Runnable meanwhile, String... options) {
        String[] args = Stream.concat(Stream.of("counters", "--interval", "2", "--count", "1"), Stream.of(options))
                .toArray(String[]::new);
        CompletableFuture<Run> run = CompletableFuture.supplyAsync(() -> Run.on(sim.host(), args));
        sim.clock().awaitSleepers(1);
        meanwhile.run();
        sim.advance(Duration.ofSeconds(2));
        return run.join();
    }

    @Test
    void theBusiestLinkComesFirstAndItsNameStaysText() {
        sim.node(6).setDescription("\033[2Jevil");
        Run run = watch(() -> sim.node(6).port(1).addToCounter(Counter.SYMBOL_ERRORS, 3), "--top", "4");

        List<String> rows = run.out().lines().skip(3).toList();
        assertThat(rows).hasSize(4).allMatch(row -> row.matches(".* (499\\d|500\\d)\\.\\d +20\\.0 .*"));
        assertThat(rows.getFirst() + rows.get(1)).contains("evil");
        assertThat(run.out()).contains("SymbolErrorCounter +3").doesNotContain("\033");
        assertThat(run.status()).isZero();
    }

    @Test
    void listedPortsAreShownAloneAndOneThatDoesNotExistIsNamed() throws IOException {
        Path file = Files.writeString(directory.resolve("ports"), "2 1\n6 1\n999 1\n");
        Run run = watch(() -> {}, "--ports", file.toString());

        assertThat(run.out()).hasLineCount(5).containsPattern("(?s) 6 +1 .* 20\\.0 .* 2 +1 .* 4\\.0 ");
        assertThat(run.err()).contains("999").hasLineCount(1);
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void jsonHasNullForARateThatIsNotKnown() throws IOException {
        sim.advance(Duration.ofSeconds(10));
        Path file = Files.writeString(directory.resolve("ports"), "2 1\n");
        Run run = watch(sim.node(2).port(1)::resetCounters, "--json", "--ports", file.toString());

        assertThat(run.out())
                .hasLineCount(1)
                .contains("\"quality\":\"MEASURED\"", "\"xmitBytesPerSecond\":null", "\"exact\":false");
    }
}
