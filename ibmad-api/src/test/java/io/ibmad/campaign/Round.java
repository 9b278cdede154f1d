package io.ibmad.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One fabric's life, from many threads and under changing faults. The seed fixes the fabric, its options and each
 * thread's choices, but not how the threads interleave.
 */
final class Round {
    /** Real time after which a thread counts as stuck. */
    static final long PATIENCE_SECONDS = 60;

    private static final int THREADS = 8;
    private static final int STEPS_EACH = 30;

    private enum Ending {
        IN_ORDER,
        CLOSED_IN_FLIGHT,
        ADAPTER_REMOVED
    }

    private final List<Thread> threadsBefore = platformThreads();
    private final SplittableRandom random;
    private final Rules rules;
    private final Ending ending;
    private final SimulatedFabric sim;
    private final Weather weather;
    private final Witness witness;
    private final Fabric fabric;
    private final Work work;
    private final Map<String, Long> tally;
    private final List<Thread> workers = new ArrayList<>();
    private final AtomicInteger stepsToEnding;

    /** Counts in {@code tally} how the calls ended, and the MADs. */
    Round(long seed, Map<String, Long> tally) {
        this.tally = tally;
        random = new SplittableRandom(seed);
        rules = Rules.draw(random);
        ending = Ending.values()[(int) Math.max(0, seed % 4 - 1)];
        stepsToEnding = new AtomicInteger(random.nextInt(THREADS * STEPS_EACH / 2, THREADS * STEPS_EACH - THREADS));
        sim = SimulatedFabric.builder()
                .devices(Work.oneOf(random, List.of(DeviceProfile.SDR, DeviceProfile.FDR10, DeviceProfile.NDR)))
                .fatTree(random.nextInt(8, 64), 8)
                .seed(seed)
                .build();
        Topology truth;
        try (Fabric undisturbed = Fabric.open(sim.port())) {
            truth = undisturbed.discover();
        }
        sim.log().clear();
        weather = new Weather(sim, rules.timeout());
        witness = new Witness(sim.port(), rules, random.split());
        fabric = rules.builder().open(witness);
        work = new Work(sim, truth, fabric, witness, rules);
    }

    void run() throws InterruptedException {
        for (int i = 0; i < THREADS; i++) {
            SplittableRandom own = random.split();
            Thread.Builder kind =
                    i % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
            workers.add(kind.name("worker " + i).unstarted(() -> toil(own)));
        }
        workers.forEach(Thread::start);
        awaitEnd(workers);
        if (ending == Ending.IN_ORDER && witness.violations.isEmpty()) {
            expectRecovery();
        }
        close();
        List<Thread> started = new ArrayList<>(platformThreads());
        started.removeAll(threadsBefore);
        awaitEnd(started);
        awaitEnd(List.copyOf(witness.libraryThreads));
        assertThat(witness.violations.stream().distinct())
                .as("%s, %s", rules, ending)
                .isEmpty();
        tally.merge("MADs", sim.log().count(), Long::sum);
    }

    private void toil(SplittableRandom own) {
        for (int i = 0; i < STEPS_EACH; i++) {
            try {
                disturb(own);
                work.any(own);
                count("succeeded");
            } catch (RuntimeException | AssertionError e) {
                judge(e instanceof CompletionException ? e.getCause() : e);
            }
            var _ = Thread.interrupted();
        }
    }

    private void disturb(SplittableRandom own) {
        int stepsLeft = stepsToEnding.decrementAndGet();
        if (ending == Ending.CLOSED_IN_FLIGHT && stepsLeft <= 0) {
            close();
        } else if (ending == Ending.ADAPTER_REMOVED && stepsLeft == 0) {
            sim.set(NodeFault.adapterRemoved(sim.localPort().node()));
        } else if (own.nextInt(4) == 0) {
            weather.change(own);
        } else if (own.nextInt(8) == 0) {
            Work.oneOf(own, workers).interrupt();
        }
    }

    private void judge(Throwable failure) {
        if (failure instanceof CallInterruptedException) {
            witness.check(Thread.currentThread().isInterrupted(), "a call was interrupted, but its thread was not");
        }
        // An untyped failure on the reader reaches the callers as a cause.
        if (failure instanceof CancellationException
                || (failure instanceof IbmadException && failure.getCause() == null)) {
            count(failure.getClass().getSimpleName());
        } else {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            witness.violations.add(trace.toString());
        }
    }

    /** Once the faults are gone, every node answers, and no place in a window is still taken. */
    private void expectRecovery() throws InterruptedException {
        witness.behave();
        weather.clear();
        // Cancelled calls may still be running.
        awaitEnd(witness.libraryThreads.stream()
                .filter(thread -> thread.getName().equals("ibmad call"))
                .toList());
        // An agent that was slow still works through what it was sent.
        sim.advance(rules.timeout().multipliedBy(1000).plusSeconds(1));
        work.expectFlawless(random);

        List<Lid> everyAgent = sim.nodes().stream().map(SimulatedNode::lid).toList();
        sim.clock().hold();
        long full = sim.log().count() + Math.min(rules.generalWindow(), rules.agentWindow() * everyAgent.size());
        // One call asks each node only once, so it takes a call for each of an agent's places.
        CompletableFuture<?>[] filling = new CompletableFuture<?>[rules.agentWindow()];
        Arrays.setAll(
                filling,
                _ -> CompletableFuture.runAsync(
                        () -> fabric.raw().generalInfo(everyAgent), Thread::startVirtualThread));
        sim.log().awaitCount(full);
        sim.clock().release();
        CompletableFuture.allOf(filling).join();
    }

    private void close() {
        fabric.close();
        witness.fabricClosed();
    }

    private void count(String outcome) {
        tally.merge(outcome, 1L, Long::sum);
    }

    private void awaitEnd(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            assertThat(thread.join(Duration.ofSeconds(2 * PATIENCE_SECONDS)))
                    .withFailMessage(() -> thread + " never ended, after " + witness.violations + ", at "
                            + List.of(thread.getStackTrace()))
                    .isTrue();
        }
    }

    static List<Thread> platformThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("ibmad"))
                .toList();
    }
}
