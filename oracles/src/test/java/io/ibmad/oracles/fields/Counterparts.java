package io.ibmad.oracles.fields;

import static java.util.Map.entry;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.oracles.fields.Libibmad.CField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which rows of libibmad's table describe which of our fields. Rows are chosen by patterns of their IDs. */
final class Counterparts {
    /** The detail counters borrow these two rows from PortCounters. */
    private static final String SELECTS = "PC_PORT_SELECT|PC_COUNTER_SELECT|";

    private static final Map<String, String> ROWS_OF_TYPE = Map.ofEntries(
            entry("MADHeader", "MAD_(?!MKEY).*"),
            entry("SMPHeader", "DRSMP_.*|MAD_MKEY|CC_CCKEY"),
            entry("RMPPHeader", "SA_RMPP_.*"),
            entry("SAHeader", "SA_(MKEY|ATTROFFS|COMPMASK)"),
            entry("VendorHeader", "VEND2_OUI"),
            entry("ClassPortInfo", "CPI_.*"),
            entry("Notice", "NOTICE_.*"),
            entry("NodeDescription", "NODE_DESC"),
            entry("NodeInfo", "NODE_(?!DESC).*"),
            entry("SwitchInfo", "SW_.*"),
            entry("GUIDInfo", "GI_.*|GUID_GUID0"),
            entry("PortInfo", "PORT_(?!EXT_).*"),
            entry("PortInfoExtended", "PORT_EXT_.*"),
            entry("LinearForwardingTable", "LINEAR_FORW_TBL"),
            entry("SMInfo", "SMINFO_.*"),
            entry("MellanoxExtendedPortInfo", "MLNX_EXT_PORT_.*"),
            entry("NodeRecord", "SA_NR_.*"),
            entry("GUIDInfoRecord", "SA_GIR_.*"),
            entry("PathRecord", "SA_PR_.*"),
            entry("MCMemberRecord", "SA_MCM_.*"),
            entry("ServiceRecord", "SA_SR_.*"),
            entry(
                    "PortCounters",
                    "PC_(PORT_SELECT|COUNTER_SELECT2?|ERR_.*|LINK_.*|VL15_DROPPED|QP1_DROP"
                            + "|XMT_DISCARDS|XMT_WAIT|(XMT|RCV)_(BYTES|PKTS))"),
            entry("PortCountersExtended", "PC_EXT_.*"),
            entry("PortXmitDataSL", SELECTS + "PC_XMT_DATA_SL.*"),
            entry("PortRcvDataSL", SELECTS + "PC_RCV_DATA_SL.*"),
            entry("PortXmitDiscardDetails", SELECTS + "PC_XMT_.*_DISC"),
            entry("PortRcvErrorDetails", SELECTS + "PC_RCV_.*_ERR"),
            entry("PortOpRcvCounters", SELECTS + "PC_PORT_OP_RCV_.*"),
            entry("PortFlowCtlCounters", SELECTS + "PC_PORT_.*_FLOW_PKTS"),
            entry("PortVLOpPackets", SELECTS + "PC_PORT_VL_OP_PACKETS.*"),
            entry("PortVLOpData", SELECTS + "PC_PORT_VL_OP_DATA.*"),
            entry("PortVLXmitFlowCtlUpdateErrors", SELECTS + "PC_PORT_VL_XMIT_FLOW_.*"),
            entry("PortVLXmitWaitCounters", SELECTS + "PC_PORT_VL_XMIT_WAIT.*"),
            entry("SwPortVLCongestion", SELECTS + "PC_SW_PORT_VL_.*"),
            entry("PortRcvConCtrl", SELECTS + "PC_RCV_CON_CTRL_.*"),
            entry("PortSLRcvFECN", SELECTS + "PC_SL_RCV_FECN.*"),
            entry("PortSLRcvBECN", SELECTS + "PC_SL_RCV_BECN.*"),
            entry("PortXmitConCtrl", SELECTS + "PC_XMIT_CON_CTRL_.*"),
            entry("PortVLXmitTimeCong", SELECTS + "PC_VL_XMIT_TIME_CONG.*"),
            entry("CongestionInfo", "CC_CONGESTION_INFO.*"),
            entry("CongestionKeyInfo", "CC_CONGESTION_KEY_INFO_.*"),
            entry("CongestionLog", "CC_CONGESTION_LOG_(LOGTYPE|CONGESTION_FLAGS)"),
            entry("CongestionLog (switch)", "CC_CONGESTION_LOG_SWITCH_.*"),
            entry("CongestionLogEvent (switch)", "CC_CONGESTION_LOG_ENTRY_SWITCH_.*"),
            entry("CongestionLog (CA)", "CC_CONGESTION_LOG_CA_.*"),
            entry("CongestionLogEvent (CA)", "CC_CONGESTION_LOG_ENTRY_CA_.*"),
            entry("SwitchCongestionSetting", "CC_SWITCH_CONGESTION_SETTING_.*"),
            entry("SwitchPortCongestionSettingElement", "CC_SWITCH_PORT_CONGESTION_.*"),
            entry("CACongestionSetting", "CC_CA_CONGESTION_SETTING_.*"),
            entry("CACongestionEntry", "CC_CA_CONGESTION_ENTRY_.*"),
            entry("CongestionControlTable", "CC_CONGESTION_CONTROL_TABLE_CCTI_LIMIT"),
            entry("CongestionControlTableEntry", "CC_CONGESTION_CONTROL_TABLE_ENTRY_.*"),
            entry("Timestamp", "CC_TIMESTAMP"),
            entry("PortSamplesControl", "PSC_.*"),
            entry("PortExtendedSpeedsCounters", "PESC_(?!RSFEC|PORT_FEC).*"),
            entry("PortExtendedSpeedsCounters with RS-FEC Active", "PESC_(RSFEC|PORT_FEC)_.*"));

    /** The types of which libibmad knows no single field. */
    private static final Set<String> NOT_IN_LIBIBMAD = Set.of(
            "P_KeyTable",
            "SLtoVLMappingTable",
            "VLArbitrationTable",
            "MulticastForwardingTable",
            "LedInfo",
            "MellanoxCapabilities",
            "AdaptiveRoutingInfo",
            "SwitchPortCongestionSetting",
            "GeneralInfo",
            "Pong",
            "InformInfo",
            "InformInfoRecord",
            "LinkRecord",
            "PortInfoRecord",
            "SwitchInfoRecord",
            "SMInfoRecord",
            "LFTRecord",
            "MFTRecord",
            "P_KeyTableRecord",
            "SLtoVLMappingTableRecord",
            "VLArbitrationTableRecord");

    /** The types whose labels and formats are our own, since no C tool prints them from this table. */
    private static final String PRINTED_OTHERWISE = ".*Header|.*Record|Notice|SMInfo";

    /** The rows whose label is not our field's name or label after one of these prefixes. */
    private static final String PREFIXES = "Mad|DrSmp|Sa|Notice|PathRec|McastMem|ServRec";

    private static final Map<String, String> OUR_NAMES = Map.ofEntries(
            entry("MAD_TRID", "TransactionID"),
            entry("MAD_ATTRID", "AttributeID"),
            entry("MAD_ATTRMOD", "AttributeModifier"),
            entry("CC_CCKEY", "M_Key"),
            entry("DRSMP_HOPCNT", "HopCount"),
            entry("DRSMP_HOPPTR", "HopPointer"),
            entry("DRSMP_DIRECTION", "D"),
            entry("DRSMP_DRSLID", "DrSLID"),
            entry("DRSMP_DRDLID", "DrDLID"),
            entry("DRSMP_PATH", "InitialPath"),
            entry("DRSMP_RPATH", "ReturnPath"),
            entry("SA_RMPP_VERS", "RMPPVersion"),
            entry("SA_RMPP_RESP", "RRespTime"),
            entry("SA_RMPP_D1", "SegmentNumber"),
            entry("SA_RMPP_SEGNUM", "SegmentNumber"),
            entry("SA_RMPP_D2", "PayloadLength"),
            entry("SA_RMPP_LEN", "PayloadLength"),
            entry("SA_RMPP_NEWWIN", "PayloadLength"),
            entry("SA_ATTROFFS", "AttributeOffset"),
            entry("SA_COMPMASK", "ComponentMask"),
            entry("SA_PR_NPATH", "NumbPath"),
            entry("SA_MCM_FLOW_LABEL", "FlowLabel"),
            entry("SA_SR_ID", "ServiceID"),
            entry("SA_SR_GID", "ServiceGID"),
            entry("SA_SR_PKEY", "ServiceP_Key"),
            entry("SA_SR_LEASE", "ServiceLease"),
            entry("SA_SR_KEY", "ServiceKey"),
            entry("SA_SR_NAME", "ServiceName"));

    /** Rows that libibmad misplaces, and how we know. */
    private static final Map<String, String> UPSTREAM_ERRORS = Map.of(
            "PC_QP1_DROP",
            "lacks BITSOFFS, so it lies on VL15Dropped; OpenSM's ib_port_counters_t has it at byte 20",
            "PORT_EXT_[HN]DR_FEC_MODE_.*",
            "lacks BITSOFFS, so each lies in the wrong half of its word; see OpenSM's ib_port_info_ext_t");

    /** Rows that are no field of ours, and why. */
    private static final Map<String, String> LEFT_OUT = Map.of(
            "GID_.*|SA_DATA|GS_DATA|VEND2_DATA",
            "the halves of a GID, and whole payloads",
            "MULTICAST_FORW_TBL|SLTOVL_MAPPING_TABLE|VL_ARBITRATION_TABLE|SA_SR_DATA|SA_RMPP_FLAGS",
            "one lump where we have a field for each entry or flag",
            "MAD_METHOD|MAD_RESPONSE|DRSMP_STATUS",
            "parts of our Method and Status, which keep their top bit",
            "NOTICE_DATA_(LID|144_.*)",
            "parts of DataDetails, whose layout depends on the trap",
            "SA_MP_.*|ATS_.*|PSR_.*",
            "attributes that ibmad lacks: MultiPathRecord, ATS and PortSamplesResult");

    private Counterparts() {}

    static List<String> listedTypes() {
        return Stream.concat(ROWS_OF_TYPE.keySet().stream(), NOT_IN_LIBIBMAD.stream())
                .toList();
    }

    static boolean isInLibibmad(AttributeType<?> type) {
        return ROWS_OF_TYPE.containsKey(type.name());
    }

    static boolean belongsTo(CField row, AttributeType<?> type) {
        return isInLibibmad(type) && row.id().matches(ROWS_OF_TYPE.get(type.name()));
    }

    static boolean isUpstreamError(CField row) {
        return UPSTREAM_ERRORS.keySet().stream().anyMatch(row.id()::matches);
    }

    static boolean isLeftOut(CField row) {
        return LEFT_OUT.keySet().stream().anyMatch(row.id()::matches);
    }

    /** Text is left out because we escape it, and GIDs because we print them as addresses. */
    static boolean printsAlike(AttributeType<?> type, Field<?> field) {
        return !type.name().matches(PRINTED_OTHERWISE)
                && field.format() != Format.Plain.TEXT
                && field.format() != Format.Plain.GID;
    }

    /** Finds our field by its name alone, never by its position. */
    static <A extends Attribute<A>> Optional<Field<A>> find(CField row, AttributeType<A> type) {
        String wanted = OUR_NAMES.getOrDefault(row.id(), row.label());
        return Stream.of(wanted, wanted.replaceFirst("^(" + PREFIXES + ")", ""))
                .flatMap(name ->
                        type.fields().stream().filter(field -> same(name, field.label()) || same(name, field.name())))
                .findFirst();
    }

    private static boolean same(String one, String other) {
        return one.replace("_", "").equalsIgnoreCase(other.replace("_", ""));
    }
}
