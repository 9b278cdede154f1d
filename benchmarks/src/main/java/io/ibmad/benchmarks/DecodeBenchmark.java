package io.ibmad.benchmarks;

import io.ibmad.mad.MadHeader;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.PortInfo;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Makes an attribute from a received MAD, copy included, and reads every field through its accessor. */
@State(Scope.Thread)
public class DecodeBenchmark {
    private static final int DATA = 64;

    private final byte[] mad = new byte[MadHeader.MAD_SIZE];

    @Setup
    public void fill() {
        new Random(1).nextBytes(mad);
    }

    @Benchmark
    public void portCounters(Blackhole out) {
        PortCounters counters = PortCounters.TYPE.decode(mad, DATA);
        out.consume(counters.portSelect());
        out.consume(counters.counterSelect());
        out.consume(counters.symbolErrors());
        out.consume(counters.linkErrorRecoveries());
        out.consume(counters.linkDowned());
        out.consume(counters.rcvErrors());
        out.consume(counters.rcvRemotePhysicalErrors());
        out.consume(counters.rcvSwitchRelayErrors());
        out.consume(counters.xmitDiscards());
        out.consume(counters.xmitConstraintErrors());
        out.consume(counters.rcvConstraintErrors());
        out.consume(counters.counterSelect2());
        out.consume(counters.localLinkIntegrityErrors());
        out.consume(counters.excessiveBufferOverruns());
        out.consume(counters.qp1Dropped());
        out.consume(counters.vl15Dropped());
        out.consume(counters.xmitDataWords());
        out.consume(counters.rcvDataWords());
        out.consume(counters.xmitPackets());
        out.consume(counters.rcvPackets());
        out.consume(counters.xmitWait());
    }

    @Benchmark
    public void portInfo(Blackhole out) {
        PortInfo info = PortInfo.TYPE.decode(mad, DATA);
        out.consume(info.mKey());
        out.consume(info.gidPrefix());
        out.consume(info.lid().value());
        out.consume(info.masterSmLid().value());
        out.consume(info.capabilityMask());
        out.consume(info.diagCode());
        out.consume(info.mKeyLeasePeriod());
        out.consume(info.localPortNum());
        out.consume(info.linkWidthEnabled());
        out.consume(info.linkWidthSupported());
        out.consume(info.linkWidthActive().code());
        out.consume(info.linkSpeedSupported());
        out.consume(info.portState().code());
        out.consume(info.physicalState().code());
        out.consume(info.linkDownDefaultState().code());
        out.consume(info.mKeyProtectBits());
        out.consume(info.lmc());
        out.consume(info.linkSpeedActive());
        out.consume(info.linkSpeedEnabled());
        out.consume(info.neighborMtu().code());
        out.consume(info.masterSmSl());
        out.consume(info.vlCap().code());
        out.consume(info.initType());
        out.consume(info.vlHighLimit());
        out.consume(info.vlArbitrationHighCap());
        out.consume(info.vlArbitrationLowCap());
        out.consume(info.initTypeReply());
        out.consume(info.mtuCap().code());
        out.consume(info.vlStallCount());
        out.consume(info.hoqLife());
        out.consume(info.operationalVls().code());
        out.consume(info.partitionEnforcementInbound());
        out.consume(info.partitionEnforcementOutbound());
        out.consume(info.filterRawInbound());
        out.consume(info.filterRawOutbound());
        out.consume(info.mKeyViolations());
        out.consume(info.pKeyViolations());
        out.consume(info.qKeyViolations());
        out.consume(info.guidCap());
        out.consume(info.clientReregister());
        out.consume(info.multicastPKeyTrapSuppression());
        out.consume(info.subnetTimeout());
        out.consume(info.respTimeValue());
        out.consume(info.localPhyErrors());
        out.consume(info.overrunErrors());
        out.consume(info.maxCreditHint());
        out.consume(info.linkRoundTripLatency());
        out.consume(info.capabilityMask2());
        out.consume(info.linkSpeedExtActive());
        out.consume(info.linkSpeedExtSupported());
        out.consume(info.linkSpeedExtEnabled());
        out.consume(info.linkSpeedExtActive2());
        out.consume(info.linkSpeedExtSupported2());
        out.consume(info.linkSpeedExtEnabled2());
    }
}
