package io.ibmad.internal.pma;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.pma.CounterRows;
import io.ibmad.internal.codec.pma.CounterSupport;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Failures;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.engine.Request;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Method;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the widest form of every counter of some ports of one agent into rows of a table. It learns the agent's
 * capabilities unless they are cached; then for each port it reads PortCountersExtended if offered, and PortCounters.
 * Its requests are built once, so reading again allocates nothing.
 */
@SuppressWarnings("NullAway.Init") // the job and the table are set when a reading starts
public class AgentCounters {
    private final Target target;
    private final CapabilityCache cache;
    private final List<PortRead> ports = new ArrayList<>(1);
    private Capabilities capabilities;
    private Job job;
    private CounterRows table;
    private int unread;
    private boolean heard;

    /** Starts with no ports. */
    public AgentCounters(PmaClient client, Lid lid) {
        target = client.target(lid);
        cache = client.cache;
        capabilities = new Capabilities();
    }

    /** Adds a port, which may be {@link PmaAttribute#ALL_PORTS}, and the row for its counters. */
    public final void add(int port, int row) {
        ports.add(new PortRead(port, row));
    }

    /** Submits the first requests. Only the job's own {@code start} may call this, and only unless {@link #isBusy}. */
    public final void read(Job runBy, CounterTable into) {
        begin(runBy);
        table = CounterRows.of(into);
        unread = ports.size();
        CapabilityCache.Entry known = cache.find(lid(), job.now());
        if (known == null) {
            job.submit(capabilities);
        } else {
            readPorts(known.counters());
        }
    }

    /** Asks only for the capabilities, which shows whether a silent agent is back. It changes no row. */
    public final void ping(Job runBy) {
        begin(runBy);
        unread = 0;
        job.submit(capabilities);
    }

    /** Whether a reading or a ping is still under way. */
    public final boolean isBusy() {
        return job != null && job.isReusable() && (unread > 0 || capabilities.isOpen());
    }

    /** Whether the agent has given counters since the reading began. */
    public final boolean hasAnswered() {
        return heard;
    }

    /** The agent. */
    public final Target target() {
        return target;
    }

    /** The failure of a reading that nobody waits for any longer. */
    public final IbmadException overdue(boolean silent) {
        return Failures.overdue(capabilities, silent);
    }

    /** Hears that every port has its counters or its failure. */
    protected void onRead() {}

    private void begin(Job runBy) {
        if (job != null && !job.isReusable()) {
            // The requests of a job that was cut short may still be on the wire.
            capabilities = new Capabilities();
            ports.replaceAll(old -> new PortRead(old.port, old.row));
        }
        job = runBy;
        heard = false;
    }

    private Lid lid() {
        return target.address().lid();
    }

    private void readPorts(CounterSupport support) {
        // By index, since an iterator would be garbage for each agent.
        for (int i = 0; i < ports.size(); i++) {
            ports.get(i).start(support);
        }
    }

    private final class Capabilities extends AttributeQuery<ClassPortInfo> {
        Capabilities() {
            super(AgentCounters.this.target, ClassPortInfo.TYPE, 0);
            then(this::take);
        }

        @Override
        protected String operation() {
            return "get the counters of";
        }

        private void take(Outcome<ClassPortInfo> result) {
            if (unread == 0) {
                return;
            }
            if (result instanceof Outcome.Failure<ClassPortInfo>(IbmadException cause)) {
                ports.forEach(port -> port.fail(cause));
            } else {
                readPorts(cache.put(lid(), result.orElseThrow(), job.now()).counters());
            }
        }
    }

    /** The one or two Gets of a port. */
    private final class PortRead {
        final int port;
        final int row;
        final Get basic = new Get(PortCounters.TYPE);
        final Get extended = new Get(PortCountersExtended.TYPE);
        CounterSupport support = CounterSupport.MINIMUM;

        PortRead(int port, int row) {
            this.port = port;
            this.row = row;
        }

        void start(CounterSupport offered) {
            support = offered;
            table.clear(row);
            job.submit(offered.needsExtended() ? extended : basic);
        }

        void fail(IbmadException failure) {
            table.fail(row, failure);
            end();
        }

        void end() {
            if (--unread == 0) {
                onRead();
            }
        }

        private final class Get extends Request {
            private final AttributeType<?> type;

            Get(AttributeType<?> type) {
                super(AgentCounters.this.target, Method.GET, type.id(), 0);
                this.type = type;
            }

            @Override
            protected String operation() {
                return "get " + type + " of";
            }

            @Override
            protected String subject() {
                return AttributeQuery.describe(super.subject(), port);
            }

            @Override
            protected void writePayload(byte[] mad) {
                PortCounters.PORT_SELECT.set(mad, dataOffset(), port);
            }

            @Override
            protected void onReply(byte[] mad, int length) {
                checkPortSelect(port, mad);
                heard = true;
                if (equals(basic)) {
                    table.readBasic(row, support, mad, dataOffset(), firstSentAt(), job.now());
                    end();
                } else {
                    table.readExtended(row, support, mad, dataOffset(), firstSentAt(), job.now());
                    job.submit(basic);
                }
            }

            @Override
            protected void onFailure(IbmadException failure) {
                cache.forget(lid());
                if (equals(extended)
                        && failure instanceof MadStatusException refusal
                        && refusal.status().isUnsupported()) {
                    // The capabilities were another device's, so only the mandatory counters can be trusted.
                    start(CounterSupport.MINIMUM);
                } else {
                    fail(failure);
                }
            }
        }
    }
}
