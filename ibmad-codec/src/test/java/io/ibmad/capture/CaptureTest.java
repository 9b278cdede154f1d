package io.ibmad.capture;

import static io.ibmad.mad.ManagementClass.ADMINISTRATION;
import static io.ibmad.mad.ManagementClass.SUBNET;
import static io.ibmad.mad.ManagementClass.SUBNET_DIRECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
    private static final long KEY = 0x5ec2e75ec2e75ec2L;
    private static final Instant TIME = Instant.parse("2026-03-04T05:06:07.123456789Z");
    private static final Envelope WAY = new Envelope(new Lid(0x9abc), new Lid(4), 9, 0x8001);
    private static final CapturePoint POINT =
            new CapturePoint("mlx5_0", 2, new Lid(4), new Lid(1), Gid.parse("fe80::7"));
    private static final PortInfo PORT_INFO =
            PortInfo.TYPE.builder().set(PortInfo.M_KEY, KEY).build();
    private static final SmInfo SM_INFO =
            SmInfo.TYPE.builder().set(SmInfo.SM_KEY, KEY).build();
    private static final int FRAME = 16 + 16 + 290;

    @TempDir
    Path directory;

    private final List<CapturedMad> read = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {256, 24, 99})
    void aMadComesBackWithItsTimeAndEnvelopeEvenIfDamaged(int length) throws IOException {
        byte[] mad = Arrays.copyOf(mad(new ManagementClass(9, 1, 0), Method.GET, PORT_INFO), length);

        assertThat(CaptureReader.read(save(capture(mad)), read::add)).contains(POINT);

        assertThat(read).singleElement().returns(TIME, CapturedMad::time).returns(WAY, CapturedMad::envelope);
        assertThat(read.getFirst().mad().bytes()).isEqualTo(mad);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 25, 1000})
    void aTableComesBackWhole(int records) throws IOException {
        CaptureReader.read(save(capture(table(records))), read::add);

        assertThat(read.getFirst().mad().bytes()).hasSize(56 + 72 * records);
        assertThat(read.getFirst().attributes())
                .extracting(record -> ((PortInfoRecord) record).endPortLid().value())
                .isEqualTo(IntStream.range(0, records).boxed().toList());
    }

    @Test
    void aTableWhoseEndIsMissingDoesNotPassForWhole() throws IOException {
        byte[] file = capture(table(50));
        CaptureReader.read(save(Arrays.copyOf(file, file.length - 9 * FRAME)), read::add);

        assertThatThrownBy(() -> SaTable.decode(
                        PortInfoRecord.TYPE, read.getFirst().mad().bytes()))
                .isInstanceOf(MalformedMadException.class);
    }

    @Test
    void noKeyReachesTheFile() throws IOException {
        byte[] smp = mad(SUBNET_DIRECTED, Method.SET, PORT_INFO);
        SmpHeader.M_KEY.set(smp, 0, KEY);
        byte[] query = mad(ADMINISTRATION, Method.GET, SmInfoRecord.of(new Lid(1), SM_INFO));
        SaHeader.SM_KEY.set(query, 0, KEY);
        byte[] trap = mad(
                ADMINISTRATION,
                Method.REPORT,
                Notice.TYPE.builder().set(Notice.TRAP_NUMBER, 256).build());
        ByteBuffer.wrap(trap).putLong(56 + 24, KEY);
        byte[] cutInsideAKey = Arrays.copyOf(table(9), 56 + 8 * 72 + 4 + 6);

        byte[] file = capture(smp, query, trap, mad(SUBNET, Method.GET_RESPONSE, SM_INFO), table(40), cutInsideAKey);

        assertThat(HexFormat.of().formatHex(file)).doesNotContain("5ec2");
    }

    @ParameterizedTest
    @CsvSource({
        "'', not a pcap file",
        "0a0d0d0a1c0000004d3c2b1a01000000ffffffffffffffff, editcap -F pcap",
        "d4c3b2a1020004000000000000000000ffff000001000000, link type is 1",
        "a1b2c3d40002000400000000000000000000ffff000000c50000, middle of frame 1",
        "d4c3b2a1020004000000000000000000ffff0000c50000000000000000000000ffffffff00000000, 4294967295 bytes"
    })
    void aBadFileIsRefusedByName(String hex, String problem) throws IOException {
        Path file = save(HexFormat.of().parseHex(hex));
        assertThatThrownBy(() -> CaptureReader.read(file, read::add))
                .isInstanceOf(FileFormatException.class)
                .hasMessageContainingAll(file.toString(), problem);
    }

    @Test
    void damageGivesMessagesOrATypedFailure() throws IOException {
        byte[] clean = capture(mad(SUBNET_DIRECTED, Method.GET, PORT_INFO), table(4));
        Random random = new Random(5);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] damaged = clean.clone();
            random.ints(12, 0, clean.length).forEach(at -> damaged[at] = (byte) random.nextInt());
            try {
                CaptureReader.read(save(damaged), read::add);
            } catch (FileFormatException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 999);
        assertThat(read)
                .allSatisfy(mad ->
                        assertThat(mad + "" + mad.headers() + mad.attributes()).startsWith("LID "));
    }

    private static byte[] mad(ManagementClass managementClass, Method method, Attribute<?> attribute) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, managementClass, method, attribute.type().id(), 0);
        attribute.encode(mad, managementClass.dataOffset());
        return mad;
    }

    private static byte[] table(int records) {
        return SaTable.encode(
                mad(
                        ADMINISTRATION,
                        Method.GET_TABLE,
                        PortInfoRecord.TYPE.builder().build()),
                IntStream.range(0, records)
                        .mapToObj(lid -> PortInfoRecord.of(new Lid(lid), 1, PORT_INFO))
                        .toList());
    }

    private static byte[] capture(byte[]... messages) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CaptureWriter writer = new CaptureWriter(file, POINT, TIME);
        for (byte[] message : messages) {
            writer.write(new CapturedMad(TIME, WAY, Mad.of(message, message.length)));
        }
        return file.toByteArray();
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("test.pcap"), bytes);
    }
}
