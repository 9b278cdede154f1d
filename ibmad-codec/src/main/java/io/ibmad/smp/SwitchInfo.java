package io.ibmad.smp;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The capacities and settings of a switch.
 *
 * <p>Source: IBA 14.2.5.4.
 */
public final class SwitchInfo extends SmpAttribute<SwitchInfo> {

    private static final Layout<SwitchInfo> LAYOUT = new Layout<>();

    public static final Field<SwitchInfo> LINEAR_FDB_CAP = LAYOUT.decimal("LinearFDBCap/LinearFdbCap", 0, 16);
    public static final Field<SwitchInfo> RANDOM_FDB_CAP = LAYOUT.decimal("RandomFDBCap/RandomFdbCap", 16, 16);
    public static final Field<SwitchInfo> MULTICAST_FDB_CAP = LAYOUT.decimal("MulticastFDBCap/McastFdbCap", 32, 16);
    public static final Field<SwitchInfo> LINEAR_FDB_TOP = LAYOUT.decimal("LinearFDBTop/LinearFdbTop", 48, 16);
    public static final Field<SwitchInfo> DEFAULT_PORT = LAYOUT.decimal("DefaultPort/DefPort", 64, 8);
    public static final Field<SwitchInfo> DEFAULT_MULTICAST_PRIMARY_PORT =
            LAYOUT.decimal("DefaultMulticastPrimaryPort/DefMcastPrimPort", 72, 8);
    public static final Field<SwitchInfo> DEFAULT_MULTICAST_NOT_PRIMARY_PORT =
            LAYOUT.decimal("DefaultMulticastNotPrimaryPort/DefMcastNotPrimPort", 80, 8);
    public static final Field<SwitchInfo> LIFE_TIME_VALUE = LAYOUT.decimal("LifeTimeValue/LifeTime", 88, 5);
    public static final Field<SwitchInfo> PORT_STATE_CHANGE = LAYOUT.decimal("PortStateChange/StateChange", 93, 1);
    public static final Field<SwitchInfo> OPTIMIZED_SL_TO_VL_MAPPING =
            LAYOUT.decimal("OptimizedSLtoVLMappingProgramming/OptSLtoVLMapping", 94, 2);
    public static final Field<SwitchInfo> LIDS_PER_PORT = LAYOUT.decimal("LIDsPerPort/LidsPerPort", 96, 16);
    public static final Field<SwitchInfo> PARTITION_ENFORCEMENT_CAP =
            LAYOUT.decimal("PartitionEnforcementCap/PartEnforceCap", 112, 16);
    public static final Field<SwitchInfo> INBOUND_ENFORCEMENT_CAP =
            LAYOUT.decimal("InboundEnforcementCap/InboundPartEnf", 128, 1);
    public static final Field<SwitchInfo> OUTBOUND_ENFORCEMENT_CAP =
            LAYOUT.decimal("OutboundEnforcementCap/OutboundPartEnf", 129, 1);
    public static final Field<SwitchInfo> FILTER_RAW_INBOUND_CAP =
            LAYOUT.decimal("FilterRawInboundCap/FilterRawInbound", 130, 1);
    public static final Field<SwitchInfo> FILTER_RAW_OUTBOUND_CAP =
            LAYOUT.decimal("FilterRawOutboundCap/FilterRawOutbound", 131, 1);
    public static final Field<SwitchInfo> ENHANCED_PORT_0 = LAYOUT.decimal("EnhancedPort0", 132, 1);
    public static final Field<SwitchInfo> MULTICAST_FDB_TOP = LAYOUT.hex("MulticastFDBTop", 144, 16);

    public static final AttributeType<SwitchInfo> TYPE = LAYOUT.type("SwitchInfo", 0x0012, 20, SwitchInfo::new);

    private SwitchInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SwitchInfo> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    @Override
    public boolean isOnlyOnSwitches() {
        return true;
    }

    /** The size of the linear forwarding table. */
    public int linearFdbCap() {
        return getInt(LINEAR_FDB_CAP);
    }

    /** The size of the random forwarding table, which few switches have. */
    public int randomFdbCap() {
        return getInt(RANDOM_FDB_CAP);
    }

    /** The size of the multicast forwarding table. */
    public int multicastFdbCap() {
        return getInt(MULTICAST_FDB_CAP);
    }

    /** The highest LID that the switch forwards. */
    public int linearFdbTop() {
        return getInt(LINEAR_FDB_TOP);
    }

    /** Where a LID that is missing from the random forwarding table goes. */
    public int defaultPort() {
        return getInt(DEFAULT_PORT);
    }

    /** The port that a multicast packet with no table entry leaves by, unless it arrived by that port. */
    public int defaultMulticastPrimaryPort() {
        return getInt(DEFAULT_MULTICAST_PRIMARY_PORT);
    }

    /** The port that a multicast packet with no table entry leaves by, if it arrived by the primary port. */
    public int defaultMulticastNotPrimaryPort() {
        return getInt(DEFAULT_MULTICAST_NOT_PRIMARY_PORT);
    }

    /** A packet may stay in the switch for 4.096 microseconds times 2 to this power. */
    public int lifeTimeValue() {
        return getInt(LIFE_TIME_VALUE);
    }

    /**
     * Whether a port has gone up or down. A Set with this bit clears it, and so hides the change from the subnet
     * manager.
     */
    public boolean portStateChange() {
        return getFlag(PORT_STATE_CHANGE);
    }

    /** Not zero if one Set can map service levels for all ports. */
    public int optimizedSlToVlMapping() {
        return getInt(OPTIMIZED_SL_TO_VL_MAPPING);
    }

    /** How many LID ranges a port may have in the random forwarding table. */
    public int lidsPerPort() {
        return getInt(LIDS_PER_PORT);
    }

    /** The size of an external port's P_Key table; may be zero. */
    public int partitionEnforcementCap() {
        return getInt(PARTITION_ENFORCEMENT_CAP);
    }

    /** Whether the switch can check P_Keys on receipt. */
    public boolean inboundEnforcementCap() {
        return getFlag(INBOUND_ENFORCEMENT_CAP);
    }

    /** Whether the switch can check P_Keys before sending. */
    public boolean outboundEnforcementCap() {
        return getFlag(OUTBOUND_ENFORCEMENT_CAP);
    }

    /** Whether the switch can drop raw packets on receipt. */
    public boolean filterRawInboundCap() {
        return getFlag(FILTER_RAW_INBOUND_CAP);
    }

    /** Whether the switch can drop raw packets before sending. */
    public boolean filterRawOutboundCap() {
        return getFlag(FILTER_RAW_OUTBOUND_CAP);
    }

    /** Whether port 0 has counters and VL arbitration. */
    public boolean enhancedPort0() {
        return getFlag(ENHANCED_PORT_0);
    }

    /** The highest multicast LID that the switch forwards: 0xbfff for none, 0 if it does not say. */
    public int multicastFdbTop() {
        return getInt(MULTICAST_FDB_TOP);
    }

    /** The highest LID in the linear table. Some switches report a top beyond their capacity, so it is cut to fit. */
    public int lastUnicastLid() {
        return Math.clamp(linearFdbCap() - 1L, 0, Math.min(linearFdbTop(), Lid.LAST_UNICAST.value()));
    }

    /**
     * The highest LID in the multicast table: its top if the switch reports one, within its capacity. 0xbfff for none.
     */
    public int lastMulticastLid() {
        return multicastFdbTop() < Lid.LAST_UNICAST.value()
                ? lastPossibleMulticastLid()
                : Math.min(multicastFdbTop(), lastPossibleMulticastLid());
    }

    /** The highest LID that the multicast table has room for. */
    public int lastPossibleMulticastLid() {
        return Math.min(Lid.LAST_UNICAST.value() + multicastFdbCap(), Lid.PERMISSIVE.value() - 1);
    }
}
