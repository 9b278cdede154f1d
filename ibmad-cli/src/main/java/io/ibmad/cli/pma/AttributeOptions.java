package io.ibmad.cli.pma;

import io.ibmad.attribute.AttributeType;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortExtendedSpeedsCounters;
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
import picocli.CommandLine.Option;

/** A mixin: perfquery's flags that choose an attribute. */
final class AttributeOptions {
    /** Carries the bound that a wildcard cannot state. */
    record Chosen<A extends PmaAttribute<A>>(AttributeType<A> type) {}

    @Option(
            names = {"-x", "--extended"},
            description = "The 64-bit counters.")
    private boolean extended;

    @Option(
            names = {"-X", "--xmtsl"},
            description = "Data sent, by service level.")
    private boolean xmitBySl;

    @Option(
            names = {"-S", "--rcvsl"},
            description = "Data received, by service level.")
    private boolean rcvBySl;

    @Option(
            names = {"-D", "--xmtdisc"},
            description = "The causes of discards.")
    private boolean discards;

    @Option(
            names = {"-E", "--rcverr"},
            description = "The causes of receive errors.")
    private boolean rcvErrors;

    @Option(
            names = {"-T", "--extended_speeds"},
            description = "Physical errors and their correction, from FDR up.")
    private boolean extendedSpeeds;

    @Option(names = "--oprcvcounters", description = "What was received with opcode 0.")
    private boolean byOpcode;

    @Option(names = "--flowctlcounters", description = "Flow control packets.")
    private boolean flowControl;

    @Option(names = "--vloppackets", description = "Packets received with opcode 0, by lane.")
    private boolean packetsByVl;

    @Option(names = "--vlopdata", description = "Data received with opcode 0, by lane.")
    private boolean dataByVl;

    @Option(names = "--vlxmitflowctlerrors", description = "Missed flow control updates, by lane.")
    private boolean flowErrorsByVl;

    @Option(names = "--vlxmitcounters", description = "Time spent waiting to send, by lane.")
    private boolean waitByVl;

    @Option(names = "--swportvlcong", description = "Discards through congestion, by lane.")
    private boolean congestionByVl;

    @Option(names = "--rcvcc", description = "Congestion notifications received.")
    private boolean notifications;

    @Option(names = "--slrcvfecn", description = "Forward notifications, by service level.")
    private boolean fecnBySl;

    @Option(names = "--slrcvbecn", description = "Backward notifications, by service level.")
    private boolean becnBySl;

    @Option(names = "--xmitcc", description = "Time spent congested.")
    private boolean congestedTime;

    @Option(names = "--vlxmittimecc", description = "Time spent congested, by lane.")
    private boolean congestedTimeByVl;

    @Option(
            names = {"-c", "--smplctl"},
            description = "The sampling controls.")
    private boolean samples;

    /** Of several flags, the one wins that wins in the C tool. */
    Chosen<?> chosen() {
        if (xmitBySl) return new Chosen<>(PortXmitDataSl.TYPE);
        if (rcvBySl) return new Chosen<>(PortRcvDataSl.TYPE);
        if (discards) return new Chosen<>(PortXmitDiscardDetails.TYPE);
        if (rcvErrors) return new Chosen<>(PortRcvErrorDetails.TYPE);
        if (extendedSpeeds) return new Chosen<>(PortExtendedSpeedsCounters.TYPE);
        if (byOpcode) return new Chosen<>(PortOpRcvCounters.TYPE);
        if (flowControl) return new Chosen<>(PortFlowCtlCounters.TYPE);
        if (packetsByVl) return new Chosen<>(PortVlOpPackets.TYPE);
        if (dataByVl) return new Chosen<>(PortVlOpData.TYPE);
        if (flowErrorsByVl) return new Chosen<>(PortVlXmitFlowCtlUpdateErrors.TYPE);
        if (waitByVl) return new Chosen<>(PortVlXmitWaitCounters.TYPE);
        if (congestionByVl) return new Chosen<>(SwPortVlCongestion.TYPE);
        if (notifications) return new Chosen<>(PortRcvConCtrl.TYPE);
        if (fecnBySl) return new Chosen<>(PortSlRcvFecn.TYPE);
        if (becnBySl) return new Chosen<>(PortSlRcvBecn.TYPE);
        if (congestedTime) return new Chosen<>(PortXmitConCtrl.TYPE);
        if (congestedTimeByVl) return new Chosen<>(PortVlXmitTimeCong.TYPE);
        if (samples) return new Chosen<>(PortSamplesControl.TYPE);
        if (extended) return new Chosen<>(PortCountersExtended.TYPE);
        return new Chosen<>(PortCounters.TYPE);
    }
}
