package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.congestion.CaCongestionLog;
import io.ibmad.congestion.CaCongestionSetting;
import io.ibmad.congestion.CongestionControlTable;
import io.ibmad.congestion.CongestionInfo;
import io.ibmad.congestion.CongestionKeyInfo;
import io.ibmad.congestion.CongestionLog;
import io.ibmad.congestion.CongestionTimestamp;
import io.ibmad.congestion.SwitchCongestionLog;
import io.ibmad.congestion.SwitchCongestionSetting;
import io.ibmad.congestion.SwitchPortCongestionSetting;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.link.LinkSpeed;
import io.ibmad.mad.ManagementClass;
import java.util.stream.Stream;

/**
 * The congestion control agent of Mellanox's devices from QDR on. It keeps the settings that it is given, but they slow
 * no traffic, and its log stays empty. Only a fault gives it a CC_Key.
 */
public final class CongestionAgent implements Agent {
    private static final int TABLE_BLOCKS = 2;
    private static final long NANOS_PER_TICK = 1024;

    private final Timeline time;

    public CongestionAgent(Timeline time) {
        this.time = time;
    }

    @Override
    public boolean takes(Request request) {
        return request.node().isMellanox() && request.node().reaches(LinkSpeed.QDR);
    }

    @Override
    public byte[] answer(Request request) throws Refusal {
        request.requireGetOrSet(ManagementClass.CONGESTION_CONTROL.version());
        attribute(request).encode(request.mad(), offset(request));
        return request.respond(MadStatus.OK);
    }

    private Attribute<?> attribute(Request request) throws Refusal {
        Node node = request.node();
        int id = request.attributeId();
        if (node.isSwitch() && id == SwitchCongestionSetting.TYPE.id()) {
            return setting(request, SwitchCongestionSetting.TYPE, 1);
        } else if (node.isSwitch() && id == SwitchPortCongestionSetting.TYPE.id()) {
            return setting(
                    request,
                    SwitchPortCongestionSetting.TYPE,
                    SwitchPortCongestionSetting.modifier(node.portCount()) + 1);
        } else if (!node.isSwitch() && id == CaCongestionSetting.TYPE.id()) {
            return setting(request, CaCongestionSetting.TYPE, 1);
        } else if (!node.isSwitch() && id == CongestionControlTable.TYPE.id()) {
            return setting(request, CongestionControlTable.TYPE, TABLE_BLOCKS);
        }
        Refusal.unlessSupported(!request.isSet());
        return facts(node)
                .filter(fact -> fact.type().id() == id)
                .findFirst()
                .orElseThrow(() -> new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE));
    }

    /** The attributes that cannot be set. */
    private Stream<Attribute<?>> facts(Node node) {
        long ticks = ((time.now() - node.bootedAt()) / NANOS_PER_TICK) & CongestionTimestamp.TIMESTAMP.max();
        byte[] log = node.isSwitch()
                ? SwitchCongestionLog.TYPE
                        .builder()
                        .set(SwitchCongestionLog.CURRENT_TIME_STAMP, ticks)
                        .build()
                        .encode()
                : CaCongestionLog.TYPE
                        .builder()
                        .set(CaCongestionLog.CURRENT_TIME_STAMP, ticks)
                        .build()
                        .encode();
        CongestionLog.LOG_TYPE.set(log, 0, node.isSwitch() ? 1 : 2);
        return Stream.of(
                Attributes.classPortInfo(ManagementClass.CONGESTION_CONTROL.version())
                        .build(),
                CongestionInfo.TYPE
                        .builder()
                        .set(CongestionInfo.CONTROL_TABLE_CAP, node.isSwitch() ? 0 : TABLE_BLOCKS)
                        .build(),
                CongestionKeyInfo.TYPE.builder().build(),
                CongestionLog.TYPE.decode(log),
                CongestionTimestamp.TYPE
                        .builder()
                        .set(CongestionTimestamp.TIMESTAMP, ticks)
                        .build());
    }

    /** Each end port has settings of its own, which are zero until a Set replaces a whole block. */
    private static <A extends Attribute<A>> A setting(Request request, AttributeType<A> type, int blocks)
            throws Refusal {
        Refusal.unlessValid(request.modifier() >= 0 && request.modifier() < blocks);
        int instance = request.target().number * blocks + request.modifier();
        if (request.isSet()) {
            request.node().write(type.decode(request.mad(), offset(request)), instance);
        }
        return request.node().writtenOrZero(type, instance);
    }

    private static int offset(Request request) {
        return ManagementClass.CONGESTION_CONTROL.dataOffset(request.attributeId());
    }
}
