package io.ibmad.internal.engine;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A scheduler whose wire and time are the test's. */
final class Bench {
    static final long MS = 1_000_000;
    private static final LocalPort ACTIVE_PORT =
            SimulatedFabric.fatTree(2).port().localPort();

    /** A MAD that the scheduler sent. */
    static final class Sent {
        final byte[] mad;
        final MadAddress to;

        Sent(byte[] mad, MadAddress to) {
            this.mad = mad.clone();
            this.to = to;
        }

        int lid() {
            return to.lid().value();
        }

        long transactionId() {
            return MadHeader.TRANSACTION_ID.get(mad, 0);
        }
    }

    /** A request that records how it ended. */
    static final class Probe extends Request {
        final List<Object> endings = new ArrayList<>();
        boolean optional;

        Probe(ManagementClass managementClass, Method method, int lid, int attributeId) {
            super(
                    new Target(managementClass, MadAddress.generalServices(new Lid(lid), 0, 0), null, Lid.NONE),
                    method,
                    attributeId,
                    0);
        }

        @Override
        protected String operation() {
            return "probe";
        }

        @Override
        protected boolean isOptional() {
            return optional;
        }

        @Override
        protected void onReply(byte[] mad, int length) {
            endings.add("reply");
        }

        @Override
        protected void onFailure(IbmadException failure) {
            endings.add(failure);
        }
    }

    final List<Sent> sent = new ArrayList<>();
    final List<Sent> inFlight = new ArrayList<>();
    final Scheduler scheduler;
    long now;

    /** The default settings, but for the windows. */
    Bench(int window, int agentWindow) {
        Duration second = Duration.ofSeconds(1);
        Settings settings = new Settings(
                false,
                second,
                second.multipliedBy(10),
                3,
                Duration.ofMinutes(2),
                window,
                window,
                agentWindow,
                new KeyRing(Map.of(), null, ACTIVE_PORT.guid()),
                0,
                0,
                0,
                null);
        scheduler = new Scheduler(settings, () -> ACTIVE_PORT, (mad, to, _) -> {
            sent.add(new Sent(mad, to));
            inFlight.add(sent.getLast());
            return now;
        });
    }

    static Probe pma(int lid) {
        return new Probe(ManagementClass.PERFORMANCE, Method.GET, lid, 0x12);
    }

    static Probe smp(int lid) {
        return new Probe(ManagementClass.SUBNET, Method.GET, lid, 0x11);
    }

    Job start(List<Probe> probes) {
        return start(probes, 120_000 * MS);
    }

    Job start(List<Probe> probes, long deadline) {
        Job job = new Job() {
            @Override
            protected void start() {
                probes.forEach(this::submit);
            }
        };
        scheduler.start(job, now, now + deadline);
        return job;
    }

    void answer(Sent request) {
        answer(request, MadStatus.OK, _ -> {});
    }

    void answer(Sent request, MadStatus status, Consumer<byte[]> change) {
        byte[] reply = request.mad.clone();
        Headers.turnIntoResponse(reply, status);
        change.accept(reply);
        inFlight.remove(request);
        scheduler.onReply(reply, reply.length, now);
    }

    void timeOut(Sent request) {
        inFlight.remove(request);
        scheduler.onTimeout(request.mad, now);
    }

    void runNextTimer() {
        if (scheduler.nextTimer() == Timekeeper.NEVER) {
            throw new AssertionError("no timer is set");
        }
        now = Math.max(now, scheduler.nextTimer());
        scheduler.onTimer(now);
    }
}
