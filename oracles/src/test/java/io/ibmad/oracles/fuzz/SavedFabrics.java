package io.ibmad.oracles.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ibmad.Fabric;
import io.ibmad.failure.FileFormatException;
import io.ibmad.health.Health;
import io.ibmad.oracles.support.Repository;
import io.ibmad.snapshot.Changes;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.file.TopologyText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A snapshot or a db_csv file, which is opened, checked and compared. */
final class SavedFabrics implements FuzzTarget {
    private static final List<String> SECTIONS = List.of("ABOU", "TOPO", "ANSW");
    private static final int TABLE_OFFSET = 14;
    private static final int HEADER_SIZE = TABLE_OFFSET + 12 * SECTIONS.size();

    private final Path file = Readers.temporaryFile();
    private final List<byte[]> seeds = new ArrayList<>();
    private final List<byte[]> sections = new ArrayList<>();

    static SavedFabrics dbCsv() {
        return new SavedFabrics(target -> target.seeds.add(Files.readAllBytes(
                Repository.root().resolve("ibmad-api/src/test/resources/io/ibmad/snapshot/small.db_csv"))));
    }

    /** A checksum would stop nearly every input, so one that starts with 0, 1 or 2 is that section before it is packed. */
    static SavedFabrics snapshot() {
        return new SavedFabrics(SavedFabrics::takeSnapshot);
    }

    private interface Setup {
        void run(SavedFabrics target) throws IOException;
    }

    private SavedFabrics(Setup setup) {
        try {
            setup.run(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        seeds.add(Arrays.copyOf(seeds.getFirst(), 100));
    }

    private void takeSnapshot() throws IOException {
        SimulatedFabric sim = SimulatedFabric.builder()
                .devices(DeviceProfile.FDR10)
                .addSwitch("leaf", 3)
                .addAdapter("here")
                .addAdapter("silent")
                .cable("here", 1, "leaf", 1)
                .cable("silent", 1, "leaf", 2)
                .build();
        sim.set(NodeFault.silent(sim.node("silent")));
        try (Fabric fabric = Fabric.open(sim.port())) {
            Snapshot.take(fabric).write(file);
        }
        byte[] whole = Files.readAllBytes(file);
        seeds.add(whole);
        int offset = HEADER_SIZE;
        for (int i = 0; i < SECTIONS.size(); i++) {
            int packed = ByteBuffer.wrap(whole).getInt(TABLE_OFFSET + 12 * i + 4);
            byte[] plain = new InflaterInputStream(new ByteArrayInputStream(whole, offset, packed)).readAllBytes();
            sections.add(plain);
            seeds.add(ByteBuffer.allocate(1 + plain.length)
                    .put((byte) i)
                    .put(plain)
                    .array());
            offset += packed;
        }
    }

    private byte[] withSection(int index, byte[] plain) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_SIZE).put(seeds.getFirst(), 0, TABLE_OFFSET);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int i = 0; i < SECTIONS.size(); i++) {
            byte[] section = i == index ? plain : sections.get(i);
            int start = body.size();
            try (OutputStream out = new DeflaterOutputStream(body)) {
                out.write(section);
            }
            header.put(SECTIONS.get(i).getBytes(US_ASCII))
                    .putInt(body.size() - start)
                    .putInt(section.length);
        }
        return ByteBuffer.allocate(HEADER_SIZE + body.size())
                .put(header.array())
                .put(body.toByteArray())
                .array();
    }

    @Override
    public List<byte[]> seeds() {
        return seeds;
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        boolean isSection = input.length > 0 && input[0] >= 0 && input[0] < sections.size();
        Files.write(file, isSection ? withSection(input[0], Arrays.copyOfRange(input, 1, input.length)) : input);
        Snapshot snapshot;
        try {
            snapshot = Snapshot.read(file);
        } catch (FileFormatException e) {
            return Show.all(e);
        }
        try (Fabric saved = Fabric.open(snapshot.port())) {
            Show.all(List.of(
                    snapshot.source(),
                    snapshot.missed(),
                    snapshot.topology().gaps(),
                    TopologyText.full(snapshot.topology())));
            Show.all(new Health(saved).routes().run().findings());
            Show.all(Changes.between(saved, saved).list());
        }
        return true;
    }
}
