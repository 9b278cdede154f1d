package io.ibmad.cli.smp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.notice.Notice;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class SmpdumpKeysTest {
    @Test
    void theKeyThatANoticeQuotesIsHidden() {
        String header = "82000001010000070001";
        byte[] badMKeyTrap = HexFormat.of().parseHex(header + "00".repeat(14) + "1122334455667788" + "00".repeat(32));
        assertThat(SmpdumpCommand.hideKey(Notice.TYPE.id(), badMKeyTrap)).isEqualTo(header + "xx".repeat(54));
        assertThat(HexFormat.of().formatHex(badMKeyTrap)).isEqualTo(header + "00".repeat(54));
    }
}
