package io.ibmad.internal.survey;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Request;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks who owns the LIDs and routes of a topology. A reply does not say who sent it, and a LID can pass to another
 * device without a trap. A fabric may carry no SMPs by LID, and a host no SMPs at all, so there are three ways to ask.
 * Thread-safe.
 */
public final class Identities {
    /** The ways to ask about a LID, the most direct first. */
    private enum Way {
        /** Who answers at the LID? */
        LID,
        /** Which LID does the port at the end of the stored route have? */
        ROUTE,
        /** Which port does the subnet administrator have at the LID? */
        ADMINISTRATOR
    }

    /** The subnet administrator is asked for this many paths at most. The other LIDs are looked up in one table. */
    private static final int MOST_PATHS = 16;

    private final Engine engine;
    private final SaClient administrator;

    /** Until when each way is tried last, because it gave no answer where another did. */
    private final Map<Way, Long> failingUntil = new ConcurrentHashMap<>();

    /** Asks through this engine. */
    public Identities(Engine engine) {
        this.engine = engine;
        this.administrator = new SaClient(engine);
    }

    /**
     * Asks about LIDs, by one way after another until each is settled. Each question has a single attempt, since the
     * next way serves as its retry.
     *
     * @param answering end ports at whose LIDs something has answered
     * @param silent those at whose LIDs nothing has. They are asked by route alone, in case they have another LID now.
     */
    public Owners ofLids(
            Collection<Addressee> answering, Collection<Addressee> silent, Duration timeout, Duration deadline) {
        Owners owners = new Owners();
        List<Way> ways = new ArrayList<>(ways());
        List<Way> unanswered = new ArrayList<>();
        for (int i = 0; i < ways.size(); i++) {
            Way way = ways.get(i);
            Round round = new Round(owners, timeout);
            Stream<Addressee> asked = way == Way.ROUTE && i < Way.values().length
                    ? Stream.concat(answering.stream(), silent.stream())
                    : answering.stream();
            round.run(asked.filter(port -> !owners.knows(port)).toList(), port -> round.ask(way, port), deadline);
            if (round.remoteAnswers > 0) {
                long until = engine.clock().nanos() + Settings.LID_MEMORY.toNanos();
                unanswered.forEach(failing -> failingUntil.put(failing, until));
                unanswered.clear();
                if (i == 0) {
                    // This way works, so what it missed was probably lost, and is worth one more try at the end.
                    ways.add(way);
                }
            } else if (round.remoteFailures > 1) {
                unanswered.add(way);
            }
        }
        for (Addressee port : answering) {
            if (port.sharesLid() && !owners.knows(port)) {
                owners.displace(port, "another port also has LID " + port.lid());
            }
        }
        return owners;
    }

    /** Asks about LIDs by the one way that is known to work best, for as long as the limit allows. */
    public Owners glance(Collection<Addressee> ports, Duration timeout, Duration limit) {
        Owners owners = new Owners();
        Way way = ways().getFirst();
        // Every question of that kind falls on one program, which has a fabric to manage.
        if (way != Way.ADMINISTRATOR) {
            Round round = new Round(owners, timeout);
            round.run(ports, port -> round.ask(way, port), limit);
        }
        return owners;
    }

    /**
     * Asks about stored routes, and adds the answers to what is known.
     *
     * @param answering end ports at whose routes something has answered, which is asked who it is
     * @param silent those at whose routes nothing has. That counts against one only if its route works up to the last hop.
     */
    public void ofRoutes(
            Collection<Addressee> answering,
            Collection<Addressee> silent,
            Owners owners,
            Duration timeout,
            Duration deadline) {
        Round who = new Round(owners, timeout);
        who.run(answering, port -> who.identify(port, engine.targets().subnet(requireNonNull(port.route()))), deadline);

        Map<DirectedRoute, List<Addressee>> cutOff = silent.stream()
                .filter(port -> requireNonNull(port.route()).hopCount() > 0)
                .collect(Collectors.groupingBy(
                        port -> withoutLastHop(requireNonNull(port.route())), LinkedHashMap::new, Collectors.toList()));
        Round ways = new Round(owners, timeout);
        ways.run(List.copyOf(cutOff.keySet()), route -> ways.reach(route, () -> cutOff.remove(route)), deadline);
        cutOff.forEach((route, ports) -> ports.forEach(port -> owners.cutOff(port, route)));
    }

    private static DirectedRoute withoutLastHop(DirectedRoute route) {
        return DirectedRoute.of(
                IntStream.range(1, route.hopCount()).map(route::exitPort).toArray());
    }

    private List<Way> ways() {
        long now = engine.clock().nanos();
        return Stream.of(Way.values())
                .sorted(Comparator.comparing(way -> now < failingUntil.getOrDefault(way, 0L)))
                .toList();
    }

    /** The questions of one way. They stop early if the first of them all go unanswered. */
    private final class Round extends Job {
        private final Owners owners;
        private final Duration timeout;
        private final List<Request> questions = new ArrayList<>();
        private final List<Addressee> leftForTable = new ArrayList<>();
        int remoteAnswers;
        int remoteFailures;

        Round(Owners owners, Duration timeout) {
            this.owners = owners;
            this.timeout = timeout;
        }

        <T> void run(Collection<T> subjects, Consumer<T> prepare, Duration deadline) {
            try {
                subjects.forEach(prepare);
            } catch (PortUnavailableException | IllegalArgumentException _) {
                // The local port cannot carry this way, or the routes start at another port.
                return;
            }
            if (!questions.isEmpty()) {
                engine.run(this, deadline, null);
            }
            // A table waits long for its reply, so it is asked of an administrator that has just answered.
            if (remoteAnswers > 0 && !leftForTable.isEmpty()) {
                lookUpInTable(deadline);
            }
        }

        void ask(Way way, Addressee port) {
            DirectedRoute route = port.route();
            if (way == Way.LID && port.takesSmps()) {
                identify(port, engine.targets().subnet(port.lid()));
            } else if (way == Way.ROUTE && route != null && !port.sharesLid()) {
                compareLid(port, engine.targets().subnet(route));
            } else if (way == Way.ADMINISTRATOR && port.portGuid() != null) {
                if (questions.size() < MOST_PATHS) {
                    findPath(port);
                } else {
                    leftForTable.add(port);
                }
            }
        }

        void identify(Addressee port, Target target) {
            questions.add(question(
                    new AttributeQuery<>(target, NodeInfo.TYPE, 0),
                    node -> settle(port, port.isDescribedBy(node), target, node.portGuid())));
        }

        void reach(DirectedRoute route, Runnable onAnswer) {
            questions.add(question(
                    new AttributeQuery<>(engine.targets().subnet(route), NodeInfo.TYPE, 0), _ -> onAnswer.run()));
        }

        private void compareLid(Addressee port, Target target) {
            Request settings = question(new AttributeQuery<>(target, PortInfo.TYPE, 0), info -> {
                if (info.lid().equals(port.lid())) {
                    owners.confirm(port);
                } else {
                    owners.move(port, info.lid());
                }
            });
            // A route that leads to another node now says nothing about the LID.
            questions.add(question(new AttributeQuery<>(target, NodeInfo.TYPE, 0), node -> {
                if (port.isDescribedBy(node)) {
                    submit(settings);
                }
            }));
        }

        private void findPath(Addressee port) {
            SaQuery<PathRecord> path = PathRecord.between(
                            engine.targets().requireActive().lid(), port.lid())
                    .where(PathRecord.NUMB_PATH, 1);
            questions.add(question(administrator.prepare(path), mad -> {
                Guid found = PathRecord.TYPE.decode(mad, SaHeader.SIZE).dgid().guid();
                settle(port, found.equals(port.portGuid()), "LID " + port.lid(), found);
            }));
        }

        private void lookUpInTable(Duration deadline) {
            Map<Lid, Guid> listed = new HashMap<>();
            try {
                Query<byte[]> table = administrator.prepareTable(SaQuery.of(NodeRecord.TYPE));
                table.tryOnce(engine.settings().tableTimeout());
                byte[] reply =
                        engine.callAll(List.of(table), deadline).getFirst().orElseThrow();
                SaTable.decode(NodeRecord.TYPE, reply)
                        .forEach(record ->
                                listed.put(record.lid(), record.nodeInfo().portGuid()));
            } catch (MadTimeoutException | MadStatusException | MalformedMadException | PortUnavailableException _) {
                // The LIDs stay unconfirmed.
            }
            for (Addressee port : leftForTable) {
                Guid found = listed.get(port.lid());
                if (found != null) {
                    settle(port, found.equals(port.portGuid()), "LID " + port.lid(), found);
                }
            }
        }

        private void settle(Addressee port, boolean isOwner, Object address, Guid found) {
            if (isOwner) {
                owners.confirm(port);
            } else {
                owners.displace(port, address + " now leads to port GUID " + found);
            }
        }

        private <T> Request question(Query<T> query, Consumer<T> take) {
            query.tryOnce(timeout);
            return query.then(outcome -> {
                // The local port answers even where no SMP leaves the host.
                int remote = query.target().isLocal()
                                && query.target().managementClass().isSubnetManagement()
                        ? 0
                        : 1;
                if (outcome instanceof Outcome.Success<T>(T value)) {
                    remoteAnswers += remote;
                    take.accept(value);
                } else {
                    remoteFailures += remote;
                    if (remoteAnswers == 0
                            && remoteFailures == engine.settings().smpWindow()) {
                        setAlarm(now());
                    }
                }
            });
        }

        @Override
        protected void start() {
            questions.forEach(this::submit);
        }

        @Override
        protected boolean onAlarm() {
            return remoteAnswers == 0;
        }
    }
}
