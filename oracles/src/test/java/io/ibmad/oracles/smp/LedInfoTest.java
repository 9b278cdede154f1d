package io.ibmad.oracles.smp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.capture.CapturePoint;
import io.ibmad.capture.CaptureWriter;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Command;
import io.ibmad.smp.LedInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neither libibmad nor ibsim knows LedInfo, but Wireshark does. */
class LedInfoTest {
    @Test
    void wiresharkSeesTheLight(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("led.pcap");
        Lid here = new Lid(1);
        try (OutputStream out = Files.newOutputStream(file)) {
            CapturePoint point = new CapturePoint("mlx5_0", 1, here, here, new Gid(Gid.DEFAULT_PREFIX, 1));
            CaptureWriter capture = new CaptureWriter(out, point, Instant.EPOCH);
            for (boolean on : new boolean[] {true, false}) {
                Mad set = Mad.request(ManagementClass.SUBNET, Method.SET, LedInfo.TYPE.id(), 0)
                        .withData(LedInfo.TYPE
                                .builder()
                                .set(LedInfo.LED_MASK, on)
                                .build()
                                .encode());
                capture.write(new CapturedMad(Instant.EPOCH, new Envelope(here, new Lid(2), 0, 0xffff), set));
            }
        }
        String masks = Command.tool(
                        "tshark",
                        "-nr",
                        file.toString(),
                        "-Yinfiniband.mad",
                        "-Tfields",
                        "-einfiniband.ledinfo.ledmask")
                .run()
                .output();
        assertThat(masks.lines().filter(line -> !line.isEmpty()).map(Integer::decode))
                .containsExactly(1, 0);
    }
}
