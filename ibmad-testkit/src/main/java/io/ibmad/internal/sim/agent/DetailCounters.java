package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.link.LinkSpeed;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.detail.PortExtendedSpeedsCounters;
import io.ibmad.pma.detail.PortFlowCtlCounters;
import io.ibmad.pma.detail.PortOpRcvCounters;
import io.ibmad.pma.detail.PortRcvConCtrl;
import io.ibmad.pma.detail.PortRcvDataSl;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortRsFecCounters;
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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The optional attributes that break a port's counters down. Traffic is all on service level 0 and lane 0, whatever the
 * opcode, so those fields follow the port's totals. The others hold what a test planted.
 */
public final class DetailCounters {
    private static final int DATA = ManagementClass.PERFORMANCE.dataOffset();
    private static final int FIRST_COUNTER_BIT = 32;
    private static final int FIRST_FEC_COUNTER_BIT = 128;

    private static final List<AttributeType<?>> PLAIN = List.of(
            PortRcvErrorDetails.TYPE,
            PortXmitDiscardDetails.TYPE,
            PortOpRcvCounters.TYPE,
            PortFlowCtlCounters.TYPE,
            PortVlOpPackets.TYPE,
            PortVlOpData.TYPE,
            PortVlXmitFlowCtlUpdateErrors.TYPE,
            PortVlXmitWaitCounters.TYPE,
            SwPortVlCongestion.TYPE,
            PortRcvConCtrl.TYPE,
            PortSlRcvFecn.TYPE,
            PortSlRcvBecn.TYPE,
            PortXmitConCtrl.TYPE,
            PortVlXmitTimeCong.TYPE,
            PortXmitDataSl.TYPE,
            PortRcvDataSl.TYPE);

    private static final Map<Field<?>, Counter> FOLLOWERS = Map.of(
            PortRcvErrorDetails.LOCAL_PHYSICAL_ERRORS,
            Counter.RCV_ERRORS,
            PortXmitDiscardDetails.SW_HOQ_LIFETIME_LIMIT_DISCARDS,
            Counter.XMIT_DISCARDS,
            PortOpRcvCounters.RCV_PACKETS,
            Counter.RCV_PACKETS,
            PortOpRcvCounters.RCV_DATA,
            Counter.RCV_DATA_WORDS,
            PortVlOpPackets.PACKETS.getFirst(),
            Counter.RCV_PACKETS,
            PortVlOpData.DATA.getFirst(),
            Counter.RCV_DATA_WORDS,
            PortVlXmitWaitCounters.XMIT_WAIT.getFirst(),
            Counter.XMIT_WAIT,
            PortXmitDataSl.DATA_WORDS.getFirst(),
            Counter.XMIT_DATA_WORDS,
            PortRcvDataSl.DATA_WORDS.getFirst(),
            Counter.RCV_DATA_WORDS);

    private DetailCounters() {}

    /** Gives a field a value, from which it goes on counting. */
    public static void plant(Port port, Field<?> field, long value, long now) {
        boolean known = Stream.concat(
                        PLAIN.stream(), Stream.of(PortExtendedSpeedsCounters.TYPE, PortRsFecCounters.TYPE))
                .anyMatch(type -> counters(type).contains(field));
        if (!known) {
            throw new IllegalArgumentException(field + " is no counter of an attribute in io.ibmad.pma.detail");
        }
        write(port, field, Long.compareUnsigned(value, field.max()) > 0 ? field.max() : value, now);
    }

    static void answer(Request request, List<Port> ports, long now) throws Refusal {
        byte[] mad = request.mad();
        Port first = ports.getFirst();
        if (request.attributeId() == PortSamplesControl.TYPE.id()) {
            samplesControl(request, first).encode(mad, DATA);
            return;
        }
        AttributeType<?> type = type(request.attributeId(), first);
        boolean fec = type.id() == PortRsFecCounters.TYPE.id();
        long select =
                fec ? PortRsFecCounters.COUNTER_SELECT.get(mad, DATA) : PortCounters.COUNTER_SELECT.get(mad, DATA);
        List<? extends Field<?>> counters = counters(type);
        for (int i = 0; i < counters.size(); i++) {
            Field<?> field = counters.get(i);
            long total = 0;
            for (Port port : ports) {
                if (request.isSet() && (fec ? select : select >>> i & 1) != 0) {
                    write(port, field, 0, now);
                }
                total += Math.min(field.max(), counted(port, field, now) + port.counters.detailOffset(field));
            }
            field.set(mad, DATA, Math.clamp(total, 0, field.max()));
        }
    }

    private static AttributeType<?> type(int id, Port port) throws Refusal {
        if (id == PortRsFecCounters.TYPE.id() && port.node.reaches(LinkSpeed.FDR)) {
            boolean offered = port.node.profile().pmaCapabilities().contains(PmaCapability.RS_FEC_COUNTERS);
            return offered && port.signal.usesFec() ? PortRsFecCounters.TYPE : PortExtendedSpeedsCounters.TYPE;
        }
        return PLAIN.stream()
                .filter(type -> type.id() == id && port.node.reaches(LinkSpeed.DDR))
                .findFirst()
                .orElseThrow(() -> new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE));
    }

    /** It keeps its settings, and never takes a sample. */
    private static PortSamplesControl samplesControl(Request request, Port port) {
        int thirtyTwoBits = 4;
        if (request.isSet()) {
            port.node.write(PortSamplesControl.TYPE.decode(request.mad(), DATA), port.number);
        }
        return port.node.writtenOrZero(PortSamplesControl.TYPE, port.number).toBuilder()
                .set(PortSamplesControl.PORT_SELECT, PortSamplesControl.PORT_SELECT.get(request.mad(), DATA))
                .set(PortSamplesControl.COUNTER_WIDTH, thirtyTwoBits)
                .build();
    }

    /** In the order of their select bits. */
    private static List<? extends Field<?>> counters(AttributeType<?> type) {
        int first = type.id() == PortRsFecCounters.TYPE.id() ? FIRST_FEC_COUNTER_BIT : FIRST_COUNTER_BIT;
        return type.fields().stream().filter(field -> field.offset() >= first).toList();
    }

    private static void write(Port port, Field<?> field, long value, long now) {
        port.counters.setDetailOffset(field, value - counted(port, field, now));
    }

    private static long counted(Port port, Field<?> field, long now) {
        if (field.equals(PortRsFecCounters.UNCORRECTABLE_BLOCKS)) {
            return port.signal.spoiledCodewords(now);
        }
        Counter followed = FOLLOWERS.get(field);
        return followed == null ? 0 : port.counters.lifetime(followed, now);
    }
}
