package io.ibmad.internal.sim.wire;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.AgentQueue;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.transport.MadAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries requests along the cables to the agents, queues them there, and carries the responses back. */
public final class Network {
    static final int INITIAL_PATH = SmpHeader.INITIAL_PATH.offset() / 8;
    private static final long LONGEST_ANSWER_NANOS = 3_600_000_000_000L;
    private static final int RETURN_PATH = SmpHeader.RETURN_PATH.offset() / 8;

    /** The faults that requests meet, in order. */
    public final List<Interference> interferences = new ArrayList<>();

    public final Scheduler scheduler;
    public final SendLog log = new SendLog();

    final Timeline time;
    final List<SimulatedTransport> transports = new ArrayList<>();

    private final Subnet subnet;
    private final Agent[] @Nullable [] agents = new Agent[256][];
    private final Map<Integer, List<Supplier<Agent>>> makers = new HashMap<>();

    /** The requests that software has been given, and has not answered. */
    private final Map<Transaction, Offered> unanswered = new HashMap<>();

    private int requesters;

    private record Offered(Port requester, Consumer<byte[]> back) {}

    private record Transaction(int managementClass, long id) {
        static Transaction of(byte[] mad) {
            return new Transaction((int) MadHeader.MANAGEMENT_CLASS.get(mad, 0), MadHeader.TRANSACTION_ID.get(mad, 0));
        }
    }

    public Network(Subnet subnet, Scheduler scheduler) {
        this.subnet = subnet;
        this.scheduler = scheduler;
        time = scheduler.timeline();
    }

    /** Adds an agent to every node. Of those of one class, the first that takes a request gets it. */
    public void install(ManagementClass managementClass, Supplier<Agent> maker) {
        makers.computeIfAbsent(managementClass.code(), _ -> new ArrayList<>()).add(maker);
    }

    /** The upper half of the transaction IDs of a new requester. */
    public long newRequester() {
        return (long) ++requesters << Integer.SIZE;
    }

    /** Sends a request, whose bytes it takes over. Any response goes to {@code requester}. */
    public void send(Port source, byte[] mad, MadAddress to, Consumer<byte[]> requester) {
        boolean directed = isDirected(mad);
        boolean smp = to.queuePair() == 0;
        boolean fromHere = directed && to.lid().equals(Lid.PERMISSIVE);
        Port start =
                fromHere ? source : subnet.forwarding.arrival(source, to.lid().value(), smp);
        Port arrival = start != null && directed ? walk(start, fromHere, mad) : start;
        if (start == null || arrival == null) {
            return;
        }
        if (!smp && !admits(arrival.endPort(), source, to, mad)) {
            return;
        }
        int sourceLid = source.lid() + to.pathBits();
        carry(0, new Request(mad, source, to, arrival), response -> {
            boolean returns = (!directed || isStillLinked(arrival, mad))
                    && (fromHere || arrivesAt(source, subnet.forwarding.arrival(start.endPort(), sourceLid, smp)));
            if (returns) {
                requester.accept(response);
            }
        });
    }

    /** Sends a trap. It follows the tables, but it waits in no queue and meets no fault of single exchanges. */
    public void sendTrap(Port source, byte[] mad, MadAddress to, Consumer<byte[]> repressed) {
        Port arrival = subnet.forwarding.arrival(source, to.lid().value(), true);
        if (arrival != null) {
            serve(new Request(mad, source, to, arrival), repressed);
        }
    }

    /** Takes a response that software sent. One that is routed to another LID than its requester's is lost. */
    void respond(Port source, byte[] mad, MadAddress to) {
        Offered offered = unanswered.get(Transaction.of(mad));
        if (offered != null
                && (isDirected(mad)
                        || arrivesAt(
                                offered.requester,
                                subnet.forwarding.arrival(source, to.lid().value(), to.queuePair() == 0)))) {
            offered.back.accept(mad);
        }
    }

    /** The agent in the node that takes a request, if there is one. */
    private @Nullable Agent agentFor(Request request) {
        int code = request.managementClass();
        Agent[] candidates = agents[code];
        if (candidates == null) {
            candidates = makers.getOrDefault(code, List.of()).stream()
                    .map(Supplier::get)
                    .toArray(Agent[]::new);
            agents[code] = candidates;
        }
        for (Agent agent : candidates) {
            if (agent.takes(request)) {
                return agent;
            }
        }
        return null;
    }

    private void carry(int passed, Request request, Consumer<byte[]> back) {
        if (passed < interferences.size()) {
            interferences.get(passed).intercept(request, (next, reply) -> carry(passed + 1, next, reply), back);
            return;
        }
        long nanos = request.node().admit();
        if (nanos < 0 || !request.node().acceptsKeyOf(request.mad())) {
            return;
        }
        AgentQueue queue = request.target().queue;
        time.at(queue.join(time.now(), nanos), () -> {
            queue.leave();
            serve(request, back);
        });
    }

    private void serve(Request request, Consumer<byte[]> back) {
        Agent agent = agentFor(request);
        if (agent != null) {
            byte[] response = answer(agent, request);
            if (response != null) {
                back.accept(response);
            }
            return;
        }
        for (SimulatedTransport transport : transports) {
            if (transport.offer(request)) {
                awaitResponse(request, back);
                return;
            }
        }
        if (request.isSet() || request.method() == Method.GET.code()) {
            back.accept(request.respond(MadStatus.UNSUPPORTED_ATTRIBUTE));
        }
    }

    private static byte @Nullable [] answer(Agent agent, Request request) {
        try {
            return agent.answer(request);
        } catch (Refusal refusal) {
            return request.respond(refusal.status());
        }
    }

    private void awaitResponse(Request request, Consumer<byte[]> back) {
        Transaction transaction = Transaction.of(request.mad());
        Timeline.Event expiry = time.after(LONGEST_ANSWER_NANOS, () -> unanswered.remove(transaction));
        unanswered.put(transaction, new Offered(request.source(), response -> {
            unanswered.remove(transaction);
            time.cancel(expiry);
            back.accept(response);
        }));
    }

    /** Checks the P_Key of a general services packet, as the port that it arrives at does. */
    private boolean admits(Port target, Port source, MadAddress to, byte[] mad) {
        PKey key =
                source.keyOf((to.pKey() == MadAddress.DEFAULT_P_KEY ? PKey.DEFAULT : new PKey(to.pKey())).partition());
        if (target.equals(source) || (key != null && target.accepts(key))) {
            return true;
        }
        // A refused Report raises none, or the Report of that trap would raise the next.
        if (MadHeader.METHOD.get(mad, 0) != Method.REPORT.code()) {
            subnet.raise(
                    target,
                    Trap.BAD_P_KEY,
                    notice -> notice.set(TrapDetails.LID, source.lid())
                            .set(TrapDetails.DESTINATION_LID, target.lid())
                            .set(TrapDetails.P_KEY, key == null ? 0 : key.value()));
        }
        return false;
    }

    /** Follows a directed route, filling in its return path. Only switches forward one. */
    private static @Nullable Port walk(Port start, boolean fromHere, byte[] mad) {
        Port at = start;
        for (int hop = 1; hop <= hopCount(mad); hop++) {
            int number = Byte.toUnsignedInt(mad[INITIAL_PATH + hop]);
            if (!at.node.hasPort(number) || !(at.node.isSwitch() || (hop == 1 && fromHere))) {
                return null;
            }
            at = at.node.port(number).link();
            if (at == null) {
                return null;
            }
            mad[RETURN_PATH + hop] = (byte) at.number;
        }
        return at;
    }

    private static boolean isStillLinked(Port arrival, byte[] mad) {
        Port at = arrival;
        for (int hop = hopCount(mad); hop > 0 && at != null; hop--) {
            int number = Byte.toUnsignedInt(mad[RETURN_PATH + hop]);
            at = at.node.hasPort(number) ? at.node.port(number).link() : null;
        }
        return at != null;
    }

    static boolean isDirected(byte[] mad) {
        return MadHeader.MANAGEMENT_CLASS.get(mad, 0) == ManagementClass.SUBNET_DIRECTED.code();
    }

    private static int hopCount(byte[] mad) {
        return (int) SmpHeader.HOP_COUNT.get(mad, 0) & 0x3f;
    }

    private static boolean arrivesAt(Port endPort, @Nullable Port arrival) {
        return arrival != null && arrival.endPort().isSameAs(endPort);
    }
}
