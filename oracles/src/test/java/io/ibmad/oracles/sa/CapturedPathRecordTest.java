package io.ibmad.oracles.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.link.Mtu;
import io.ibmad.oracles.support.Repository;
import io.ibmad.sa.PacketLifetime;
import io.ibmad.sa.Rate;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.Selector;
import io.ibmad.sa.record.PathRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A PathRecord exchange that was captured on real hardware. */
class CapturedPathRecordTest {
    @Test
    void ourQueryEqualsTheCapturedOne() throws IOException {
        SaQuery<PathRecord> captured = SaRequests.decode(PathRecord.TYPE, mad(32));
        PathRecord wanted = captured.template();
        SaQuery<PathRecord> ours = SaQuery.of(PathRecord.TYPE)
                .where(PathRecord.DGID, wanted.dgid())
                .where(PathRecord.SGID, wanted.sgid())
                .where(PathRecord.TRAFFIC_CLASS, 0)
                .where(PathRecord.NUMB_PATH, 1)
                .where(PathRecord.P_KEY, PKey.DEFAULT);
        assertThat(ours.componentMask()).isEqualTo(0x340c);
        assertThat(ours).isEqualTo(captured);
    }

    @Test
    void theReplyDecodesAndMatchesTheQuery() throws IOException {
        PathRecord path = PathRecord.TYPE.decode(mad(33), SaHeader.SIZE);
        assertThat(path.dlid()).isEqualTo(new Lid(2));
        assertThat(path.slid()).isEqualTo(new Lid(4));
        assertThat(path.pKey()).isEqualTo(PKey.DEFAULT);
        assertThat(path.mtu()).isEqualTo(Mtu.ofBytes(2048));
        assertThat(path.rate()).isEqualTo(Rate.ofGbps(10));
        assertThat(path.packetLifetime()).isEqualTo(PacketLifetime.of(0x12));
        assertThat(new Selector[] {path.mtuSelector(), path.rateSelector(), path.packetLifetimeSelector()})
                .containsOnly(Selector.EXACTLY);
        assertThat(SaMatching.of(SaRequests.decode(PathRecord.TYPE, mad(32))).test(path))
                .isTrue();
    }

    /** Skips the file's header of 24 bytes, each frame's of 16, and 44 bytes of ERF and packet headers. */
    private static byte[] mad(int frame) throws IOException {
        byte[] file = Files.readAllBytes(Repository.sharedData("captures/2008-erf-infiniband.pcap"));
        ByteBuffer numbers =
                ByteBuffer.wrap(file).order(file[0] == (byte) 0xa1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int start = 24;
        for (int i = 1; i < frame; i++) {
            start += 16 + numbers.getInt(start + 8);
        }
        return Arrays.copyOfRange(file, start + 16 + 44, start + 16 + 44 + 256);
    }
}
