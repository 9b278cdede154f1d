package io.ibmad.internal.snapshot.ibdiagnet;

import static java.util.Objects.requireNonNull;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.vendor.GeneralInfo;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Which column of ibdiagnet's holds which field of an attribute. Keys are left out. */
record Columns<A extends Attribute<A>>(AttributeType<A> type, Map<String, Field<A>> fields) {
    static final Columns<NodeInfo> NODE = of(NodeInfo.TYPE, """
            BaseVersion ClassVersion NodeType NumPorts SystemImageGUID NodeGUID PortGUID PartitionCap DeviceID Revision
            LocalPortNum VendorID""");

    static final Columns<PortInfo> PORT = of(PortInfo.TYPE, """
            GIDPrfx=GidPrefix MSMLID=MasterSMLID LID CapMsk=CapabilityMask M_KeyLeasePeriod DiagCode
            LinkWidthActv=LinkWidthActive LinkWidthSup=LinkWidthSupported LinkWidthEn=LinkWidthEnabled LocalPortNum LMC
            MKeyProtBits=M_KeyProtectBits LinkDownDefState=LinkDownDefaultState PortPhyState=PortPhysicalState PortState
            VLArbHighCap=VLArbitrationHighCap VLHighLimit InitType VLCap MSMSL=MasterSMSL NMTU=NeighborMTU
            FilterRawOutb=FilterRawOutbound FilterRawInb=FilterRawInbound PartEnfOutb=PartitionEnforcementOutbound
            PartEnfInb=PartitionEnforcementInbound OpVLs=OperationalVLs HoQLife=HOQLife VLStallCnt=VLStallCount MTUCap
            InitTypeReply VLArbLowCap=VLArbitrationLowCap PKeyViolations=P_KeyViolations MKeyViolations=M_KeyViolations
            QKeyViolations=Q_KeyViolations SubnTmo=SubnetTimeOut MulticastPKeyTrapSuppressionEnabled ClientReregister
            GUIDCap MaxCreditHint OverrunErrs=OverrunErrors LocalPhyError=LocalPhyErrors RespTimeValue
            LinkRoundTripLatency CapMsk2=CapabilityMask2""");

    static final Columns<MellanoxExtendedPortInfo> MELLANOX_PORT =
            of(MellanoxExtendedPortInfo.TYPE, "StateChangeEnable LinkSpeedSupported LinkSpeedEnabled LinkSpeedActive");

    static final Columns<SwitchInfo> SWITCH = of(SwitchInfo.TYPE, """
            LinearFDBCap RandomFDBCap MCastFDBCap=MulticastFDBCap LinearFDBTop DefPort=DefaultPort
            DefMCastPriPort=DefaultMulticastPrimaryPort DefMCastNotPriPort=DefaultMulticastNotPrimaryPort LifeTimeValue
            PortStateChange OptimizedSLVLMapping=OptimizedSLtoVLMappingProgramming LidsPerPort=LIDsPerPort
            PartEnfCap=PartitionEnforcementCap InbEnfCap=InboundEnforcementCap OutbEnfCap=OutboundEnforcementCap
            FilterRawInbCap=FilterRawInboundCap FilterRawOutbCap=FilterRawOutboundCap ENP0=EnhancedPort0
            MCastFDBTop=MulticastFDBTop""");

    static final Columns<SmInfo> MANAGER = of(SmInfo.TYPE, "GUID ActCount SmState=SMState Priority");

    static final Columns<GeneralInfo> FIRMWARE = of(GeneralInfo.TYPE, """
            HWInfo_DeviceID=DeviceID HWInfo_DeviceHWRevision=HardwareRevision HWInfo_UpTime=UpTime FWInfo_BuildID=BuildID
            FWInfo_Year=Year FWInfo_Day=Day FWInfo_Month=Month FWInfo_INI_File_Version=INIFileVersion
            FWInfo_Extended_Major=FirmwareMajor FWInfo_Extended_Minor=FirmwareMinor
            FWInfo_Extended_SubMinor=FirmwareSubMinor""");

    static final Columns<PortCounters> COUNTERS = of(PortCounters.TYPE, """
            LinkDownedCounter LinkErrorRecoveryCounter SymbolErrorCounter PortRcvRemotePhysicalErrors PortRcvErrors
            PortXmitDiscards PortRcvSwitchRelayErrors ExcessiveBufferOverrunErrors LocalLinkIntegrityErrors
            PortRcvConstraintErrors PortXmitConstraintErrors VL15Dropped PortXmitData PortRcvData PortXmitPkts PortRcvPkts
            PortXmitWait""");

    static final Columns<PortCountersExtended> EXTENDED_COUNTERS = of(PortCountersExtended.TYPE, """
            PortXmitDataExtended=PortXmitData PortRcvDataExtended=PortRcvData PortXmitPktsExtended=PortXmitPkts
            PortRcvPktsExtended=PortRcvPkts PortUnicastXmitPkts PortUnicastRcvPkts PortMulticastXmitPkts
            PortMulticastRcvPkts SymbolErrorCounterExt=SymbolErrorCounter
            LinkErrorRecoveryCounterExt=LinkErrorRecoveryCounter LinkDownedCounterExt=LinkDownedCounter
            PortRcvErrorsExt=PortRcvErrors PortRcvRemotePhysicalErrorsExt=PortRcvRemotePhysicalErrors
            PortRcvSwitchRelayErrorsExt=PortRcvSwitchRelayErrors PortXmitDiscardsExt=PortXmitDiscards
            PortXmitConstraintErrorsExt=PortXmitConstraintErrors PortRcvConstraintErrorsExt=PortRcvConstraintErrors
            LocalLinkIntegrityErrorsExt=LocalLinkIntegrityErrors
            ExcessiveBufferOverrunErrorsExt=ExcessiveBufferOverrunErrors VL15DroppedExt=VL15Dropped
            PortXmitWaitExt=PortXmitWait QP1DroppedExt=QP1Dropped""");

    static final Columns<PortRcvErrorDetails> RCV_DETAILS = of(PortRcvErrorDetails.TYPE, """
            PortLocalPhysicalErrors PortMalformedPacketErrors=PortMalformedPktErrors PortBufferOverrunErrors
            PortDLIDMappingErrors PortVLMappingErrors PortLoopingErrors""");

    static final Columns<PortXmitDiscardDetails> XMIT_DETAILS = of(PortXmitDiscardDetails.TYPE, """
            PortInactiveDiscards PortNeighborMTUDiscards PortSwLifetimeLimitDiscards PortSwHOQLifetimeLimitDiscards""");

    /** Each word is {@code Column=Field}, or one name that both have. */
    private static <A extends Attribute<A>> Columns<A> of(AttributeType<A> type, String words) {
        Map<String, Field<A>> byName = type.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        Map<String, Field<A>> fields = new LinkedHashMap<>();
        for (String word : words.split("\\s+", -1)) {
            String[] names = word.split("=", -1);
            fields.put(names[0], requireNonNull(byName.get(names[names.length - 1]), word));
        }
        return new Columns<>(type, fields);
    }

    /** Whether the row has a value for any of the fields. */
    boolean occurIn(Row row) {
        return fields.keySet().stream().anyMatch(column -> row.find(column).isPresent());
    }
}
