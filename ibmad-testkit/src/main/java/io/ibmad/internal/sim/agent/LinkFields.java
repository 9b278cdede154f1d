package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkSpeed.Family;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;

/** Spreads a port's widths and speeds over the four generations of fields that carry them, and gathers them again. */
final class LinkFields {
    private static final int ALL_EXTENDED_SPEEDS_2 = 7;

    private LinkFields() {}

    static void write(Port port, AttributeBuilder<PortInfo> info) {
        LinkModes supported = port.supported();
        LinkModes enabled = port.enabled();
        LinkSpeed speed = port.mode().speed();
        int extended = enabled.speedMask(Family.EXTENDED);
        boolean noneEnabled = extended == 0 && supported.speedMask(Family.EXTENDED) != 0;
        info.set(PortInfo.LINK_WIDTH_SUPPORTED, supported.widthMask())
                .set(PortInfo.LINK_WIDTH_ENABLED, enabled.widthMask())
                .set(PortInfo.LINK_WIDTH_ACTIVE, port.mode().width().code())
                .set(PortInfo.LINK_SPEED_SUPPORTED, supported.speedMask(Family.LEGACY))
                .set(PortInfo.LINK_SPEED_ENABLED, enabled.speedMask(Family.LEGACY))
                .set(PortInfo.LINK_SPEED_ACTIVE, (speed.family() == Family.LEGACY ? speed : LinkSpeed.QDR).code())
                .set(PortInfo.LINK_SPEED_EXT_SUPPORTED, supported.speedMask(Family.EXTENDED))
                .set(PortInfo.LINK_SPEED_EXT_ENABLED, noneEnabled ? PortInfo.NO_EXTENDED_SPEEDS : extended)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, code(speed, Family.EXTENDED))
                .set(PortInfo.LINK_SPEED_EXT_SUPPORTED_2, supported.speedMask(Family.EXTENDED_2))
                .set(PortInfo.LINK_SPEED_EXT_ENABLED_2, enabled.speedMask(Family.EXTENDED_2))
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE_2, code(speed, Family.EXTENDED_2));
    }

    static MellanoxExtendedPortInfo mellanox(Port port) {
        return port.node.writtenOrZero(MellanoxExtendedPortInfo.TYPE, port.number).toBuilder()
                .set(
                        MellanoxExtendedPortInfo.LINK_SPEED_SUPPORTED,
                        port.supported().speedMask(Family.MELLANOX))
                .set(MellanoxExtendedPortInfo.LINK_SPEED_ENABLED, port.enabled().speedMask(Family.MELLANOX))
                .set(
                        MellanoxExtendedPortInfo.LINK_SPEED_ACTIVE,
                        code(port.mode().speed(), Family.MELLANOX))
                .build();
    }

    /** What a Set(PortInfo) enables. */
    static LinkModes enabledBy(PortInfo set, Port port, boolean knowsExtendedSpeeds) throws Refusal {
        LinkModes now = port.enabled();
        LinkModes all = port.supported();
        int extended = knowsExtendedSpeeds ? set.linkSpeedExtEnabled() : 0;
        int extended2 = knowsExtendedSpeeds ? set.linkSpeedExtEnabled2() : 0;
        boolean extendedOff = extended == PortInfo.NO_EXTENDED_SPEEDS;
        LinkModes wanted = LinkModes.ofWidths(
                        mask(set.linkWidthEnabled(), PortInfo.ALL_WIDTHS, now.widthMask(), all.widthMask()))
                .plusSpeeds(Family.MELLANOX, now.speedMask(Family.MELLANOX))
                .plusSpeeds(Family.LEGACY, mask(set.linkSpeedEnabled(), PortInfo.ALL_SPEEDS, port, Family.LEGACY))
                .plusSpeeds(
                        Family.EXTENDED,
                        extendedOff ? 0 : mask(extended, PortInfo.ALL_EXTENDED_SPEEDS, port, Family.EXTENDED))
                .plusSpeeds(
                        Family.EXTENDED_2,
                        extendedOff ? 0 : mask(extended2, ALL_EXTENDED_SPEEDS_2, port, Family.EXTENDED_2));
        return supportedBy(port, wanted);
    }

    static LinkModes enabledBy(MellanoxExtendedPortInfo set, Port port) throws Refusal {
        LinkModes now = port.enabled();
        LinkModes wanted = LinkModes.ofWidths(now.widthMask());
        for (Family family : Family.values()) {
            wanted = wanted.plusSpeeds(
                    family, family == Family.MELLANOX ? set.linkSpeedEnabled() : now.speedMask(family));
        }
        return supportedBy(port, wanted);
    }

    private static LinkModes supportedBy(Port port, LinkModes wanted) throws Refusal {
        Refusal.unlessValid(wanted.equals(wanted.commonWith(port.supported())));
        return wanted;
    }

    private static int mask(int field, int everything, Port port, Family family) {
        return mask(
                field,
                everything,
                port.enabled().speedMask(family),
                port.supported().speedMask(family));
    }

    /** In a Set, 0 leaves the mask as it is, and one value enables all that is supported. */
    private static int mask(int field, int everything, int current, int supported) {
        return field == 0 ? current : field == everything ? supported : field;
    }

    private static int code(LinkSpeed speed, Family family) {
        return speed.family() == family ? speed.code() : 0;
    }
}
