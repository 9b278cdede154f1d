package io.ibmad.smp;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.Mtu;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.link.VirtualLanes;
import org.jspecify.annotations.Nullable;

/**
 * The state and settings of one port. On a switch the keys, LIDs and capabilities mean something only on port 0. On a
 * port that is down, only the two states are reliable. {@link #link} makes sense of the many speed fields.
 *
 * <p>Source: IBA 14.2.5.6, and rdma-core's {@code libibmad/fields.c} for the extended speeds.
 */
public final class PortInfo extends SmpAttribute<PortInfo> {

    /** In LinkWidthEnabled, stands for every supported width. */
    public static final int ALL_WIDTHS = 255;

    /** In LinkSpeedEnabled, stands for every supported speed. */
    public static final int ALL_SPEEDS = 15;

    /** In LinkSpeedExtEnabled, stands for every supported extended speed. */
    public static final int ALL_EXTENDED_SPEEDS = 31;

    /** In LinkSpeedExtEnabled, stands for no extended speed. */
    public static final int NO_EXTENDED_SPEEDS = 30;

    private static final int KNOWS_EXTENDED_SPEEDS = 1 << 31;

    private static final Layout<PortInfo> LAYOUT = new Layout<>();

    public static final Field<PortInfo> M_KEY = LAYOUT.field("M_Key/Mkey", 0, 64, Format.Plain.KEY);
    public static final Field<PortInfo> GID_PREFIX = LAYOUT.hex("GidPrefix", 64, 64);
    public static final Field<PortInfo> LID = LAYOUT.decimal("LID/Lid", 128, 16);
    public static final Field<PortInfo> MASTER_SM_LID = LAYOUT.decimal("MasterSMLID/SMLid", 144, 16);
    public static final Field<PortInfo> CAPABILITY_MASK =
            LAYOUT.field("CapabilityMask/CapMask", 160, 32, PortCapability.formatOfMask(1));
    public static final Field<PortInfo> DIAG_CODE = LAYOUT.hex("DiagCode", 192, 16);
    public static final Field<PortInfo> M_KEY_LEASE_PERIOD =
            LAYOUT.decimal("M_KeyLeasePeriod/MkeyLeasePeriod", 208, 16);
    public static final Field<PortInfo> LOCAL_PORT_NUM = LAYOUT.decimal("LocalPortNum/LocalPort", 224, 8);
    public static final Field<PortInfo> LINK_WIDTH_ENABLED =
            LAYOUT.coded("LinkWidthEnabled", 232, 8, LinkFormats::widths);
    public static final Field<PortInfo> LINK_WIDTH_SUPPORTED =
            LAYOUT.coded("LinkWidthSupported", 240, 8, LinkFormats::supportedWidths);
    public static final Field<PortInfo> LINK_WIDTH_ACTIVE = LAYOUT.coded("LinkWidthActive", 248, 8, LinkFormats::width);
    public static final Field<PortInfo> LINK_SPEED_SUPPORTED =
            LAYOUT.coded("LinkSpeedSupported", 256, 4, LinkFormats::speeds);
    public static final Field<PortInfo> PORT_STATE =
            LAYOUT.typed("PortState/LinkState", 260, 4, PortState.class, PortState::of);
    public static final Field<PortInfo> PHYSICAL_STATE =
            LAYOUT.typed("PortPhysicalState/PhysLinkState", 264, 4, PhysicalState.class, PhysicalState::of);
    public static final Field<PortInfo> LINK_DOWN_DEFAULT_STATE =
            LAYOUT.coded("LinkDownDefaultState/LinkDownDefState", 268, 4, LinkFormats::downState);
    public static final Field<PortInfo> M_KEY_PROTECT_BITS = LAYOUT.decimal("M_KeyProtectBits/ProtectBits", 272, 2);
    public static final Field<PortInfo> LMC = LAYOUT.decimal("LMC", 277, 3);
    public static final Field<PortInfo> LINK_SPEED_ACTIVE = LAYOUT.coded("LinkSpeedActive", 280, 4, LinkFormats::speed);
    public static final Field<PortInfo> LINK_SPEED_ENABLED =
            LAYOUT.coded("LinkSpeedEnabled", 284, 4, LinkFormats::speeds);
    public static final Field<PortInfo> NEIGHBOR_MTU = LAYOUT.typed("NeighborMTU", 288, 4, Mtu.class, Mtu::of);
    public static final Field<PortInfo> MASTER_SM_SL = LAYOUT.decimal("MasterSMSL/SMSL", 292, 4);
    public static final Field<PortInfo> VL_CAP = LAYOUT.typed("VLCap", 296, 4, VirtualLanes.class, VirtualLanes::of);
    public static final Field<PortInfo> INIT_TYPE = LAYOUT.hex("InitType", 300, 4);
    public static final Field<PortInfo> VL_HIGH_LIMIT = LAYOUT.decimal("VLHighLimit", 304, 8);
    public static final Field<PortInfo> VL_ARBITRATION_HIGH_CAP =
            LAYOUT.decimal("VLArbitrationHighCap/VLArbHighCap", 312, 8);
    public static final Field<PortInfo> VL_ARBITRATION_LOW_CAP =
            LAYOUT.decimal("VLArbitrationLowCap/VLArbLowCap", 320, 8);
    public static final Field<PortInfo> INIT_TYPE_REPLY = LAYOUT.hex("InitTypeReply/InitReply", 328, 4);
    public static final Field<PortInfo> MTU_CAP = LAYOUT.typed("MTUCap/MtuCap", 332, 4, Mtu.class, Mtu::of);
    public static final Field<PortInfo> VL_STALL_COUNT = LAYOUT.decimal("VLStallCount", 336, 3);
    public static final Field<PortInfo> HOQ_LIFE = LAYOUT.decimal("HOQLife/HoqLife", 339, 5);
    public static final Field<PortInfo> OPERATIONAL_VLS =
            LAYOUT.coded("OperationalVLs/OperVLs", 344, 4, LinkFormats::operationalLanes);
    public static final Field<PortInfo> PARTITION_ENFORCEMENT_INBOUND =
            LAYOUT.decimal("PartitionEnforcementInbound/PartEnforceInb", 348, 1);
    public static final Field<PortInfo> PARTITION_ENFORCEMENT_OUTBOUND =
            LAYOUT.decimal("PartitionEnforcementOutbound/PartEnforceOutb", 349, 1);
    public static final Field<PortInfo> FILTER_RAW_INBOUND = LAYOUT.decimal("FilterRawInbound/FilterRawInb", 350, 1);
    public static final Field<PortInfo> FILTER_RAW_OUTBOUND = LAYOUT.decimal("FilterRawOutbound/FilterRawOutb", 351, 1);
    public static final Field<PortInfo> M_KEY_VIOLATIONS = LAYOUT.decimal("M_KeyViolations/MkeyViolations", 352, 16);
    public static final Field<PortInfo> P_KEY_VIOLATIONS = LAYOUT.decimal("P_KeyViolations/PkeyViolations", 368, 16);
    public static final Field<PortInfo> Q_KEY_VIOLATIONS = LAYOUT.decimal("Q_KeyViolations/QkeyViolations", 384, 16);
    public static final Field<PortInfo> GUID_CAP = LAYOUT.decimal("GUIDCap/GuidCap", 400, 8);
    public static final Field<PortInfo> CLIENT_REREGISTER = LAYOUT.decimal("ClientReregister", 408, 1);
    public static final Field<PortInfo> MULTICAST_P_KEY_TRAP_SUPPRESSION =
            LAYOUT.decimal("MulticastPKeyTrapSuppressionEnabled/McastPkeyTrapSuppressionEnabled", 409, 2);
    public static final Field<PortInfo> SUBNET_TIMEOUT = LAYOUT.decimal("SubnetTimeOut/SubnetTimeout", 411, 5);
    public static final Field<PortInfo> RESP_TIME_VALUE = LAYOUT.decimal("RespTimeValue/RespTimeVal", 419, 5);
    public static final Field<PortInfo> LOCAL_PHY_ERRORS = LAYOUT.decimal("LocalPhyErrors/LocalPhysErr", 424, 4);
    public static final Field<PortInfo> OVERRUN_ERRORS = LAYOUT.decimal("OverrunErrors/OverrunErr", 428, 4);
    public static final Field<PortInfo> MAX_CREDIT_HINT = LAYOUT.decimal("MaxCreditHint", 432, 16);
    public static final Field<PortInfo> LINK_ROUND_TRIP_LATENCY =
            LAYOUT.decimal("LinkRoundTripLatency/RoundTrip", 456, 24);
    public static final Field<PortInfo> CAPABILITY_MASK_2 =
            LAYOUT.field("CapabilityMask2", 480, 16, PortCapability.formatOfMask(2));
    public static final Field<PortInfo> LINK_SPEED_EXT_ACTIVE =
            LAYOUT.coded("LinkSpeedExtActive", 496, 4, LinkFormats::extendedSpeed);
    public static final Field<PortInfo> LINK_SPEED_EXT_SUPPORTED =
            LAYOUT.coded("LinkSpeedExtSupported", 500, 4, LinkFormats::extendedSpeeds);
    public static final Field<PortInfo> LINK_SPEED_EXT_ENABLED =
            LAYOUT.coded("LinkSpeedExtEnabled", 507, 5, LinkFormats::enabledExtendedSpeeds);
    public static final Field<PortInfo> LINK_SPEED_EXT_ACTIVE_2 =
            LAYOUT.coded("LinkSpeedExtActive2", 449, 2, LinkFormats::extendedSpeed2);
    public static final Field<PortInfo> LINK_SPEED_EXT_SUPPORTED_2 =
            LAYOUT.coded("LinkSpeedExtSupported2", 451, 2, LinkFormats::extendedSpeeds2);
    public static final Field<PortInfo> LINK_SPEED_EXT_ENABLED_2 =
            LAYOUT.coded("LinkSpeedExtEnabled2", 453, 3, LinkFormats::extendedSpeeds2);

    public static final AttributeType<PortInfo> TYPE = LAYOUT.type("PortInfo", 0x0015, 64, PortInfo::new);

    private PortInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortInfo> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return port;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** The key that a Set must carry. It reads as zero if the port hides it from the request. */
    public long mKey() {
        return get(M_KEY);
    }

    /** The subnet's prefix: the upper half of the port's GIDs. */
    public long gidPrefix() {
        return get(GID_PREFIX);
    }

    /** The first of the port's LIDs. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** Where the master subnet manager is. */
    public Lid masterSmLid() {
        return new Lid(getInt(MASTER_SM_LID));
    }

    /** The first 32 capability bits; see {@link #has}. */
    public long capabilityMask() {
        return get(CAPABILITY_MASK);
    }

    /** The result of the port's self-test; 0 is healthy. */
    public int diagCode() {
        return getInt(DIAG_CODE);
    }

    /** Seconds from a wrong M_Key until protection lapses, unless the right one arrives; 0 is never. */
    public int mKeyLeasePeriod() {
        return getInt(M_KEY_LEASE_PERIOD);
    }

    /** The port that the request came in by, which need not be the one described. */
    public int localPortNum() {
        return getInt(LOCAL_PORT_NUM);
    }

    /** The mask of widths that the link may train to. In a Set, 0 is no change and 255 all. */
    public int linkWidthEnabled() {
        return getInt(LINK_WIDTH_ENABLED);
    }

    /** The mask of widths that the port is capable of. */
    public int linkWidthSupported() {
        return getInt(LINK_WIDTH_SUPPORTED);
    }

    /** The width that the link trained to. */
    public LinkWidth linkWidthActive() {
        return LinkWidth.of(getInt(LINK_WIDTH_ACTIVE));
    }

    /** The mask of speeds up to QDR that the port is capable of. */
    public int linkSpeedSupported() {
        return getInt(LINK_SPEED_SUPPORTED);
    }

    /** The logical state. In a Set, 0 is no change. */
    public PortState portState() {
        return PortState.of(getInt(PORT_STATE));
    }

    /** The physical state. In a Set, 0 is no change. */
    public PhysicalState physicalState() {
        return PhysicalState.of(getInt(PHYSICAL_STATE));
    }

    /** Whether the port {@linkplain LinkStatus#isUp() has a link}, with or without a subnet manager. */
    public boolean isUp() {
        return LinkStatus.isUp(portState(), physicalState());
    }

    /** Whether the port sleeps or polls once it loses its link. */
    public PhysicalState linkDownDefaultState() {
        return PhysicalState.of(getInt(LINK_DOWN_DEFAULT_STATE));
    }

    /** What a Get without the M_Key sees: 0 everything, 1 all but the key, 2 and 3 nothing. */
    public int mKeyProtectBits() {
        return getInt(M_KEY_PROTECT_BITS);
    }

    /** The port owns 2 to this power LIDs. */
    public int lmc() {
        return getInt(LMC);
    }

    /** The code of the speed up to QDR. Faster links often say QDR here. */
    public int linkSpeedActive() {
        return getInt(LINK_SPEED_ACTIVE);
    }

    /** The mask of speeds up to QDR that the link may train to. In a Set, 0 is no change and 15 all. */
    public int linkSpeedEnabled() {
        return getInt(LINK_SPEED_ENABLED);
    }

    /** The largest payload that the link carries. */
    public Mtu neighborMtu() {
        return Mtu.of(getInt(NEIGHBOR_MTU));
    }

    /** The service level on which to reach the master subnet manager. */
    public int masterSmSl() {
        return getInt(MASTER_SM_SL);
    }

    /** The data lanes that the port has. */
    public VirtualLanes vlCap() {
        return VirtualLanes.of(getInt(VL_CAP));
    }

    /** What the port asks the subnet manager to preserve when it initialises the port. */
    public int initType() {
        return getInt(INIT_TYPE);
    }

    /** How much high-priority traffic may pass before low-priority traffic has a turn, in units of 4 KiB. */
    public int vlHighLimit() {
        return getInt(VL_HIGH_LIMIT);
    }

    /** The size of the high-priority arbitration table. */
    public int vlArbitrationHighCap() {
        return getInt(VL_ARBITRATION_HIGH_CAP);
    }

    /** The size of the low-priority arbitration table. */
    public int vlArbitrationLowCap() {
        return getInt(VL_ARBITRATION_LOW_CAP);
    }

    /** The subnet manager's answer to {@link #initType()}. */
    public int initTypeReply() {
        return getInt(INIT_TYPE_REPLY);
    }

    /** The largest payload that the port is capable of. */
    public Mtu mtuCap() {
        return Mtu.of(getInt(MTU_CAP));
    }

    /** How many packets in a row may time out before their lane counts as stalled. */
    public int vlStallCount() {
        return getInt(VL_STALL_COUNT);
    }

    /** A packet may head a queue for 4.096 microseconds times 2 to this power. */
    public int hoqLife() {
        return getInt(HOQ_LIFE);
    }

    /** The data lanes in use. In a Set, 0 is no change. */
    public VirtualLanes operationalVls() {
        return VirtualLanes.of(getInt(OPERATIONAL_VLS));
    }

    /** Whether a switch port checks P_Keys on receipt. */
    public boolean partitionEnforcementInbound() {
        return getFlag(PARTITION_ENFORCEMENT_INBOUND);
    }

    /** Whether a switch port checks P_Keys before sending. */
    public boolean partitionEnforcementOutbound() {
        return getFlag(PARTITION_ENFORCEMENT_OUTBOUND);
    }

    /** Whether a switch port drops raw packets on receipt. */
    public boolean filterRawInbound() {
        return getFlag(FILTER_RAW_INBOUND);
    }

    /** Whether a switch port drops raw packets before sending. */
    public boolean filterRawOutbound() {
        return getFlag(FILTER_RAW_OUTBOUND);
    }

    /** Requests that had a wrong M_Key. */
    public int mKeyViolations() {
        return getInt(M_KEY_VIOLATIONS);
    }

    /** Packets that had a wrong P_Key. */
    public int pKeyViolations() {
        return getInt(P_KEY_VIOLATIONS);
    }

    /** Packets that had a wrong Q_Key. */
    public int qKeyViolations() {
        return getInt(Q_KEY_VIOLATIONS);
    }

    /** The size of the port's GUID table. */
    public int guidCap() {
        return getInt(GUID_CAP);
    }

    /** In a Set, tells the port's clients to repeat their joins and subscriptions. */
    public boolean clientReregister() {
        return getFlag(CLIENT_REREGISTER);
    }

    /** Not zero if multicast packets with a wrong P_Key raise no trap. */
    public int multicastPKeyTrapSuppression() {
        return getInt(MULTICAST_P_KEY_TRAP_SUPPRESSION);
    }

    /** A packet crosses the subnet within 4.096 microseconds times 2 to this power. */
    public int subnetTimeout() {
        return getInt(SUBNET_TIMEOUT);
    }

    /** The agent answers within 4.096 microseconds times 2 to this power. */
    public int respTimeValue() {
        return getInt(RESP_TIME_VALUE);
    }

    /** The threshold of physical errors that counts as a link integrity error. */
    public int localPhyErrors() {
        return getInt(LOCAL_PHY_ERRORS);
    }

    /** The threshold of overruns that counts as an excessive buffer overrun. */
    public int overrunErrors() {
        return getInt(OVERRUN_ERRORS);
    }

    /** The most flow control credits that the port gives a lane. */
    public int maxCreditHint() {
        return getInt(MAX_CREDIT_HINT);
    }

    /** The link's round trip, in units of 4 nanoseconds. */
    public int linkRoundTripLatency() {
        return getInt(LINK_ROUND_TRIP_LATENCY);
    }

    /** Further capability bits, valid only if the first mask says so; see {@link #has}. */
    public int capabilityMask2() {
        return getInt(CAPABILITY_MASK_2);
    }

    /** The code of the speed from FDR to NDR, or 0. */
    public int linkSpeedExtActive() {
        return getInt(LINK_SPEED_EXT_ACTIVE);
    }

    /** The mask of speeds from FDR to NDR that the port is capable of. */
    public int linkSpeedExtSupported() {
        return getInt(LINK_SPEED_EXT_SUPPORTED);
    }

    /** The mask of speeds from FDR to NDR that the link may train to. In a Set, 0 is no change, 30 none and 31 all. */
    public int linkSpeedExtEnabled() {
        return getInt(LINK_SPEED_EXT_ENABLED);
    }

    /** The code of the speed from XDR on, or 0. */
    public int linkSpeedExtActive2() {
        return getInt(LINK_SPEED_EXT_ACTIVE_2);
    }

    /** The mask of speeds from XDR on that the port is capable of. */
    public int linkSpeedExtSupported2() {
        return getInt(LINK_SPEED_EXT_SUPPORTED_2);
    }

    /** The mask of speeds from XDR on that the link may train to. */
    public int linkSpeedExtEnabled2() {
        return getInt(LINK_SPEED_EXT_ENABLED_2);
    }

    /** Whether the port has a capability. On a switch, ask port 0. */
    public boolean has(PortCapability capability) {
        return capability.isIn(this);
    }

    /**
     * Decodes the port's link.
     *
     * @param endPort the PortInfo that holds the capabilities: port 0's on a switch, else this one
     * @param mellanox the port's vendor attribute, or null if the device has none. If it has one that could not be read, and the link {@link #mayBeFdr10}, apply {@link LinkStatus#withUnknownSpeed()} to the result.
     */
    public LinkStatus link(PortInfo endPort, @Nullable MellanoxExtendedPortInfo mellanox) {
        return new LinkDecoder(this, endPort, mellanox).status();
    }

    /** The speed that the fields claim, even on a port that is down. The parameters are those of {@link #link}. */
    public LinkSpeed claimedSpeed(PortInfo endPort, @Nullable MellanoxExtendedPortInfo mellanox) {
        return new LinkDecoder(this, endPort, mellanox).speed();
    }

    /** Whether the link may be FDR10, which only {@link MellanoxExtendedPortInfo} tells from QDR. */
    public boolean mayBeFdr10(PortInfo endPort) {
        return isUp() && claimedSpeed(endPort, null).equals(LinkSpeed.QDR);
    }

    /**
     * The attribute modifier for a port. On an adapter, port 0 means the one that the request comes in by.
     *
     * @param extendedSpeeds says that the sender knows extended speeds; only for ports with {@link PortCapability#EXTENDED_SPEEDS}
     */
    public static int modifier(int port, boolean extendedSpeeds) {
        return Numbers.checkPort(port) | (extendedSpeeds ? KNOWS_EXTENDED_SPEEDS : 0);
    }

    /** The port that a modifier selects. */
    public static int portOf(int modifier) {
        return modifier & ~KNOWS_EXTENDED_SPEEDS;
    }

    /** Whether a modifier says that its sender knows extended speeds. */
    public static boolean knowsExtendedSpeeds(int modifier) {
        return (modifier & KNOWS_EXTENDED_SPEEDS) != 0;
    }
}
