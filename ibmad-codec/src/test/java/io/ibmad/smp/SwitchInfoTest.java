package io.ibmad.smp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwitchInfoTest {
    @ParameterizedTest
    @CsvSource({
        "1024, 0, 0xc3ff",
        "1024, 0xbfff, 0xbfff",
        "1024, 0xc005, 0xc005",
        "1024, 0xffff, 0xc3ff",
        "0xffff, 0, 0xfffe",
        "0, 0, 0xbfff"
    })
    void theMulticastTableEndsAtItsTopWithinItsCapacity(int capacity, int top, int last) {
        SwitchInfo info = SwitchInfo.TYPE
                .builder()
                .set(SwitchInfo.MULTICAST_FDB_CAP, capacity)
                .set(SwitchInfo.MULTICAST_FDB_TOP, top)
                .build();
        assertThat(info.lastMulticastLid()).isEqualTo(last);
    }
}
