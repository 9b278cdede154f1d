package io.ibmad.oracles.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.mad.Mad;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Packets that real adapters sent. */
class PublishedCaptureTest {
    private final Path erf = Repository.sharedData("captures/2008-erf-infiniband.pcap");

    @Test
    void decodePrintsTheMadsAmongOtherTraffic() {
        List<String> messages =
                List.of(Command.ibmad("decode", erf.toString()).run().output().split("\n\n"));

        assertThat(messages).hasSize(6 + 2 + 9);
        assertThat(messages.stream().filter(text -> text.contains("GetResp(SMInfo)")))
                .allSatisfy(text -> assertThat(text).contains("0x0002c9020020b4dd"))
                .map(text -> Integer.decode(text.replaceFirst("(?s).*SmActivity:\\.+(\\w+).*", "$1")))
                .containsExactly(0x923a, 0x923d, 0x92b1);
        assertThat(messages)
                .filteredOn(text -> text.contains("LID 1 > 4 SubnAdm GetResp(PathRecord)"))
                .singleElement()
                .asString()
                .containsPattern("(?s)ComponentMask:\\.+0x0+340c.*DLID:\\.+2\n.*SLID:\\.+4\n.*0xffff");
    }

    @Test
    void anotherProgramsCaptureReplays() {
        List<CapturedMad> messages = new ArrayList<>();
        CaptureReader.read(erf, messages::add);
        Mad query = messages.stream()
                .filter(message -> message.toString().endsWith("Get(PathRecord)"))
                .findFirst()
                .orElseThrow()
                .mad();

        try (Fabric fabric = Fabric.open(Replay.of(erf))) {
            PathRecord path =
                    fabric.raw().call(fabric.localPort().smLid(), query).data(PathRecord.TYPE);
            assertThat(path.slid()).isEqualTo(fabric.localPort().lid()).isEqualTo(new Lid(4));
            assertThat(path.dlid()).isEqualTo(new Lid(2));
        }
    }

    @Test
    void anNdrSwitchsResponseIsRecognised() throws IOException {
        String hex = Files.readString(Repository.sharedData("captures/ndr-portinfo-dr-response.hex"));
        byte[] bytes = HexFormat.of().parseHex(hex.replaceAll("\\s", ""));

        CapturedMad message = new CapturedMad(
                Instant.EPOCH, new Envelope(Lid.PERMISSIVE, Lid.PERMISSIVE, 0, 0xffff), Mad.of(bytes, bytes.length));

        assertThat(((PortInfo) message.attributes().getFirst()).lid()).isEqualTo(new Lid(27251));
    }
}
