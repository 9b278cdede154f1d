package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.link.LinkModes;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import java.util.List;
import java.util.Map;

/** Applies a Set of PortInfo or PortInfoExtended, wholly or not at all. */
final class PortSetter {
    private static final int NO_CHANGE = 0;

    private static final List<Field<PortInfo>> PLAIN_SETTINGS = List.of(
            PortInfo.M_KEY_LEASE_PERIOD,
            PortInfo.MASTER_SM_SL,
            PortInfo.VL_HIGH_LIMIT,
            PortInfo.INIT_TYPE_REPLY,
            PortInfo.VL_STALL_COUNT,
            PortInfo.HOQ_LIFE,
            PortInfo.PARTITION_ENFORCEMENT_INBOUND,
            PortInfo.PARTITION_ENFORCEMENT_OUTBOUND,
            PortInfo.P_KEY_VIOLATIONS,
            PortInfo.Q_KEY_VIOLATIONS,
            PortInfo.SUBNET_TIMEOUT,
            PortInfo.LOCAL_PHY_ERRORS,
            PortInfo.OVERRUN_ERRORS);

    private static final List<Field<PortInfo>> KEPT_IF_ZERO =
            List.of(PortInfo.OPERATIONAL_VLS, PortInfo.LINK_DOWN_DEFAULT_STATE);

    private static final Map<Field<PortInfoExtended>, Field<PortInfoExtended>> SUPPORTED_BY_ENABLED = Map.of(
            PortInfoExtended.FDR_FEC_MODE_ENABLED, PortInfoExtended.FDR_FEC_MODE_SUPPORTED,
            PortInfoExtended.EDR_FEC_MODE_ENABLED, PortInfoExtended.EDR_FEC_MODE_SUPPORTED,
            PortInfoExtended.HDR_FEC_MODE_ENABLED, PortInfoExtended.HDR_FEC_MODE_SUPPORTED,
            PortInfoExtended.NDR_FEC_MODE_ENABLED, PortInfoExtended.NDR_FEC_MODE_SUPPORTED);

    private PortSetter() {}

    static void apply(PortInfo set, int modifier, Port port, Subnet subnet) throws Refusal {
        LinkModes enabled = LinkFields.enabledBy(set, port, PortInfo.knowsExtendedSpeeds(modifier));
        int physical = set.physicalState().code();
        PortState state = set.portState();
        int mtu = (int) set.get(PortInfo.NEIGHBOR_MTU);
        Refusal.unlessValid(physical <= PhysicalState.DISABLED.code()
                && (physical != PhysicalState.DISABLED.code() || port.number != 0)
                && mayEnter(port, state)
                && mtu <= port.node.mtuCode()
                && set.get(PortInfo.OPERATIONAL_VLS) <= Attributes.VL_CAP
                && (!port.hasWrongLid() || set.lid().value() == port.lid()));

        AttributeBuilder<PortInfo> settings = Attributes.portInfo(port, 0).toBuilder();
        PLAIN_SETTINGS.forEach(field -> settings.set(field, set.get(field)));
        KEPT_IF_ZERO.stream()
                .filter(field -> set.get(field) != NO_CHANGE)
                .forEach(field -> settings.set(field, set.get(field)));
        port.node.write(settings.build(), port.number);
        port.enable(enabled);
        if (mtu != NO_CHANGE) {
            port.setMtuCode(mtu);
        }
        if (port.isEndPort()) {
            port.mKey.set(set.mKey(), set.mKeyProtectBits(), set.mKeyViolations());
            port.setGidPrefix(set.gidPrefix());
            port.assignLid(port.hasWrongLid() ? port.assignedLid() : set.lid().value(), set.lmc());
            port.setSmLid(set.masterSmLid().value());
        }
        if (physical != NO_CHANGE) {
            port.setDisabled(physical == PhysicalState.DISABLED.code());
        }
        if (physical != NO_CHANGE || state.equals(PortState.DOWN)) {
            subnet.bounce(port);
        } else if (state.code() != NO_CHANGE) {
            port.enter(state);
        }
    }

    static void apply(PortInfoExtended set, Port port) throws Refusal {
        PortInfoExtended now = Attributes.portInfoExtended(port);
        AttributeBuilder<PortInfoExtended> settings = now.toBuilder();
        for (var masks : SUPPORTED_BY_ENABLED.entrySet()) {
            long enabled = set.get(masks.getKey());
            Refusal.unlessValid((enabled & ~now.get(masks.getValue())) == 0);
            settings.set(masks.getKey(), enabled);
        }
        port.node.write(settings.build(), port.number);
    }

    private static boolean mayEnter(Port port, PortState wanted) {
        boolean isNext = (wanted.equals(PortState.ARMED) && port.state().equals(PortState.INIT))
                || (wanted.equals(PortState.ACTIVE) && port.state().equals(PortState.ARMED));
        return wanted.code() <= PortState.DOWN.code()
                || (isNext && wanted.code() <= port.ceiling().code());
    }
}
