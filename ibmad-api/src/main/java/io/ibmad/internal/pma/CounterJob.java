package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.internal.engine.Job;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PmaAttribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the counters of some ports into a table, one row each. */
public final class CounterJob extends Job {
    private final PmaClient client;
    private final Map<Lid, AgentCounters> agentsByLid = new HashMap<>();
    private final List<AgentCounters> agents = new ArrayList<>();
    private CounterTable table = new CounterTable(0);
    private int rows;

    /** Starts with no ports. */
    public CounterJob(PmaClient client) {
        this.client = client;
    }

    /** Adds the next row's port, which may be {@link PmaAttribute#ALL_PORTS}. */
    public void add(Lid lid, int port) {
        AgentCounters agent = agentsByLid.get(lid);
        if (agent == null) {
            agent = new AgentCounters(client, lid);
            agentsByLid.put(lid, agent);
            agents.add(agent);
        }
        agent.add(port, rows++);
    }

    /** Chooses the table that the next run fills. */
    public CounterJob into(CounterTable destination) {
        table = destination;
        return this;
    }

    @Override
    protected void start() {
        table.clear();
        for (AgentCounters agent : agents) {
            agent.read(this, table);
        }
    }
}
