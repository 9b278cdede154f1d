package io.ibmad.smp;

import static io.ibmad.smp.PortCapability.EXTENDED_SPEEDS;
import static io.ibmad.smp.PortCapability.EXTENDED_SPEEDS_2;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.internal.wire.Capabilities;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkDecodingTest {
    private static final PortInfo PLAIN = endPort();
    private static final PortInfo EXTENDED = endPort(EXTENDED_SPEEDS);
    private static final PortInfo EXTENDED_2 = endPort(EXTENDED_SPEEDS, EXTENDED_SPEEDS_2);
    private static final MellanoxExtendedPortInfo FDR10 = MellanoxExtendedPortInfo.TYPE
            .builder()
            .set(MellanoxExtendedPortInfo.LINK_SPEED_ACTIVE, 1)
            .build();

    private static PortInfo endPort(PortCapability... capabilities) {
        return Capabilities.announce(PortInfo.TYPE.builder(), List.of(capabilities))
                .build();
    }

    private static AttributeBuilder<PortInfo> qdr() {
        return PortInfo.TYPE
                .builder()
                .set(PortInfo.PORT_STATE, 4)
                .set(PortInfo.PHYSICAL_STATE, 5)
                .set(PortInfo.LINK_WIDTH_ACTIVE, 2)
                .set(PortInfo.LINK_SPEED_ACTIVE, 4);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, 0, 0, 1x SDR, 2",
        "8, 2, 0, 0, 12x DDR, 48",
        "4, 4, 0, 0, 8x QDR, 64",
        "2, 4, 1, 0, 4x FDR, 54",
        "2, 4, 2, 0, 4x EDR, 100",
        "16, 4, 4, 0, 2x HDR, 100",
        "2, 0, 8, 0, 4x NDR, 400",
        "2, 0, 8, 1, 4x XDR, 800",
        "2, 0, 8, 2, 4x ?(EXTENDED_2:2), 0",
        "32, 4, 0, 0, ?(32) QDR, 0"
    })
    void theNewestFieldInUseGivesTheSpeed(int width, int legacy, int extended, int second, String text, long gbps) {
        LinkStatus link = qdr().set(PortInfo.LINK_WIDTH_ACTIVE, width)
                .set(PortInfo.LINK_SPEED_ACTIVE, legacy)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, extended)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE_2, second)
                .build()
                .link(EXTENDED_2, null);
        assertThat(link).hasToString(text + " Active/LinkUp");
        assertThat(link.dataBitsPerSecond() / 1_000_000_000).isEqualTo(gbps);
    }

    @ParameterizedTest
    @CsvSource({"1, 5, true", "2, 5, true", "4, 6, true", "4, 0, true", "4, 2, false", "4, 3, false", "1, 4, false"})
    void thePhysicalStateDecidesWhetherAPortIsUpWhereItCan(int logical, int physical, boolean up) {
        PortInfo port = qdr().set(PortInfo.PORT_STATE, logical)
                .set(PortInfo.PHYSICAL_STATE, physical)
                .build();

        assertThat(port.isUp()).isEqualTo(up);
        assertThat(port.link(PLAIN, null).isUp()).isEqualTo(up);
    }

    @Test
    void onlyTheEndPortsCapabilitiesMakeAFieldValid() {
        PortInfo port = Capabilities.announce(qdr(), List.of(EXTENDED_SPEEDS, EXTENDED_SPEEDS_2))
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, 2)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE_2, 1)
                .build();
        PortInfo secondMaskNotAnnounced =
                EXTENDED.toBuilder().set(PortInfo.CAPABILITY_MASK_2, 0x0800).build();
        assertThat(port.link(PLAIN, null).speed()).isEqualTo(LinkSpeed.QDR);
        assertThat(port.link(secondMaskNotAnnounced, null).speed()).isEqualTo(LinkSpeed.EDR);
        assertThat(port.link(port, null).speed()).isEqualTo(LinkSpeed.XDR);
    }

    @Test
    void fdr10HidesBehindQdrOnly() {
        PortInfo fdr = qdr().set(PortInfo.LINK_SPEED_EXT_ACTIVE, 1).build();
        assertThat(qdr().build().mayBeFdr10(EXTENDED)).isTrue();
        assertThat(qdr().build().link(EXTENDED, FDR10).speed()).isEqualTo(LinkSpeed.FDR10);
        assertThat(fdr.mayBeFdr10(EXTENDED)).isFalse();
        assertThat(fdr.link(EXTENDED, FDR10).speed()).isEqualTo(LinkSpeed.FDR);
    }

    @Test
    void aDownPortHasNoWidthOrSpeed() {
        PortInfo down = qdr().set(PortInfo.PORT_STATE, 1)
                .set(PortInfo.PHYSICAL_STATE, 2)
                .build();
        assertThat(down.link(PLAIN, null)).hasToString("Down/Polling");
        assertThat(down.link(PLAIN, null).dataBitsPerSecond()).isZero();
        assertThat(down.claimedSpeed(PLAIN, null)).isEqualTo(LinkSpeed.QDR);
    }

    @Test
    void theCodesForAllAndNoneAreNotMasks() {
        AttributeBuilder<PortInfo> port = qdr().set(PortInfo.LINK_WIDTH_SUPPORTED, 19)
                .set(PortInfo.LINK_SPEED_SUPPORTED, 1)
                .set(PortInfo.LINK_SPEED_EXT_SUPPORTED, 6)
                .set(PortInfo.LINK_WIDTH_ENABLED, 255)
                .set(PortInfo.LINK_SPEED_ENABLED, 15);
        LinkStatus all = port.set(PortInfo.LINK_SPEED_EXT_ENABLED, 31).build().link(EXTENDED, null);
        LinkStatus none = port.set(PortInfo.LINK_SPEED_EXT_ENABLED, 30).build().link(EXTENDED, null);
        assertThat(all.enabled()).isEqualTo(all.supported()).hasToString("[1x, 2x, 4x] [SDR, EDR, HDR]");
        assertThat(all.supported().widest()).isEqualTo(LinkWidth.X4);
        assertThat(all.enabled().commonWith(none.enabled()).fastest()).isEqualTo(LinkSpeed.SDR);
    }
}
