package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.internal.wire.Capabilities;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The performance management agent, which offers what its node's profile announces. */
public final class PerformanceAgent implements Agent {
    private static final int DATA = ManagementClass.PERFORMANCE.dataOffset();
    private static final Counter[] COUNTERS = Counter.values();
    private static final long GARBAGE = 0x5a5a_5a5a_5a5a_5a5aL;

    private final Timeline time;
    private final Map<Set<PmaCapability>, ClassPortInfo> announcements = new HashMap<>();

    public PerformanceAgent(Timeline time) {
        this.time = time;
    }

    @Override
    public byte[] answer(Request request) throws Refusal {
        request.requireGetOrSet(1);
        DeviceProfile profile = request.node().profile();
        ClassPortInfo agent = announcements.computeIfAbsent(profile.pmaCapabilities(), Capabilities::announce);
        int attribute = request.attributeId();
        if (attribute == ClassPortInfo.TYPE.id()) {
            Refusal.unlessSupported(!request.isSet());
            agent.encode(request.mad(), DATA);
        } else if (attribute == PortCounters.TYPE.id()) {
            counters(request, select(request, agent), agent, false);
        } else if (attribute == PortCountersExtended.TYPE.id()) {
            Refusal.unlessSupported(Counter.XMIT_DATA_WORDS.isExtendedOn(agent));
            counters(request, select(request, agent), agent, true);
        } else {
            DetailCounters.answer(request, select(request, agent), time.now());
        }
        return request.respond(MadStatus.OK);
    }

    private static List<Port> select(Request request, ClassPortInfo agent) throws Refusal {
        int number = (int) PortCounters.PORT_SELECT.get(request.mad(), DATA);
        if (number == PmaAttribute.ALL_PORTS) {
            Refusal.unlessValid(PmaCapability.ALL_PORT_SELECT.isOfferedBy(agent));
            return request.node().ports();
        }
        Port port = request.port(number);
        Refusal.unlessValid(port.number > 0 || port.node.profile().enhancedPort0());
        return List.of(port);
    }

    private void counters(Request request, List<Port> ports, ClassPortInfo agent, boolean wide) {
        byte[] mad = request.mad();
        Field<?> secondSelect = wide ? PortCountersExtended.COUNTER_SELECT_2 : PortCounters.COUNTER_SELECT_2;
        long second = secondSelect.get(mad, DATA);
        long resets = request.isSet() ? second << Short.SIZE | PortCounters.COUNTER_SELECT.get(mad, DATA) : 0;
        Arrays.fill(mad, DATA + Integer.BYTES, MadHeader.MAD_SIZE, (byte) 0);
        secondSelect.set(mad, DATA, second);
        for (Counter counter : COUNTERS) {
            Field<?> field = wide ? counter.extendedField() : counter.field().orElse(null);
            if (field == null) {
                continue;
            }
            if (wide ? counter.isExtendedOn(agent) : counter.isBasicOn(agent)) {
                boolean reset = (resets & (wide ? counter.extendedSelectMask() : counter.selectMask())) != 0;
                field.set(mad, DATA, total(ports, counter, wide, reset, field.max()));
            } else if (request.node().profile().leavesGarbage()) {
                field.set(mad, DATA, GARBAGE & field.max());
            }
        }
    }

    private long total(List<Port> ports, Counter counter, boolean wide, boolean reset, long limit) {
        long total = 0;
        for (int i = 0; i < ports.size(); i++) {
            if (reset) {
                ports.get(i).counters.write(counter, wide, 0, time.now());
            }
            long value = ports.get(i).counters.read(counter, wide, time.now());
            total = Long.compareUnsigned(value, limit - total) > 0 ? limit : total + value;
        }
        return total;
    }
}
