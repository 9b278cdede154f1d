package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.monitor.ConfirmedReader.Answer;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps dead and slow agents from delaying the rest. One that misses two sweeps in a row moves to the slow lane, which
 * is read in the background with time to spare, and moves back once it answers promptly.
 */
final class Lanes implements AutoCloseable {
    private static final Duration LEAST_BUDGET = Duration.ofSeconds(1);
    private static final Duration LEAST_SLOW_BUDGET = Duration.ofSeconds(30);

    private final ConfirmedReader fast;
    private final ConfirmedReader slow;
    private final Duration budget;
    private final Duration slowBudget;
    private final Set<PortId> laggards = new HashSet<>();
    private Set<PortId> missedOnce = Set.of();
    private @Nullable Future<List<Answer>> background;
    private boolean warm;
    private boolean changed;

    Lanes(Fabric fabric, Duration interval) {
        fast = new ConfirmedReader(fabric);
        slow = new ConfirmedReader(fabric);
        budget = Collections.max(List.of(interval, LEAST_BUDGET));
        slowBudget = Collections.max(List.of(interval, LEAST_SLOW_BUDGET));
    }

    /** Reads the fast lane. Whatever the slow lane has finished meanwhile comes first in the result. */
    List<Answer> read(List<Agent> agents) {
        List<Answer> answers = new ArrayList<>(finishedInBackground());
        changed = false;
        for (Answer answer : answers) {
            if (!answer.timedOut() && answer.cameWithin(budget.toNanos() / 2)) {
                changed |= laggards.remove(answer.agent().id());
            }
        }
        Map<Boolean, List<Agent>> lagging =
                agents.stream().collect(Collectors.partitioningBy(agent -> laggards.contains(agent.id())));
        laggards.clear();
        lagging.getOrDefault(true, List.of()).forEach(agent -> laggards.add(agent.id()));

        // The first sweep also loads classes and asks for every agent's capabilities.
        Set<PortId> missed = new HashSet<>();
        for (Answer answer : fast.read(lagging.getOrDefault(false, List.of()), warm ? budget : slowBudget)) {
            answers.add(answer);
            PortId id = answer.agent().id();
            if (answer.timedOut()) {
                changed |= missedOnce.contains(id) && laggards.add(id);
                missed.add(id);
            }
        }
        missedOnce = missed;
        warm = true;
        if (background == null && !laggards.isEmpty()) {
            List<Agent> behind = agents.stream()
                    .filter(agent -> laggards.contains(agent.id()))
                    .toList();
            background = Monitor.inBackground(() -> slow.read(behind, slowBudget));
        }
        return answers;
    }

    /** Whether the latest {@link #read} moved an agent between the lanes. */
    boolean changed() {
        return changed;
    }

    @Override
    public void close() {
        if (background != null) {
            background.cancel(true);
        }
    }

    private List<Answer> finishedInBackground() {
        Future<List<Answer>> task = background;
        if (task == null || !task.isDone()) {
            return List.of();
        }
        background = null;
        // What fails a whole call, such as the local link, fails the fast lane too and is reported there.
        return task.state() == Future.State.SUCCESS ? task.resultNow() : List.of();
    }
}
