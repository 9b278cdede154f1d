package io.ibmad.smp;

import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkSpeed.Family;
import io.ibmad.link.LinkStatus;
import org.jspecify.annotations.Nullable;

/**
 * Works out the state of a link from the four generations of speed fields. A field counts only if the capability mask
 * of the end port announces it, since other devices leave arbitrary values there.
 */
record LinkDecoder(
        PortInfo port, PortInfo endPort, @Nullable MellanoxExtendedPortInfo mellanox) {
    private static final int FDR10 = LinkSpeed.FDR10.code();

    LinkStatus status() {
        LinkModes supported = supported();
        return new LinkStatus(
                port.portState(), port.physicalState(), port.linkWidthActive(), speed(), supported, enabled(supported));
    }

    LinkSpeed speed() {
        if (hasExtended2() && port.linkSpeedExtActive2() != 0) {
            return LinkSpeed.of(Family.EXTENDED_2, port.linkSpeedExtActive2());
        }
        if (hasExtended() && port.linkSpeedExtActive() != 0) {
            return LinkSpeed.of(Family.EXTENDED, port.linkSpeedExtActive());
        }
        LinkSpeed legacy = LinkSpeed.of(Family.LEGACY, port.linkSpeedActive());
        boolean fdr10 = mellanox != null && (mellanox.linkSpeedActive() & FDR10) != 0;
        return fdr10 && legacy.equals(LinkSpeed.QDR) ? LinkSpeed.FDR10 : legacy;
    }

    private LinkModes supported() {
        return LinkModes.ofWidths(port.linkWidthSupported())
                .plusSpeeds(Family.LEGACY, port.linkSpeedSupported())
                .plusSpeeds(Family.MELLANOX, mellanox == null ? 0 : mellanox.linkSpeedSupported() & FDR10)
                .plusSpeeds(Family.EXTENDED, hasExtended() ? port.linkSpeedExtSupported() : 0)
                .plusSpeeds(Family.EXTENDED_2, hasExtended2() ? port.linkSpeedExtSupported2() : 0);
    }

    private LinkModes enabled(LinkModes supported) {
        int widths = port.linkWidthEnabled();
        int legacy = port.linkSpeedEnabled();
        int extended = switch (port.linkSpeedExtEnabled()) {
            case PortInfo.NO_EXTENDED_SPEEDS -> 0;
            case PortInfo.ALL_EXTENDED_SPEEDS -> supported.speedMask(Family.EXTENDED);
            default -> port.linkSpeedExtEnabled();
        };
        return LinkModes.ofWidths(widths == PortInfo.ALL_WIDTHS ? supported.widthMask() : widths)
                .plusSpeeds(Family.LEGACY, legacy == PortInfo.ALL_SPEEDS ? port.linkSpeedSupported() : legacy)
                .plusSpeeds(Family.MELLANOX, mellanox == null ? 0 : mellanox.linkSpeedEnabled() & FDR10)
                .plusSpeeds(Family.EXTENDED, hasExtended() ? extended : 0)
                .plusSpeeds(Family.EXTENDED_2, hasExtended2() ? port.linkSpeedExtEnabled2() : 0);
    }

    private boolean hasExtended() {
        return endPort.has(PortCapability.EXTENDED_SPEEDS);
    }

    private boolean hasExtended2() {
        return hasExtended() && endPort.has(PortCapability.EXTENDED_SPEEDS_2);
    }
}
