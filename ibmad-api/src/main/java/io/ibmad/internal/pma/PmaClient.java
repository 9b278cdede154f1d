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
import io.ibmad.pma.detail.PortExtendedSpeedsCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The blocking calls to one performance agent, gated by its capabilities. */
public final class PmaClient {
    private final Engine engine;
    final CapabilityCache cache = new CapabilityCache();

    /** Sends through this engine. */
    public PmaClient(Engine engine) {
        this.engine = engine;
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
        CounterJob job = new CounterJob(this);
        ports.forEach(port -> job.add(lid, port));
        CounterTable table = new CounterTable(ports.size());
        engine.run(job.into(table));
        PerfCounters sum = table.get(0).orElseThrow();
        for (int row = 1; row < table.size(); row++) {
            sum = sum.plus(table.get(row).orElseThrow());
        }
        return sum;
    }

    /** Sends the attribute, whose PortSelect names the port, and returns the agent's. */
    public <A extends PmaAttribute<A>> A exchange(Lid lid, Method method, A selection) {
        if (needsCapability(selection)) {
            Optional<IbmadException> lack = lack(capabilities(lid), method, selection, lid);
            if (lack.isPresent()) {
                cache.forget(lid);
                throw lack.get();
            }
        }
        return call(lid, new AttributeQuery<>(target(lid), method, selection, 0));
    }

    /** Resets the counters in every attribute that has them. */
    public void reset(Lid lid, int port, Set<Counter> counters) {
        resets(lid, port, counters, capabilities(lid)).forEach(set -> call(lid, set));
    }

    /** The Sets that reset the counters in every attribute that has them. They select none that the agent lacks. */
    public List<Query<?>> resets(Lid lid, int port, Set<Counter> counters, ClassPortInfo agent) {
        List<Query<?>> sets = new ArrayList<>();
        if (basicMask(counters, agent) != 0) {
            sets.add(new AttributeQuery<>(
                    target(lid),
                    Method.SET,
                    PmaAttribute.selecting(PortCounters.TYPE, port, basicMask(counters, agent)),
                    0));
        }
        if (extendedMask(counters, agent) != 0) {
            sets.add(new AttributeQuery<>(
                    target(lid),
                    Method.SET,
                    PmaAttribute.selecting(PortCountersExtended.TYPE, port, extendedMask(counters, agent)),
                    0));
        }
        return sets;
    }

    /** The data of the Set that resets every counter of one attribute. It selects none that the agent lacks. */
    public static <A extends PmaAttribute<A>> A resetOfAll(
            AttributeType<A> type, int port, Supplier<ClassPortInfo> agent) {
        Set<Counter> all = EnumSet.allOf(Counter.class);
        long mask = switch (type.builder().build()) {
            case PortCounters _ -> basicMask(all, agent.get());
            case PortCountersExtended _ -> extendedMask(all, agent.get());
            default -> PmaAttribute.counterSelect(type).max();
        };
        return PmaAttribute.selecting(type, port, mask);
    }

    /** Whether only an agent that announces it may be sent this. */
    public static boolean needsCapability(PmaAttribute<?> selection) {
        return !announcedBy(selection).isEmpty() || selection.portSelect() == PmaAttribute.ALL_PORTS;
    }

    /** Why an agent with these capabilities cannot be sent this, if it cannot. */
    public static Optional<IbmadException> lack(
            ClassPortInfo agent, Method method, PmaAttribute<?> selection, Lid lid) {
        Set<PmaCapability> allPorts =
                selection.portSelect() == PmaAttribute.ALL_PORTS ? Set.of(PmaCapability.ALL_PORT_SELECT) : Set.of();
        return Stream.of(announcedBy(selection), allPorts)
                .filter(anyOf ->
                        !anyOf.isEmpty() && anyOf.stream().noneMatch(capability -> capability.isOfferedBy(agent)))
                .findFirst()
                .map(anyOf -> new NotSupportedException(
                        (method.equals(Method.SET) ? "set " : "get ") + selection.type() + " of",
                        AttributeQuery.describe("LID " + lid, selection.portSelect()),
                        "the agent lacks the capability " + Collections.min(anyOf),
                        ""));
    }

    /** Whether the attribute is one of the two layouts of PortExtendedSpeedsCounters. */
    public static boolean dependsOnRsFec(PmaAttribute<?> selection) {
        return selection instanceof PortRsFecCounters || selection instanceof PortExtendedSpeedsCounters;
    }

    /** The refusal to read a port in this layout, if it reports its counters in the other. */
    public static Optional<IbmadException> wrongLayout(PmaAttribute<?> selection, boolean usesRsFec, Lid lid) {
        return selection instanceof PortRsFecCounters == usesRsFec
                ? Optional.empty()
                : Optional.of(new NotSupportedException(
                        "get " + selection.type() + " of",
                        AttributeQuery.describe("LID " + lid, selection.portSelect()),
                        "the port reports its counters in the other layout",
                        "Read " + (usesRsFec ? "PortRsFecCounters" : "PortExtendedSpeedsCounters")));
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

    private static Set<PmaCapability> announcedBy(PmaAttribute<?> attribute) {
        if (attribute instanceof PortCountersExtended) {
            return Set.of(PmaCapability.EXTENDED_WIDTH, PmaCapability.EXTENDED_WIDTH_NO_IETF);
        }
        return attribute instanceof PortRsFecCounters ? Set.of(PmaCapability.RS_FEC_COUNTERS) : Set.of();
    }

    private <T> T call(Lid lid, Query<T> query) {
        try {
            return engine.call(query);
        } catch (IbmadException e) {
            cache.forget(lid);
            throw e;
        }
    }

    Target target(Lid lid) {
        return engine.targets().general(ManagementClass.PERFORMANCE, lid);
    }
}
