package io.ibmad.sa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.link.Mtu;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SaQueryTest {
    private static final SaQuery<PathRecord> PATHS = SaQuery.of(PathRecord.TYPE);

    @Test
    void aZeroCountsAsSetAndTheOriginalStaysUnchanged() {
        assertThat(PATHS.where(PathRecord.SERVICE_LEVEL, 0).componentMask()).isEqualTo(1 << 15);
        assertThat(PATHS.componentMask()).isZero();
    }

    @Test
    void survivesTheWire() {
        SaQuery<PortInfoRecord> query = PortInfoRecord.withCapability(PortCapability.SM);
        byte[] mad = new byte[256];
        SaRequests.encode(query, mad);
        assertThat(mad[20]).isEqualTo((byte) 0x80);
        assertThat(mad[55]).isEqualTo((byte) 0x80);
        assertThat(SaRequests.decode(PortInfoRecord.TYPE, mad)).isEqualTo(query);
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PATHS.where(PathRecord.SERVICE_LEVEL, 16))
                .withMessageContaining("SL has 4 bits");
        assertThatIllegalArgumentException().isThrownBy(() -> PATHS.where(PathRecord.DLID, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> PATHS.where(PathRecord.DGID, new Lid(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> PATHS.where(PathRecord.DLID, new Gid(0, 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PATHS.where(PathRecord.MTU, Selector.EXACTLY, Rate.ofGbps(10)));
        assertThatIllegalArgumentException().isThrownBy(() -> NodeRecord.describedAs("x".repeat(65)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SaQuery.of(PortInfoRecord.TYPE)
                        .where(PortInfoRecord.field(PortInfo.LINK_SPEED_EXT_ACTIVE_2), 1))
                .withMessageContaining("no bit in the component mask");
    }

    @Test
    void ratesCompareBySpeedAndNotByCode() {
        SaQuery<PathRecord> above = PATHS.where(PathRecord.RATE, Selector.GREATER_THAN, Rate.ofGbps(100));
        assertThat(SaMatching.of(above).test(pathOfRate(Rate.ofGbps(120)))).isTrue();
        assertThat(SaMatching.of(above).test(pathOfRate(Rate.ofGbps(100)))).isFalse();
        assertThat(SaMatching.of(above).test(pathOfRate(Rate.ofGbps(50)))).isFalse();
        assertThat(SaMatching.of(above).test(pathOfRate(Rate.of(40)))).isTrue();
    }

    @Test
    void aValueBringsItsSelectorButKeepsOneThatIsSet() {
        assertThat(PATHS.where(PathRecord.MTU, 4))
                .isEqualTo(PATHS.where(PathRecord.MTU, Selector.EXACTLY, Mtu.ofBytes(2048)));
        SaQuery<PathRecord> below = PATHS.where(PathRecord.MTU, Selector.LESS_THAN, Mtu.ofBytes(512));
        assertThat(below.where(PathRecord.MTU, 4).template().mtuSelector()).isEqualTo(Selector.LESS_THAN);
    }

    @Test
    void pathsMatchByPartitionAndIgnoreTheirNumber() {
        PathRecord path = PathRecord.TYPE
                .builder()
                .set(PathRecord.SLID, 1)
                .set(PathRecord.DLID, 2)
                .set(PathRecord.P_KEY, 0xffff)
                .build();
        assertThat(SaMatching.of(PathRecord.between(new Lid(1), new Lid(2)).where(PathRecord.P_KEY, 0x7fff))
                        .test(path))
                .isTrue();
        assertThat(SaMatching.of(PathRecord.between(new Lid(1), new Lid(3))).test(path))
                .isFalse();
        assertThat(SaMatching.of(PATHS.where(PathRecord.REVERSIBLE, true)).test(path))
                .isFalse();
    }

    @Test
    void aCapabilityMatchesAmongOthersAndKeysStayHidden() {
        PortInfo info = PortInfo.TYPE
                .builder()
                .set(PortInfo.CAPABILITY_MASK, 0x4a)
                .set(PortInfo.M_KEY, 0x5ec2e7)
                .build();
        PortInfoRecord port = PortInfoRecord.of(new Lid(1), 1, info);
        assertThat(port.portInfo()).isEqualTo(info);
        assertThat(SaMatching.of(PortInfoRecord.withCapability(PortCapability.SM))
                        .test(port))
                .isTrue();
        assertThat(SaMatching.of(PortInfoRecord.withCapability(PortCapability.SM_DISABLED))
                        .test(port))
                .isFalse();
        SaQuery<PortInfoRecord> byKey =
                SaQuery.of(PortInfoRecord.TYPE).where(PortInfoRecord.field(PortInfo.M_KEY), 0x5ec2e7);
        assertThat(port + port.dump() + byKey).contains("M_Key").doesNotContain("5ec2e7");
    }

    @Test
    void valuesKnowTheirUnitsAndKeepUnknownCodes() {
        assertThat(Rate.of(2)).hasToString("2.5 Gb/s");
        assertThat(Rate.of(24)).hasToString("1200 Gb/s");
        assertThat(Rate.of(25)).hasToString("1600 Gb/s");
        assertThat(pathOfRate(Rate.of(63)).rate().gbps()).isEmpty();
        assertThat(PacketLifetime.of(18).duration()).isEqualTo(Duration.ofNanos(1L << 30));
        assertThat(PacketLifetime.of(63).duration())
                .isEqualTo(PacketLifetime.of(62).duration().multipliedBy(2));
    }

    private static PathRecord pathOfRate(Rate rate) {
        return PathRecord.TYPE.builder().set(PathRecord.RATE, rate.code()).build();
    }
}
