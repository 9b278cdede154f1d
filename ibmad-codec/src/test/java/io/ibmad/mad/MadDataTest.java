package io.ibmad.mad;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.congestion.CongestionLog;
import org.junit.jupiter.api.Test;

class MadDataTest {
    @Test
    void aCongestionLogStartsBeforeTheOtherAttributesOfItsClass() {
        Mad log = Mad.request(ManagementClass.CONGESTION_CONTROL, Method.GET, CongestionLog.TYPE.id(), 0)
                .withData(new byte[] {7});
        assertThat(log.bytes()[32]).isEqualTo((byte) 7);
        assertThat(log.data()).hasSize(224).startsWith(7);
    }
}
