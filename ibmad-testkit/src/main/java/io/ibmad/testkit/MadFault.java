package io.ibmad.testkit;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.wire.Interference;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Faults of single exchanges. Each strikes every request in the fabric, unless narrowed:
 *
 * {@snippet :
 * sim.set(MadFault.lost().withProbability(0.05));
 * sim.set(MadFault.busy().at(sim.node(7)).times(2));
 * }
 */
public final class MadFault extends Fault {
    /** The header bytes that a reader can check and the kernel does not: versions, method, attribute and modifier. */
    private static final int[] CHECKABLE_BYTES = {0, 2, 3, 16, 17, 20, 21, 22, 23};

    private static final int REDIRECT_QUEUE_PAIR = 0x48;

    private final Function<Simulation, Interference> effect;

    /** The requests that the effect would change. The others pass, and are no strike. */
    private final Predicate<Request> harms;

    private final BiPredicate<Simulation, Request> filter;
    private final long limit;

    private MadFault(Function<Simulation, Interference> effect, String format, Object... arguments) {
        this(effect, _ -> true, format, arguments);
    }

    private MadFault(
            Function<Simulation, Interference> effect, Predicate<Request> harms, String format, Object... arguments) {
        this(effect, harms, (_, _) -> true, Long.MAX_VALUE, format, arguments);
    }

    private MadFault(
            Function<Simulation, Interference> effect,
            Predicate<Request> harms,
            BiPredicate<Simulation, Request> filter,
            long limit,
            String format,
            Object... arguments) {
        super(
                (simulation, planting) -> install(
                        simulation,
                        effect.apply(simulation),
                        request -> filter.test(simulation, request) && harms.test(request),
                        planting),
                format,
                arguments);
        this.effect = effect;
        this.harms = harms;
        this.filter = filter;
        this.limit = limit;
    }

    /** The request never arrives. */
    public static MadFault lost() {
        return new MadFault(_ -> (_, _, _) -> {}, "request lost");
    }

    /** The agent does what it was asked, but its response never arrives. */
    public static MadFault responseLost() {
        return new MadFault(_ -> (request, onward, _) -> onward.carry(request, _ -> {}), "response lost");
    }

    /** The response is held up on its way back, without keeping the agent busy. */
    public static MadFault late(Duration delay) {
        long nanos = SimulatedClock.nanos("delay", delay);
        return delayed(_ -> nanos, "response late by %s", delay);
    }

    /** Each response is held up for a random time up to {@code spread}, so that they overtake each other. */
    public static MadFault reordered(Duration spread) {
        long nanos = SimulatedClock.nanos("spread", spread);
        return delayed(simulation -> simulation.random.nextLong(nanos + 1), "responses reordered within %s", spread);
    }

    /** The request arrives twice, so a Set is applied twice. As on Linux, the requester sees only one response. */
    public static MadFault duplicated() {
        return new MadFault(
                _ -> (request, onward, back) -> {
                    Request copy =
                            new Request(request.mad().clone(), request.source(), request.to(), request.arrival());
                    onward.carry(request, back);
                    onward.carry(copy, back);
                },
                "request duplicated");
    }

    /** The response ends after this many bytes. With less than its 24-byte header, it is lost. */
    public static MadFault truncated(int length) {
        Numbers.checkRange("length", length, 0, Integer.MAX_VALUE);
        return changed(
                (_, mad) -> Arrays.copyOf(mad, Math.min(length, mad.length)), "response truncated to %s bytes", length);
    }

    /**
     * The response has one wrong bit in its versions, method, attribute ID or modifier. The data is left alone, since
     * the link's checksums guard it and no reader could tell; {@link #rewritten} can change that too.
     */
    public static MadFault corrupted() {
        return changed(
                (simulation, mad) -> {
                    int index = CHECKABLE_BYTES[simulation.random.nextInt(CHECKABLE_BYTES.length)];
                    if (index < mad.length) {
                        // Not the top bit, which marks a response in the method and is free to change in a modifier.
                        mad[index] ^= (byte) (1 << simulation.random.nextInt(7));
                    }
                    return mad;
                },
                "response corrupted");
    }

    /** The response is whatever the function makes of it. It may change and return its argument. */
    public static MadFault rewritten(UnaryOperator<byte[]> rewrite) {
        return changed((_, mad) -> rewrite.apply(mad), "response rewritten", rewrite);
    }

    /**
     * Successful responses that carry this attribute have some fields changed.
     *
     * {@snippet :
     * sim.set(MadFault.rewritten(PortInfo.TYPE, info -> info.set(PortInfo.NEIGHBOR_MTU, 3)).at(sim.node(7)));
     * }
     */
    public static <A extends AgentAttribute<A>> MadFault rewritten(
            AttributeType<A> type, UnaryOperator<AttributeBuilder<A>> change) {
        return changed(
                        (_, mad) -> {
                            int offset = ManagementClass.of(mad).dataOffset(type.id());
                            if (mad.length >= offset + type.size()
                                    && MadHeader.TYPE.decode(mad).status().code() == 0) {
                                change.apply(type.decode(mad, offset).toBuilder())
                                        .build()
                                        .encode(mad, offset);
                            }
                            return mad;
                        },
                        "response rewritten",
                        change)
                .about(type);
    }

    /**
     * A request for this attribute gets this answer, and the agent does nothing. So the attribute may be one that the
     * kit does not know. Of several such faults the oldest answers, and with {@link #times} they form a script. A
     * performance attribute takes its PortSelect from the request.
     */
    public static <A extends AgentAttribute<A>> MadFault answeredWith(A attribute) {
        return answered(
                        request -> {
                            byte[] response = request.respond(MadStatus.OK);
                            int offset = ManagementClass.of(response).dataOffset(request.attributeId());
                            long port = PortCounters.PORT_SELECT.get(response, offset);
                            attribute.encode(response, offset);
                            if (attribute instanceof PmaAttribute<?>) {
                                PortCounters.PORT_SELECT.set(response, offset, port);
                            }
                            return response;
                        },
                        "response scripted",
                        attribute)
                .about(attribute.type());
    }

    /** The agent says that it is busy. */
    public static MadFault busy() {
        return refused(MadStatus.BUSY);
    }

    /** The agent answers with this status, and does nothing. */
    public static MadFault refused(MadStatus status) {
        return answered(request -> request.respond(status), "request refused with %s", status);
    }

    /** General services agents redirect from queue pair 1 to another on the same LID, and answer there. */
    public static MadFault redirected() {
        return new MadFault(
                simulation -> (request, _, back) -> {
                    byte[] response = Arrays.copyOf(request.respond(MadStatus.REDIRECT), MadHeader.MAD_SIZE);
                    Attributes.classPortInfo((int) MadHeader.CLASS_VERSION.get(response, 0))
                            .set(ClassPortInfo.REDIRECT_LID, request.to().lid().value())
                            .set(ClassPortInfo.REDIRECT_P_KEY, 0xffff)
                            .set(ClassPortInfo.REDIRECT_QP, REDIRECT_QUEUE_PAIR)
                            .set(ClassPortInfo.REDIRECT_Q_KEY, ManagementClass.GENERAL_SERVICES_Q_KEY)
                            .build()
                            .encode(response, ManagementClass.of(response).dataOffset());
                    simulation.time.after(request.node().latencyNanos(), () -> back.accept(response));
                },
                request -> request.to().queuePair() == 1,
                "request redirected");
    }

    /** An agent has room for this many MADs. An SMP that finds it full is dropped, and counted in VL15Dropped. */
    public static MadFault vl15Overflow(int room) {
        Numbers.checkRange("room", room, 0, Integer.MAX_VALUE);
        return new MadFault(
                simulation -> (request, _, _) ->
                        request.arrival().counters.add(Counter.VL15_DROPPED, 1, simulation.time.now()),
                request ->
                        request.to().queuePair() == 0 && request.target().queue.length() >= room,
                "VL15 overflow past %s MADs",
                room);
    }

    /** Strikes only requests for this node. */
    public MadFault at(SimulatedNode node) {
        return only((_, request) -> request.node().equals(node.node), "%2$s, at %1$s", node);
    }

    /** Strikes only requests of this class. */
    public MadFault in(ManagementClass managementClass) {
        return only(
                (_, request) -> request.managementClass() == managementClass.code(), "%2$s, in %1$s", managementClass);
    }

    /** Strikes only requests for this attribute. An SMP may come by either kind of route. */
    public <A extends AgentAttribute<A>> MadFault about(AttributeType<A> type) {
        ManagementClass keeper = type.builder().build().managementClass();
        return only(
                (_, request) -> {
                    ManagementClass asked = ManagementClass.of(request.mad());
                    return request.attributeId() == type.id()
                            && (keeper.isSubnetManagement() ? asked.isSubnetManagement() : asked.equals(keeper));
                },
                "%2$s, about %1$s",
                type);
    }

    /** Strikes only requests that pass the test. */
    public MadFault matching(Predicate<SentMad> test) {
        return only((simulation, request) -> test.test(new SentMad(simulation, request)), "%2$s, if it matches", test);
    }

    /** Strikes each request with this probability, drawn from the fabric's seed. */
    public MadFault withProbability(double probability) {
        checkRate("a probability", probability, 1);
        return only(
                (simulation, _) -> simulation.random.nextDouble() < probability,
                "%2$s, with probability %1$s",
                probability);
    }

    /** Strikes only this many requests each time that it is set. */
    public MadFault times(int count) {
        return new MadFault(
                effect,
                harms,
                filter,
                Numbers.checkRange("count", count, 0, Integer.MAX_VALUE),
                "%2$s, at most %1$s times",
                count,
                this);
    }

    @Override
    long mostStrikes() {
        return limit;
    }

    private MadFault only(BiPredicate<Simulation, Request> test, String format, Object argument) {
        return new MadFault(effect, harms, filter.and(test), limit, format, argument, this);
    }

    private static Runnable install(
            Simulation simulation, Interference strike, Predicate<Request> isStruck, Faults.Planting planting) {
        Interference narrowed = (request, onward, back) -> {
            if (!planting.isSpent() && isStruck.test(request)) {
                planting.strike();
                strike.intercept(request, onward, back);
            } else {
                onward.carry(request, back);
            }
        };
        simulation.network.interferences.add(narrowed);
        return () -> simulation.network.interferences.remove(narrowed);
    }

    private static MadFault delayed(Function<Simulation, Long> nanos, String format, Duration argument) {
        return new MadFault(
                simulation -> (request, onward, back) -> onward.carry(
                        request,
                        response -> simulation.time.after(nanos.apply(simulation), () -> back.accept(response))),
                format,
                argument);
    }

    private static MadFault answered(Function<Request, byte[]> answer, String format, Object argument) {
        return new MadFault(
                simulation -> (request, _, back) ->
                        simulation.time.after(request.node().latencyNanos(), () -> back.accept(answer.apply(request))),
                format,
                argument);
    }

    private static MadFault changed(BiFunction<Simulation, byte[], byte[]> change, String format, Object... arguments) {
        return new MadFault(
                simulation -> (request, onward, back) ->
                        onward.carry(request, response -> back.accept(change.apply(simulation, response))),
                format,
                arguments);
    }
}
