package io.ibmad.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Callers receive only on the system's clock, so here a simulated port passes for a real one. */
@Timeout(60)
class ReceivingTurnTest {
    private static final int LID = 2;
    private static final int UNUSED_LID = 999;

    private final WatchedPort port = new WatchedPort(
            SimulatedFabric.builder().fatTree(4, 8).realTime().build().port());
    private final Fabric fabric =
            Fabric.builder().timeout(Duration.ofMillis(300)).open(port);

    @AfterEach
    void close() {
        fabric.close();
    }

    private void callUntilThisThreadHasReceived() {
        while (!port.receivers.contains(Thread.currentThread())) {
            fabric.perfCounters(LID, 1);
        }
    }

    @Test
    void theReaderTakesOverACallThatGetsNoAnswer() {
        callUntilThisThreadHasReceived();
        assertThatThrownBy(() -> fabric.perfCounters(UNUSED_LID, 1)).isInstanceOf(MadTimeoutException.class);
        assertThat(fabric.perfCounters(LID, 1)).isNotNull();
    }

    @Test
    void oneThreadReceivesAtATimeAndNeverAVirtualOne() throws Exception {
        List<FutureTask<?>> callers = new ArrayList<>();
        for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual(), Thread.ofPlatform())) {
            FutureTask<?> calls = new FutureTask<>(
                    () -> {
                        for (int i = 0; i < 1000; i++) {
                            fabric.perfCounters(LID, 1);
                        }
                    },
                    null);
            callers.add(calls);
            kind.start(calls);
        }
        for (FutureTask<?> calls : callers) {
            calls.get();
        }
        callUntilThisThreadHasReceived();
        assertThat(port.receivers).noneMatch(Thread::isVirtual);
    }

    @Test
    void theReaderNeverStandsBackWhileRequestsAreServed() {
        try (var _ = fabric.raw().serve(new ManagementClass(0x09, 1, 0), Set.of(Method.GET), (request, _) -> request)) {
            for (int i = 0; i < 200; i++) {
                fabric.perfCounters(LID, 1);
            }
        }
        assertThat(port.receivers).hasSize(1).doesNotContain(Thread.currentThread());
    }

    @Test
    void aFailureThatACallerMeetsEndsTheFabricForEveryone() {
        port.failsFor = Thread.currentThread();
        assertThatThrownBy(this::callUntilThisThreadHasReceived)
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("broken");
        port.failsFor = null;
        assertThatThrownBy(() -> fabric.perfCounters(LID, 1)).isInstanceOf(TransportException.class);
    }

    private static final class WatchedPort implements MadTransport {
        final Set<Thread> receivers = ConcurrentHashMap.newKeySet();
        volatile Thread failsFor;
        private final MadTransport simulated;
        private final AtomicBoolean receiving = new AtomicBoolean();

        WatchedPort(MadTransport simulated) {
            this.simulated = simulated;
        }

        @Override
        public boolean receive(Delivery into, long deadline) {
            if (Thread.currentThread().equals(failsFor)) {
                throw new IllegalStateException("broken");
            }
            assertThat(receiving.getAndSet(true))
                    .as("another thread is receiving")
                    .isFalse();
            receivers.add(Thread.currentThread());
            try {
                return simulated.receive(
                        into,
                        deadline == Timekeeper.NEVER
                                ? deadline
                                : simulated.clock().nanos() + (deadline - clock().nanos()));
            } finally {
                receiving.set(false);
            }
        }

        @Override
        public Timekeeper clock() {
            return Timekeeper.SYSTEM;
        }

        @Override
        public LocalPort localPort() {
            return simulated.localPort();
        }

        @Override
        public void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
            simulated.send(mad, length, to, timeoutMillis);
        }

        @Override
        public void wake() {
            simulated.wake();
        }

        @Override
        public Claim claim(ManagementClass managementClass, Set<Method> methods) {
            return simulated.claim(managementClass, methods);
        }

        @Override
        public void close() {
            simulated.close();
        }
    }
}
