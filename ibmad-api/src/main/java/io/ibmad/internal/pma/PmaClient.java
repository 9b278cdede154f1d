package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortRsFecCounters;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The blocking calls to one performance agent, gated by its capabilities. */
public final class PmaClient {
    private final Engine engine;
    private final CapabilityCache cache = new CapabilityCache();

    /** Sends through this engine. */
    public PmaClient(Engine engine) {
        this.engine = engine;
    }

    /** A job with no ports yet, which shares this client's cache. */
    public CounterJob newCounterJob() {
        return new CounterJob(engine.targets(), cache);
    }

    /** Drops what is cached about the agent. */
    public void forget(Lid lid) {
        cache.forget(lid);
    }

    /** The agent's ClassPortInfo, from the cache if it is there. */
    public ClassPortInfo capabilities(Lid lid) {
        CapabilityCache.Entry known = cache.find(lid, engine.clock().nanos());
        if (known != null) {
            return known.info();
        }
        ClassPortInfo info = call(lid, new AttributeQuery<>(target(lid), ClassPortInfo.TYPE, 0));
        return cache.put(lid, info, engine.clock().nanos()).info();
    }

    /** The sum of the counters of these ports of one agent. */
    public PerfCounters counters(Lid lid, List<Integer> ports) {
        CounterJob job = newCounterJob();
        ports.forEach(port -> job.add(lid, port));
        CounterTable table = new CounterTable(ports.size());
        engine.run(job.into(table));
        try {
            PerfCounters sum = table.get(0).orElseThrow();
            for (int row = 1; row < table.size(); row++) {
                sum = sum.plus(table.get(row).orElseThrow());
            }
            return sum;
        } catch (IbmadException e) {
            throw engine.explained(e, target(lid));
        }
    }

    /** Sends the attribute, whose PortSelect names the port, and returns the agent's. */
    public <A extends PmaAttribute<A>> A exchange(Lid lid, Method method, A selection) {
        requireAnyOf(announcedBy(selection), lid, method, selection);
        if (selection.portSelect() == PmaAttribute.ALL_PORTS) {
            requireAnyOf(Set.of(PmaCapability.ALL_PORT_SELECT), lid, method, selection);
        }
        return call(lid, new PortQuery<>(target(lid), method, selection));
    }

    /** Resets each counter in every attribute that has it, and selects none that the agent does not announce. */
    public void reset(Lid lid, int port, Set<Counter> counters) {
        ClassPortInfo agent = capabilities(lid);
        reset(lid, PortCounters.TYPE, port, basicMask(counters, agent));
        reset(lid, PortCountersExtended.TYPE, port, extendedMask(counters, agent));
    }

    /** Resets every counter of one attribute, and selects none that the agent does not announce. */
    public <A extends PmaAttribute<A>> void resetAll(Lid lid, AttributeType<A> type, int port) {
        Set<Counter> all = EnumSet.allOf(Counter.class);
        long mask = switch (type.builder().build()) {
            case PortCounters _ -> basicMask(all, capabilities(lid));
            case PortCountersExtended _ -> extendedMask(all, capabilities(lid));
            default -> PmaAttribute.counterSelect(type).max();
        };
        exchange(lid, Method.SET, PmaAttribute.selecting(type, port, mask));
    }

    private static int basicMask(Set<Counter> counters, ClassPortInfo agent) {
        return counters.stream()
                .filter(counter -> counter.isBasicOn(agent))
                .mapToInt(Counter::selectMask)
                .sum();
    }

    private static int extendedMask(Set<Counter> counters, ClassPortInfo agent) {
        return counters.stream()
                .filter(counter -> counter.isExtendedOn(agent))
                .mapToInt(Counter::extendedSelectMask)
                .sum();
    }

    private <A extends PmaAttribute<A>> void reset(Lid lid, AttributeType<A> type, int port, int mask) {
        if (mask != 0) {
            exchange(lid, Method.SET, PmaAttribute.selecting(type, port, mask));
        }
    }

    private static Set<PmaCapability> announcedBy(PmaAttribute<?> attribute) {
        return switch (attribute) {
            case PortCountersExtended _ -> Set.of(PmaCapability.EXTENDED_WIDTH, PmaCapability.EXTENDED_WIDTH_NO_IETF);
            case PortRsFecCounters _ -> Set.of(PmaCapability.RS_FEC_COUNTERS);
            default -> Set.of();
        };
    }

    private void requireAnyOf(Set<PmaCapability> needed, Lid lid, Method method, PmaAttribute<?> selection) {
        if (needed.isEmpty()) {
            return;
        }
        ClassPortInfo agent = capabilities(lid);
        if (needed.stream().noneMatch(capability -> capability.isOfferedBy(agent))) {
            cache.forget(lid);
            throw new NotSupportedException(
                    (method.equals(Method.SET) ? "set " : "get ") + selection.type() + " of",
                    PortQuery.describe("LID " + lid, selection.portSelect()),
                    "the agent lacks the capability "
                            + needed.stream().sorted().findFirst().orElseThrow(),
                    "");
        }
    }

    private <T> T call(Lid lid, Query<T> query) {
        try {
            return engine.call(query);
        } catch (IbmadException e) {
            cache.forget(lid);
            throw e;
        }
    }

    private Target target(Lid lid) {
        return engine.targets().general(ManagementClass.PERFORMANCE, lid);
    }
}
