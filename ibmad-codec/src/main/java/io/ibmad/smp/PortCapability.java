package io.ibmad.smp;

import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import java.util.Arrays;

/** What an end port may offer beyond the minimum, as the two capability masks of its {@link PortInfo} announce. */
public enum PortCapability {
    /** A subnet manager runs on the port. */
    SM(1, 1, "IsSM"),
    /** The port keeps notices. */
    NOTICE(1, 2, "IsNoticeSupported"),
    /** The port sends traps. */
    TRAP(1, 3, "IsTrapSupported"),
    /** Every inter-packet delay is supported. */
    OPTIONAL_IPD(1, 4, "IsOptionalIPDSupported"),
    /** Connections can move to another path. */
    AUTOMATIC_MIGRATION(1, 5, "IsAutomaticMigrationSupported"),
    /** The port maps service levels to virtual lanes. */
    SL_MAPPING(1, 6, "IsSLMappingSupported"),
    /** The M_Key survives a loss of power. */
    M_KEY_NVRAM(1, 7, "IsMKeyNVRAM"),
    /** The P_Keys survive a loss of power. */
    P_KEY_NVRAM(1, 8, "IsPKeyNVRAM"),
    /** The node has {@link LedInfo}. */
    LED_INFO(1, 9, "IsLedInfoSupported"),
    /** The port's subnet manager is switched off. */
    SM_DISABLED(1, 10, "IsSMdisabled"),
    /** {@link NodeInfo#systemImageGuid()} is valid. */
    SYSTEM_IMAGE_GUID(1, 11, "IsSystemImageGUIDsupported"),
    /** External switch ports report wrong P_Keys. */
    P_KEY_SWITCH_EXTERNAL_PORT_TRAP(1, 12, "IsPkeySwitchExternalPortTrapSupported"),
    /** The fields for FDR and faster are valid. */
    EXTENDED_SPEEDS(1, 14, "IsExtendedSpeedsSupported"),
    /** The second capability mask is valid. */
    CAPABILITY_MASK_2(1, 15, "IsCapabilityMask2Supported"),
    /** The port has a connection manager. */
    COMMUNICATION_MANAGEMENT(1, 16, "IsCommunicatonManagementSupported"),
    /** The port has an SNMP agent. */
    SNMP_TUNNELING(1, 17, "IsSNMPTunnelingSupported"),
    /** The node can be reinitialised. */
    REINIT(1, 18, "IsReinitSupported"),
    /** The port has a device management agent. */
    DEVICE_MANAGEMENT(1, 19, "IsDeviceManagementSupported"),
    /** The port has an agent for a vendor class. */
    VENDOR_CLASS(1, 20, "IsVendorClassSupported"),
    /** Notices carry the directed route of a refused request. */
    DR_NOTICE(1, 21, "IsDRNoticeSupported"),
    /** A change of capabilities raises a trap. */
    CAPABILITY_MASK_NOTICE(1, 22, "IsCapabilityMaskNoticeSupported"),
    /** The port has a boot management agent. */
    BOOT_MANAGEMENT(1, 23, "IsBootManagementSupported"),
    /** {@link PortInfo#linkRoundTripLatency()} is valid. */
    LINK_ROUND_TRIP_LATENCY(1, 24, "IsLinkRoundTripLatencySupported"),
    /** The port heeds {@link PortInfo#clientReregister()}. */
    CLIENT_REREGISTRATION(1, 25, "IsClientRegistrationSupported"),
    /** Changes such as a new description raise a trap. */
    OTHER_LOCAL_CHANGES_NOTICE(1, 26, "IsOtherLocalChangesNoticeSupported"),
    /** The port lists the widths of each speed. */
    LINK_SPEED_WIDTH_PAIRS_TABLE(1, 27, "IsLinkSpeedWidthPairsTableSupported"),
    /** The port lists its vendor classes. */
    VENDOR_SPECIFIC_MADS_TABLE(1, 28, "IsVendorSpecificMadsTableSupported"),
    /** Traps about multicast P_Keys can be switched off. */
    MULTICAST_P_KEY_TRAP_SUPPRESSION(1, 29, "IsMcastPkeyTrapSuppressionSupported"),
    /** {@link SwitchInfo#multicastFdbTop()} is valid. */
    MULTICAST_FDB_TOP(1, 30, "IsMulticastFDBTopSupported"),
    /** The port can tell its place in a chassis. */
    HIERARCHY_INFO(1, 31, "IsHierarchyInfoSupported"),
    /** A Set can change the {@link NodeDescription}. */
    SET_NODE_DESCRIPTION(2, 0, "IsSetNodeDescriptionSupported"),
    /** The port has {@link PortInfoExtended}. */
    PORT_INFO_EXTENDED(2, 1, "IsPortInfoExtendedSupported"),
    /** The port can have virtual ports. */
    VIRTUALIZATION(2, 2, "IsVirtualizationSupported"),
    /** The switch lists the states of all its ports. */
    SWITCH_PORT_STATE_TABLE(2, 3, "IsSwitchPortStateTableSupported"),
    /** The port knows the width 2x. */
    LINK_WIDTH_2X(2, 4, "IsLinkWidth2xSupported"),
    /** The port knows HDR. */
    LINK_SPEED_HDR(2, 5, "IsLinkSpeedHDRSupported"),
    /** The port has further M_Key protection levels. */
    M_KEY_PROTECT_BITS_EXT(2, 6, "IsMKeyProtectBitsExtSupported"),
    /** The trap for a link change names the ports. */
    ENHANCED_TRAP_128(2, 7, "IsEnhancedTrap128Supported"),
    /** The port can limit the used part of its P_Key table. */
    PARTITION_TOP(2, 8, "IsPartitionTopSupported"),
    /** The port has the enhanced arbiter. */
    ENHANCED_QOS_ARBITER(2, 9, "IsEnhancedQoSArbiterSupported"),
    /** The port knows NDR. */
    LINK_SPEED_NDR(2, 10, "IsLinkSpeedNDRSupported"),
    /** The fields for XDR and faster are valid. */
    EXTENDED_SPEEDS_2(2, 11, ""),
    /** The port knows XDR. */
    LINK_SPEED_XDR(2, 12, "");

    private final int mask;
    private final long bit;
    private final String label;

    /** The label is what infiniband-diags prints, with its misspellings. It is empty for a bit that they do not print. */
    PortCapability(int mask, int bit, String label) {
        this.mask = mask;
        this.bit = 1L << bit;
        this.label = label;
    }

    /** The field that holds the capability: one of the two masks. */
    public Field<PortInfo> mask() {
        return mask == 1 ? PortInfo.CAPABILITY_MASK : PortInfo.CAPABILITY_MASK_2;
    }

    /** The capability's bit within its {@link #mask()}. */
    public long bit() {
        return bit;
    }

    boolean isIn(PortInfo port) {
        return mask == 1
                ? (port.capabilityMask() & bit) != 0
                : CAPABILITY_MASK_2.isIn(port) && (port.capabilityMask2() & bit) != 0;
    }

    static Format formatOfMask(int mask) {
        return new Format.Flags(bits -> Arrays.stream(values())
                .filter(capability -> capability.mask == mask && (bits & capability.bit) != 0)
                .map(capability -> capability.label)
                .filter(label -> !label.isEmpty())
                .toList());
    }
}
