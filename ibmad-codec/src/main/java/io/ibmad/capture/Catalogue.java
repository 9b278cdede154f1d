package io.ibmad.capture;

import io.ibmad.attribute.AttributeType;
import io.ibmad.congestion.CaCongestionSetting;
import io.ibmad.congestion.CongestionControlTable;
import io.ibmad.congestion.CongestionInfo;
import io.ibmad.congestion.CongestionKeyInfo;
import io.ibmad.congestion.CongestionLog;
import io.ibmad.congestion.CongestionTimestamp;
import io.ibmad.congestion.SwitchCongestionSetting;
import io.ibmad.congestion.SwitchPortCongestionSetting;
import io.ibmad.internal.wire.SaRecords;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.notice.Notice;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortFlowCtlCounters;
import io.ibmad.pma.detail.PortOpRcvCounters;
import io.ibmad.pma.detail.PortRcvConCtrl;
import io.ibmad.pma.detail.PortRcvDataSl;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortSamplesControl;
import io.ibmad.pma.detail.PortSlRcvBecn;
import io.ibmad.pma.detail.PortSlRcvFecn;
import io.ibmad.pma.detail.PortVlOpData;
import io.ibmad.pma.detail.PortVlOpPackets;
import io.ibmad.pma.detail.PortVlXmitFlowCtlUpdateErrors;
import io.ibmad.pma.detail.PortVlXmitTimeCong;
import io.ibmad.pma.detail.PortVlXmitWaitCounters;
import io.ibmad.pma.detail.PortXmitConCtrl;
import io.ibmad.pma.detail.PortXmitDataSl;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.pma.detail.SwPortVlCongestion;
import io.ibmad.sa.SaHeader;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.LedInfo;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.GuidInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitrationBlock;
import io.ibmad.vendor.GeneralInfo;
import io.ibmad.vendor.Pong;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which attribute a MAD carries, and where. An attribute ID means something only within its class. */
final class Catalogue {
    private static final List<AttributeType<?>> SUBNET = List.of(
            Notice.TYPE,
            NodeDescription.TYPE,
            NodeInfo.TYPE,
            SwitchInfo.TYPE,
            GuidInfo.TYPE,
            PortInfo.TYPE,
            PortInfoExtended.TYPE,
            PKeyBlock.TYPE,
            SlToVlTable.TYPE,
            VlArbitrationBlock.TYPE,
            LinearForwardingBlock.TYPE,
            MulticastForwardingBlock.TYPE,
            SmInfo.TYPE,
            LedInfo.TYPE,
            MellanoxExtendedPortInfo.TYPE,
            AdaptiveRoutingInfo.TYPE);
    private static final List<AttributeType<?>> ADMINISTRATION = Stream.<AttributeType<?>>concat(
                    Stream.of(ClassPortInfo.TYPE, Notice.TYPE, InformInfo.TYPE), SaRecords.types().stream())
            .toList();

    /** Attribute 0x1f is left out: which of its two layouts applies depends on the link, which a MAD does not tell. */
    private static final List<AttributeType<?>> PERFORMANCE = List.of(
            ClassPortInfo.TYPE,
            PortCounters.TYPE,
            PortCountersExtended.TYPE,
            PortFlowCtlCounters.TYPE,
            PortOpRcvCounters.TYPE,
            PortRcvConCtrl.TYPE,
            PortRcvDataSl.TYPE,
            PortRcvErrorDetails.TYPE,
            PortSamplesControl.TYPE,
            PortSlRcvBecn.TYPE,
            PortSlRcvFecn.TYPE,
            PortVlOpData.TYPE,
            PortVlOpPackets.TYPE,
            PortVlXmitFlowCtlUpdateErrors.TYPE,
            PortVlXmitTimeCong.TYPE,
            PortVlXmitWaitCounters.TYPE,
            PortXmitConCtrl.TYPE,
            PortXmitDataSl.TYPE,
            PortXmitDiscardDetails.TYPE,
            SwPortVlCongestion.TYPE);

    private static final List<AttributeType<?>> CONGESTION_CONTROL = List.of(
            ClassPortInfo.TYPE,
            CongestionInfo.TYPE,
            CongestionKeyInfo.TYPE,
            CongestionLog.TYPE,
            SwitchCongestionSetting.TYPE,
            SwitchPortCongestionSetting.TYPE,
            CaCongestionSetting.TYPE,
            CongestionControlTable.TYPE,
            CongestionTimestamp.TYPE);

    private Catalogue() {}

    static Optional<AttributeType<?>> typeOf(ManagementClass managementClass, long id) {
        for (AttributeType<?> type : typesOf(managementClass)) {
            if (type.id() == id) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    private static List<AttributeType<?>> typesOf(ManagementClass managementClass) {
        int code = managementClass.code();
        if (managementClass.isSubnetManagement()) {
            return SUBNET;
        } else if (code == ManagementClass.ADMINISTRATION.code()) {
            return ADMINISTRATION;
        } else if (code == ManagementClass.PERFORMANCE.code()) {
            return PERFORMANCE;
        } else if (code == ManagementClass.CONGESTION_CONTROL.code()) {
            return CONGESTION_CONTROL;
        } else if (code == GeneralInfo.CLASS.code()) {
            return List.of(GeneralInfo.TYPE);
        }
        return managementClass.equals(Pong.CLASS) ? List.of(Pong.TYPE) : List.of();
    }

    /**
     * The offsets of the attributes in a MAD. A table of the subnet administrator has one for each record, and any
     * other MAD has just one.
     */
    static int[] offsets(AttributeType<?> type, byte[] mad) {
        ManagementClass managementClass = ManagementClass.of(mad);
        int first = managementClass.dataOffset(type.id());
        if (managementClass.code() != ManagementClass.ADMINISTRATION.code()
                || (MadHeader.METHOD.get(mad, 0) != Method.responseTo(Method.GET_TABLE.code()))) {
            return new int[] {first};
        }
        int words = Math.max((int) SaHeader.ATTRIBUTE_OFFSET.get(mad, 0), Math.ceilDiv(type.size(), Long.BYTES));
        return IntStream.iterate(first, offset -> offset < mad.length, offset -> offset + words * Long.BYTES)
                .toArray();
    }
}
