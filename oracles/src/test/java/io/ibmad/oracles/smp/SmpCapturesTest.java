package io.ibmad.oracles.smp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.SmpHeader;
import io.ibmad.oracles.support.Repository;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SMPs that real hardware sent. */
class SmpCapturesTest {
    private static final int DATA = 64;

    @Test
    void portInfoOfAnNdrAdapter() throws IOException {
        String hex = Files.readString(Repository.sharedData("captures/ndr-portinfo-dr-response.hex"));
        byte[] mad = HexFormat.of().parseHex(hex.replaceAll("\\s", ""));
        SmpHeader route = SmpHeader.TYPE.decode(mad);
        PortInfo port = PortInfo.TYPE.decode(mad, DATA);

        assertThat(MadHeader.ATTRIBUTE_ID.get(mad, 0)).isEqualTo(PortInfo.TYPE.id());
        assertThat(route.isReturning()).isTrue();
        assertThat(Arrays.copyOf(route.initialPath(), route.hopCount() + 1)).containsExactly(0, 1, 54);
        assertThat(port.lid()).isEqualTo(new Lid(27251));
        assertThat(port.masterSmLid()).isEqualTo(new Lid(4));
        assertThat(port.capabilityMask()).isEqualTo(0xa751e848L);
        assertThat(port.capabilityMask2()).isEqualTo(0x0432);
        assertThat(port.linkSpeedActive()).isZero();
        assertThat(port.linkSpeedExtActive()).isEqualTo(8);
        assertThat(port.link(port, null)).hasToString("4x NDR Active/LinkUp");
        assertThat(port.link(port, null).dataBitsPerSecond()).isEqualTo(400_000_000_000L);
    }

    @ParameterizedTest
    @CsvSource({"2, 0x923a", "13, 0x923d", "42, 0x92b1"})
    void smInfoOfAMaster(int frame, long activity) throws IOException {
        byte[] mad = madOfFrame(frame);
        SmInfo manager = SmInfo.TYPE.decode(mad, DATA);

        assertThat(MadHeader.ATTRIBUTE_ID.get(mad, 0)).isEqualTo(SmInfo.TYPE.id());
        assertThat(manager.guid()).isEqualTo(new Guid(0x0002c9020020b4ddL));
        assertThat(manager.priority()).isZero();
        assertThat(manager.state()).isEqualTo(SmState.MASTER);
        assertThat(manager.actCount()).isEqualTo(activity);
    }

    private static byte[] madOfFrame(int frame) throws IOException {
        byte[] file = Files.readAllBytes(Repository.sharedData("captures/2008-erf-infiniband.pcap"));
        ByteBuffer pcap = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int record = 24;
        for (int skipped = 1; skipped < frame; skipped++) {
            record += 16 + pcap.getInt(record + 8);
        }
        int mad = record + 16 + 44;
        return Arrays.copyOfRange(file, mad, mad + MadHeader.MAD_SIZE);
    }
}
