package io.ibmad.internal.umad;

import static io.ibmad.transport.MadAddress.DEFAULT_P_KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.TransportException;
import io.ibmad.internal.linux.Errno;
import io.ibmad.transport.Timekeeper;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PKeyTableTest implements Timekeeper {
    private final FakeLinux linux = new FakeLinux();
    private final FakeLinux.Port port = linux.port("mlx5_0", 1);
    private PKeyTable table;
    private long now;

    @BeforeEach
    void open() throws IOException {
        Sysfs sysfs = new Sysfs(linux);
        table = new PKeyTable(sysfs, sysfs.port("mlx5_0", 1), this);
    }

    @ParameterizedTest
    @CsvSource({"0x7fff, 0xffff, 1", "0x8001, 0x7fff, 1", "0x8001, 0x8002, 0"})
    void theDefaultIsFullThenLimitedMembershipThenTheFirstEntry(String first, String second, int index) {
        port.with("pkeys/0", first).with("pkeys/1", second);
        assertThat(table.indexOf(DEFAULT_P_KEY)).isEqualTo(index);
    }

    @Test
    void aKeyIsFoundOnceTheSubnetManagerAddsItWithEitherMembership() {
        assertThatThrownBy(() -> table.indexOf(0x8005))
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("no member of partition 0x8005");
        port.with("pkeys/1", "0x0005");
        sleepUntil(1_000_000_000);
        assertThat(table.indexOf(0x8005)).isEqualTo(1);
    }

    @Test
    void aWrongKeyReadsTheTableOnceASecond() {
        linux.openedFiles.clear();
        for (int millis = 0; millis < 2000; millis += 10) {
            sleepUntil(millis * 1_000_000L);
            assertThatThrownBy(() -> table.indexOf(0x8005)).isInstanceOf(TransportException.class);
        }
        assertThat(linux.openedFiles)
                .filteredOn(path -> path.endsWith("pkeys/0"))
                .hasSize(2);
    }

    @Test
    void aTableThatCannotBeReadForAMomentKeepsItsEntries() {
        port.with("pkeys/0", "0x8001").with("pkeys/1", "0xffff");
        assertThat(table.indexOf(DEFAULT_P_KEY)).isEqualTo(1);

        linux.fileError = Errno.EMFILE;
        table.doubt();
        sleepUntil(1_000_000_000);
        assertThat(table.indexOf(DEFAULT_P_KEY)).isEqualTo(1);
        assertThat(table.keyAt(0)).isEqualTo(0x8001);
    }

    @Test
    void aMovedKeyIsFoundAfterADoubtOrARequest() {
        assertThat(table.indexOf(DEFAULT_P_KEY)).isZero();
        port.with("pkeys/0", "0x8001").with("pkeys/1", "0xffff");
        table.doubt();
        sleepUntil(1_000_000_000);
        assertThat(table.indexOf(DEFAULT_P_KEY)).isEqualTo(1);

        port.with("pkeys/0", "0xffff").with("pkeys/1", "0x8001");
        assertThat(table.indexOf(table.keyAt(1))).isEqualTo(1);
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public void sleepUntil(long deadline) {
        now = deadline;
    }

    @Override
    public Instant instant() {
        return Instant.EPOCH.plusNanos(now);
    }
}
