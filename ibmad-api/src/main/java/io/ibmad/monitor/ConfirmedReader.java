package io.ibmad.monitor;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.address.LidPort;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.CounterTable;
import io.ibmad.smp.NodeInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads counters, and proves whose they are. A performance reply names no GUID, and a LID can pass to another device
 * without a trap. So each LID is asked for its NodeInfo just before the counters are read, and again just after. Not
 * thread-safe.
 */
final class ConfirmedReader {
    /** Each of the two checks may take this part of the budget. The counters get the rest, less a margin. */
    private static final double CHECK_SHARE = 0.2;

    private static final double COUNTERS_END = 0.7;

    private final Fabric fabric;
    private List<Agent> prepared = List.of();
    private @Nullable CounterSweep sweep;
    private CounterTable table = new CounterTable(0);

    /**
     * What one agent gave.
     *
     * @param ports in the order of the agent's
     * @param displaced whether another device answered at its LID
     * @param startedAt when the counters of all agents began to be read
     */
    record Answer(Agent agent, List<Outcome<Reading>> ports, boolean displaced, long startedAt) {
        boolean timedOut() {
            return ports.stream().anyMatch(port -> port instanceof Outcome.Failure<Reading>(MadTimeoutException _));
        }

        boolean cameWithin(long nanos) {
            return ports.stream()
                    .noneMatch(port -> port instanceof Outcome.Success<Reading>(Reading reading)
                            && reading.arrivedAt() - startedAt > nanos);
        }
    }

    ConfirmedReader(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Returns an answer for each agent, in no order, within the budget. */
    List<Answer> read(List<Agent> agents, Duration budget) {
        long start = fabric.clock().nanos();
        Duration forCheck = Duration.ofNanos((long) (budget.toNanos() * CHECK_SHARE));
        List<Answer> answers = new ArrayList<>(agents.size());
        List<Agent> present = new ArrayList<>(agents.size());
        List<Outcome<NodeInfo>> before = identify(agents, forCheck);
        for (int i = 0; i < agents.size(); i++) {
            Answer refusal = refusal(agents.get(i), before.get(i));
            if (refusal == null) {
                present.add(agents.get(i));
            } else {
                answers.add(refusal);
            }
        }

        CounterSweep counters = sweepOf(present);
        long startedAt = fabric.clock().nanos();
        long left = start + (long) (budget.toNanos() * COUNTERS_END) - startedAt;
        counters.runInto(table, Duration.ofNanos(Math.max(left, forCheck.toNanos())));

        List<Outcome<NodeInfo>> after = identify(present, forCheck);
        int row = 0;
        for (int i = 0; i < present.size(); i++) {
            Agent agent = present.get(i);
            Answer refusal = refusal(agent, after.get(i));
            answers.add(refusal == null ? collect(agent, row, startedAt) : refusal);
            row += agent.ports().size();
            if (refusal != null) {
                sweep = null;
            }
        }
        return answers;
    }

    private List<Outcome<NodeInfo>> identify(List<Agent> agents, Duration deadline) {
        List<SmpTarget> targets =
                agents.stream().map(agent -> new SmpTarget(agent.lid(), 0)).toList();
        return fabric.subnet().getAll(NodeInfo.TYPE, targets, deadline);
    }

    private CounterSweep sweepOf(List<Agent> agents) {
        if (sweep == null || !agents.equals(prepared)) {
            List<LidPort> ports = new ArrayList<>();
            for (Agent agent : agents) {
                agent.ports().forEach(port -> ports.add(new LidPort(agent.lid(), port.number())));
            }
            sweep = fabric.performance().sweep(ports);
            // What is cached about a LID may have come from its previous owner.
            sweep.forgetCapabilities();
            table = new CounterTable(ports.size());
        }
        prepared = agents;
        return sweep;
    }

    private Answer collect(Agent agent, int firstRow, long startedAt) {
        List<Outcome<Reading>> ports = new ArrayList<>(agent.ports().size());
        for (int row = firstRow; row < firstRow + agent.ports().size(); row++) {
            long askedAt = table.askedAt(row);
            long arrivedAt = table.readAt(row);
            ports.add(table.get(row).map(counters -> new Reading(counters, askedAt, arrivedAt)));
        }
        return new Answer(agent, ports, false, startedAt);
    }

    /** The agent's answer if it is not confirmed to own its LID, or else null. */
    private static @Nullable Answer refusal(Agent agent, Outcome<NodeInfo> owner) {
        return switch (owner) {
            case Outcome.Success<NodeInfo>(NodeInfo node) when agent.isDescribedBy(node) -> null;
            case Outcome.Success<NodeInfo>(NodeInfo node) ->
                failed(
                        agent,
                        new NotFoundException(
                                "read the counters of",
                                agent.id().toString(),
                                "its LID " + agent.lid() + " now leads to port GUID " + node.portGuid(),
                                "If the next discovery does not cure it, look for a duplicate LID"),
                        true);
            case Outcome.Failure<NodeInfo>(IbmadException cause) -> failed(agent, cause, false);
        };
    }

    private static Answer failed(Agent agent, IbmadException cause, boolean displaced) {
        return new Answer(agent, Collections.nCopies(agent.ports().size(), new Outcome.Failure<>(cause)), displaced, 0);
    }
}
