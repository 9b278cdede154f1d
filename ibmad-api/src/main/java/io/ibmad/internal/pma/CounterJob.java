package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.engine.Request;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.engine.Targets;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.CounterSupport;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the widest form of every counter of some ports into a table. For each agent it learns the capabilities unless
 * they are cached; then for each port it reads PortCountersExtended if offered, and PortCounters.
 */
public final class CounterJob extends Job {
    private final Targets targets;
    private final CapabilityCache cache;
    private final Map<Lid, AgentRead> agentsByLid = new HashMap<>();
    private final List<AgentRead> agents = new ArrayList<>();
    private CounterTable table = new CounterTable(0);
    private int rows;

    /** Starts with no ports. */
    public CounterJob(Targets targets, CapabilityCache cache) {
        this.targets = targets;
        this.cache = cache;
    }

    /** Adds the next row's port, which may be {@link PmaAttribute#ALL_PORTS}, and returns its agent. */
    public Target add(Lid lid, int port) {
        AgentRead agent = agentsByLid.get(lid);
        if (agent == null) {
            agent = new AgentRead(targets.general(ManagementClass.PERFORMANCE, lid));
            agentsByLid.put(lid, agent);
            agents.add(agent);
        }
        agent.ports.add(new PortRead(agent, port, rows++));
        return agent.target;
    }

    /** Chooses the table that the next run fills. */
    public CounterJob into(CounterTable destination) {
        table = destination;
        return this;
    }

    @Override
    protected void start() {
        table.clear();
        for (AgentRead agent : agents) {
            CapabilityCache.Entry known = cache.find(agent.lid(), now());
            if (known == null) {
                submit(agent);
            } else {
                agent.readPorts(known.counters());
            }
        }
    }

    private final class AgentRead extends AttributeQuery<ClassPortInfo> {
        final Target target;
        final List<PortRead> ports = new ArrayList<>(1);

        AgentRead(Target target) {
            super(target, ClassPortInfo.TYPE, 0);
            this.target = target;
        }

        Lid lid() {
            return target.address().lid();
        }

        @Override
        protected String operation() {
            return "get the counters of";
        }

        @Override
        protected void onOutcome(Outcome<ClassPortInfo> result) {
            switch (result) {
                case Outcome.Success<ClassPortInfo>(ClassPortInfo info) ->
                    readPorts(cache.put(lid(), info, now()).counters());
                case Outcome.Failure<ClassPortInfo>(IbmadException cause) ->
                    ports.forEach(port -> table.fail(port.row, cause));
            }
        }

        void readPorts(CounterSupport support) {
            // By index, since an iterator would be garbage for each agent.
            for (int i = 0; i < ports.size(); i++) {
                ports.get(i).start(support);
            }
        }
    }

    /** The one or two Gets of a port. */
    private final class PortRead {
        final AgentRead agent;
        final int port;
        final int row;
        final Get basic;
        final Get extended;
        CounterSupport support = CounterSupport.MINIMUM;

        PortRead(AgentRead agent, int port, int row) {
            this.agent = agent;
            this.port = port;
            this.row = row;
            this.basic = new Get(this, agent.target, PortCounters.TYPE);
            this.extended = new Get(this, agent.target, PortCountersExtended.TYPE);
        }

        void start(CounterSupport offered) {
            support = offered;
            submit(offered.needsExtended() ? extended : basic);
        }

        void onReply(Get get, byte[] mad, int offset) {
            if (get.equals(basic)) {
                table.readBasic(row, support, mad, offset, get.firstSentAt(), now());
                return;
            }
            table.readExtended(row, support, mad, offset, get.firstSentAt(), now());
            submit(basic);
        }

        void onFailure(Get get, IbmadException failure) {
            cache.forget(agent.lid());
            if (get.equals(extended)
                    && failure instanceof MadStatusException refusal
                    && refusal.status().isUnsupported()) {
                // The capabilities were another device's, so only the mandatory counters can be trusted.
                start(CounterSupport.MINIMUM);
            } else {
                table.fail(row, failure);
            }
        }
    }

    private static final class Get extends Request {
        private final PortRead read;
        private final AttributeType<?> type;

        Get(PortRead read, Target target, AttributeType<?> type) {
            super(target, Method.GET, type.id(), 0);
            this.read = read;
            this.type = type;
        }

        @Override
        protected String operation() {
            return "get " + type + " of";
        }

        @Override
        protected String subject() {
            return PortQuery.describe(super.subject(), read.port);
        }

        @Override
        protected void writePayload(byte[] mad) {
            PortCounters.PORT_SELECT.set(mad, dataOffset(), read.port);
        }

        @Override
        protected void onReply(byte[] mad, int length) {
            if (!PortQuery.isAbout(read.port, mad)) {
                throw malformed(PortQuery.OTHER_PORT);
            }
            read.onReply(this, mad, dataOffset());
        }

        @Override
        protected void onFailure(IbmadException failure) {
            read.onFailure(this, failure);
        }
    }
}
