package io.ibmad.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.Survey;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.SmState;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFileTest {
    /**
     * Never write this file again: it stands for the files that users have. It was taken of the simulator's {@code
     * fatTree(6, 4)}, with the faults that the first test finds, in two samples a minute apart.
     */
    private static final Path VERSION_1 = Path.of("src/test/resources/io/ibmad/snapshot/version-1.snap");

    @TempDir
    Path folder;

    @Test
    void aFileOfVersion1OpensWhole() throws Exception {
        Snapshot snapshot = Snapshot.read(VERSION_1);
        assertThat(snapshot.source().toString()).endsWith("version-1.snap, 2026-01-01 00:01:00 UTC, simulated");
        assertThat(snapshot.missed()).hasSize(2);
        Topology topology = snapshot.topology();
        assertThat(topology).hasToString("5 switches, 5 adapters, 0 routers, 11 links, 1 gaps");
        assertThat(topology.gaps().getFirst().toString()).contains("is up, peer unknown", "no answer to 3 attempts");
        Port noisy = topology.port(new Lid(2)).orElseThrow();
        assertThat(noisy.link().orElseThrow().isDegraded()).isTrue();
        try (Fabric fabric = Fabric.open(snapshot.port())) {
            Survey survey = fabric.survey(topology);
            assertThat(survey.counters().answered()).hasSize(21);
            assertThat(survey.counters().unconfirmed()).isEmpty();
            assertThat(fabric.perfCounters(2, 1).get(Counter.SYMBOL_ERRORS).exact())
                    .hasValue(1234);
            assertThat(fabric.perfCounters(noisy.peer().orElseThrow().lid(), PmaAttribute.ALL_PORTS)
                            .get(Counter.XMIT_DISCARDS)
                            .exact())
                    .hasValue(7);
            assertThatThrownBy(() -> fabric.perfCounters(3, 1)).isInstanceOf(MadTimeoutException.class);
            assertThatThrownBy(() -> fabric.perfCounters(4, 1)).isInstanceOf(MadStatusException.class);
            assertThat(fabric.subnet().pKeys(noisy.guid().orElseThrow(), 1)).contains(new PKey(0x8042));
            assertThat(fabric.subnet().smInfo().state()).isEqualTo(SmState.MASTER);
            assertThat(fabric.raw().generalInfo(noisy.lid()).firmwareVersion()).hasToString("20.39.1002");
            assertThat(fabric.administration().getTable(McMemberRecord.TYPE)).isNotEmpty();
            assertThat(fabric.administration().getTable(NodeRecord.TYPE)).hasSize(11);
            assertThat(new TableReader(fabric).multicast(topology).missed()).isEmpty();
            assertThat(RouteAnalysis.of(
                                    topology,
                                    new TableReader(fabric).unicast(topology).tables())
                            .hopHistogram())
                    .isEqualTo(Map.of(1, 4L, 3, 16L));
            assertThat(survey.physics().ports(topology.ports()).answered()).hasSize(25);
            assertThat(survey.physics()
                            .modules(List.of(noisy))
                            .get(noisy)
                            .orElseThrow()
                            .serialNumber())
                    .isEqualTo("S00000200M01");
            assertThat(survey.physics().bitErrors().get(noisy).orElseThrow().raw())
                    .hasToString("2e-6");

            fabric.clock().sleepUntil(1);
            assertThat(Duration.ofNanos(fabric.clock().nanos()).toSeconds()).isEqualTo(60);
            assertThat(fabric.perfCounters(5, 1).get(Counter.RCV_ERRORS).exact().orElseThrow())
                    .isBetween(120L, 130L);
        }
    }

    @Test
    void whatALaterReleaseAddsIsPassedOver() throws IOException {
        Map<String, byte[]> sections = Sections.unpack(Files.readAllBytes(VERSION_1));
        sections.replaceAll((_, bytes) -> Arrays.copyOf(bytes, bytes.length + 9));
        sections.put("MORE", new byte[100]);
        assertThat(Snapshot.read(save(Sections.pack(sections))).topology().links())
                .hasSize(11);
    }

    @Test
    void aCutFileIsRefusedWhereverItEnds() throws IOException {
        byte[] whole = Files.readAllBytes(VERSION_1);
        for (int length = 7; length < whole.length; length += length < 60 ? 1 : 211) {
            Path cut = save(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Snapshot.readTopology(cut))
                    .isInstanceOf(FileFormatException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @Test
    void aChangedBitIsNoticedWhereverItIs() throws IOException {
        byte[] whole = Files.readAllBytes(VERSION_1);
        for (int at = 0; at < whole.length; at += at < 60 ? 1 : 97) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 1;
            assertThatThrownBy(() -> Snapshot.read(save(damaged)), "byte %d", at)
                    .isInstanceOf(FileFormatException.class);
        }
    }

    @Test
    void aNewerVersionATextCopyAndAHugeFileNameTheirCause() throws IOException {
        assertThatThrownBy(() -> readAfter(file -> file.putShort(10, (short) 2)))
                .hasMessageContaining("version 2")
                .hasMessageContaining("newer ibmad");
        assertThatThrownBy(() -> readAfter(file -> file.put(7, (byte) '\n'))).hasMessageContaining("copied as text");
        assertThatThrownBy(() -> readAfter(file -> file.putInt(46, 1 << 30))).hasMessageContaining("limit of 1 GiB");
        assertThatThrownBy(() -> readAfter(file -> file.putInt(46, 1 << 29)))
                .hasMessageContaining("does not unpack to");
    }

    @Test
    void aGzippedSnapshotIsNotTakenForText() throws IOException {
        Path packed = folder.resolve("night.snap.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(VERSION_1, out);
        }
        assertThatThrownBy(() -> Snapshot.read(packed)).hasMessageContaining("opens only as a plain file");
    }

    private void readAfter(Consumer<ByteBuffer> change) throws IOException {
        byte[] bytes = Files.readAllBytes(VERSION_1);
        change.accept(ByteBuffer.wrap(bytes));
        Snapshot.read(save(bytes));
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("changed.snap"), bytes);
    }
}
