package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.Method;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCounters;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.Replay;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyText;
import io.ibmad.vendor.Pong;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordAndReplayTest {
    private static final Lid PEER = new Lid(2);

    private final SimulatedFabric sim = SimulatedFabric.fatTree(64);
    private Path file;

    @BeforeEach
    void name(@TempDir Path directory) {
        file = directory.resolve("incident.pcap");
    }

    @Test
    void aDiscoveryReplaysWithoutTheFabricOrItsKey() throws IOException {
        Topology recorded;
        try (Fabric fabric =
                Fabric.builder().mKey(0x5ec2e75ec2e7L).capture(file).open(sim.port())) {
            recorded = fabric.discover();
        }
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(file))).doesNotContain("5ec2e7");

        try (Fabric fabric = Fabric.open(Replay.of(file))) {
            Topology replayed = fabric.discover();
            assertThat(replayed.nodes()).hasSameSizeAs(sim.nodes());
            assertThat(Difference.between(recorded, replayed)).isEmpty();
            assertThat(fabric.localPort().guid()).isEqualTo(sim.localPort().guid());
        }
    }

    @Test
    void aTroubledDiscoveryReplaysWithItsGapsAndItsDuration() {
        sim.set(NodeFault.silent(sim.node(9)));
        sim.set(MadFault.lost().withProbability(0.05));
        sim.set(MadFault.reordered(Duration.ofMillis(1)));
        Topology recorded;
        try (Fabric fabric = Fabric.builder().capture(file).open(sim.port())) {
            recorded = fabric.discover();
        }

        Replay replay = Replay.of(file);
        try (Fabric fabric = Fabric.open(replay)) {
            Topology replayed = fabric.discover();
            assertThat(TopologyText.standard(replayed)).isEqualTo(TopologyText.standard(recorded));
            assertThat(replayed.gaps()).isNotEmpty().hasToString(recorded.gaps().toString());
            assertThat(replay.clock().instant()).isEqualTo(sim.clock().instant());
        }
    }

    @Test
    void answersAndSilenceComeBackInTheirOrderAndNothingIsMadeUp() {
        PortCounters before;
        PortCounters after;
        try (Fabric fabric = Fabric.builder().capture(file).open(sim.port())) {
            before = counters(fabric);
            sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, 9);
            after = counters(fabric);
            sim.set(NodeFault.silent(sim.node(2)));
            assertThatThrownBy(() -> counters(fabric)).isInstanceOf(MadTimeoutException.class);
        }

        try (Fabric fabric = Fabric.open(Replay.of(file))) {
            assertThat(counters(fabric)).isEqualTo(before).isNotEqualTo(after);
            assertThat(counters(fabric)).isEqualTo(after);
            assertThatThrownBy(() -> counters(fabric)).isInstanceOf(MadTimeoutException.class);
            assertThatThrownBy(() -> fabric.perfCounters(3, 1))
                    .isInstanceOf(TransportException.class)
                    .hasMessageContaining("no such request as LID 1 > 3 Perf Get");
        }
    }

    @Test
    void requestsFromOthersArriveOnceClaimed() {
        SimulatedFabric live = SimulatedFabric.builder().fatTree(4).realTime().build();
        try (Fabric server = Fabric.builder().capture(file).open(live.port());
                Fabric client = Fabric.open(live.node(2).open())) {
            new Ping(server).serve("one");
            new Ping(client).send(new Lid(1));
        }

        try (Fabric fabric = Fabric.open(Replay.of(file))) {
            CompletableFuture<Lid> sender = new CompletableFuture<>();
            fabric.raw().serve(Pong.CLASS, Set.of(Method.GET), (request, source) -> {
                sender.complete(source.lid());
                return request.response(MadStatus.OK);
            });
            assertThat(sender).succeedsWithin(Duration.ofSeconds(20)).isEqualTo(PEER);
        }
    }

    @Test
    void aFileThatCannotBeWrittenFailsTheOpening() {
        assertThatThrownBy(() -> Fabric.builder().capture(file.resolve("x")).open(sim.port()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("Cannot write the capture");
    }

    @Test
    void anEarlierCaptureIsKept() throws IOException {
        List<byte[]> captures = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            try (Fabric fabric = Fabric.builder().capture(file).open(sim.port())) {
                counters(fabric);
            }
            captures.add(Files.readAllBytes(file));
        }
        assertThat(Path.of(file + ".1")).hasBinaryContent(captures.get(0));
        assertThat(Path.of(file + ".2")).hasBinaryContent(captures.get(1));
        assertThat(captures.get(2)).hasSameSizeAs(captures.get(0)).isNotEqualTo(captures.get(0));
    }

    private static PortCounters counters(Fabric fabric) {
        return fabric.performance().get(PortCounters.TYPE, PEER, 1);
    }
}
