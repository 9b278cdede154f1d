package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Problem;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.notice.TrapEvent;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.Replay;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedClock;
import io.ibmad.testkit.SimulatedFabric;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What moves a simulated clock when the library's threads are at work, and what does not. */
@Timeout(60)
class SimulatedTimeTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);
    private final SimulatedClock clock = sim.clock();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.node(2).open());

    @Test
    void whenAdvanceReturnsASlowListenerHasHeardEverySampleAndHadItsAnswers() {
        List<Long> heard = new CopyOnWriteArrayList<>();
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            monitor.subscribe(sample -> {
                dawdle();
                fabric.perfCounters(3, 1);
                heard.add(sample.sweep().number());
            });
            clock.advance(Duration.ofSeconds(5));

            assertThat(heard).isEqualTo(LongStream.rangeClosed(1, 6).boxed().toList());
        }
    }

    @Test
    void advanceEndsAlthoughAListenerIsAlwaysBehind() {
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            monitor.subscribe(
                    _ -> assertThatThrownBy(() -> fabric.perfCounters(999, 1)).isInstanceOf(IbmadException.class));
            clock.advance(Duration.ofSeconds(10));

            assertThat(clock.elapsed().toSeconds()).isEqualTo(12);
        }
    }

    @Test
    void aListenerThatTheTestHasReleasedIsWaitedFor() {
        Semaphore proceed = new Semaphore(0);
        AtomicInteger passed = new AtomicInteger();
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            monitor.subscribe(_ -> {
                proceed.acquireUninterruptibly();
                passed.incrementAndGet();
            });
            for (int i = 0; i < 50; i++) {
                clock.advance(SECOND);
                assertThat(passed).hasValue(i);
                proceed.release();
            }
        }
    }

    @Test
    void timeStandsStillWhileTheTestRunsHoweverLongThatTakes() {
        sim.set(NodeFault.silent(sim.node(3)));
        CompletableFuture<PerfCounters> first = fabric.performance().countersAsync(new Lid(3), 1);
        work();
        assertThat(sim.log().count()).isZero();
        CompletableFuture<PerfCounters> second = fabric.performance().countersAsync(new Lid(4), 1);

        assertThat(second.join()).isNotNull();
        work();
        assertThat(clock.elapsed()).isLessThan(Duration.ofMillis(1));
        assertThatThrownBy(first::join).hasCauseInstanceOf(MadTimeoutException.class);
        assertThat(clock.elapsed()).hasSeconds(3);
    }

    @Test
    void callsSideBySideUnderLossSendTheSameMadsAtTheSameTimesOnEveryRun() {
        List<String> first = busyRun();
        assertThat(first).hasSizeGreaterThan(500);
        for (int i = 0; i < 10; i++) {
            assertThat(busyRun()).isEqualTo(first);
        }
    }

    private static List<String> busyRun() {
        SimulatedFabric lossy = SimulatedFabric.builder().fatTree(8).seed(7).build();
        try (Fabric fabric = Fabric.builder().attempts(8).open(lossy.port());
                Monitor _ = Monitor.builder(fabric).interval(SECOND).start()) {
            lossy.set(MadFault.lost().withProbability(0.1));
            lossy.set(CableFault.pulled(lossy.node(8).port(1)));
            List<CompletableFuture<?>> calls = IntStream.range(0, 4)
                    .<CompletableFuture<?>>mapToObj(_ -> fabric.discoverAsync())
                    .toList();
            calls.forEach(CompletableFuture::join);
            lossy.advance(Duration.ofSeconds(20));
            return lossy.log().mads().stream().map(SentMad::toString).toList();
        }
    }

    @Test
    void aSampledHealthRunMovesTheClockByItself() {
        new Health(fabric).samples(3, Duration.ofMinutes(1)).run();

        assertThat(clock.elapsed().toMinutes()).isEqualTo(2);
    }

    @Test
    void waitingForTheNextSampleMovesTheClockToItAndNoFurther() throws InterruptedException {
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            FabricSample next = monitor.next(monitor.latest());
            dawdle();

            assertThat(next.sweep().number()).isEqualTo(2);
            assertThat(monitor.age(next)).isZero();
        }
    }

    @Test
    void waitingOnAQueueBringsATrapButRunsNoTimer() throws InterruptedException {
        BlockingQueue<TrapEvent> traps = new LinkedBlockingQueue<>();
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            fabric.administration().subscribe(traps::add);
            sim.set(CableFault.pulled(sim.node(7).port(1)));

            assertThat(traps.take()).isInstanceOf(TrapEvent.PortStateChanged.class);
            assertThat(traps.poll(20, TimeUnit.MILLISECONDS)).isNull();
            assertThat(monitor.latest().sweep().number()).isOne();
        }
    }

    @Test
    void aCallEndsWhileTheTestWaitsForItInAWayThatTheClockDoesNotKnow() {
        CompletableFuture.allOf(fabric.discoverAsync(), fabric.performance().countersAsync(new Lid(3), 1))
                .join();

        CompletableFuture<?> polled = fabric.discoverAsync();
        while (!polled.isDone()) {
            dawdle();
        }
        assertThat(polled).isCompleted();
    }

    @Test
    void aCallEndsWhileTheTestWaitsForTheServiceThatMakesIt() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket service = new ServerSocket(0, 1, loopback);
                Socket client = new Socket(loopback, service.getLocalPort());
                Socket served = service.accept()) {
            Thread.ofPlatform().start(new FutureTask<>(() -> {
                served.getOutputStream()
                        .write(fabric.discoverAsync().join().adapters().size());
                return null;
            }));

            assertThat(client.getInputStream().read()).isEqualTo(8);
        }
    }

    @Test
    void aFuturesTimeoutIsInRealTime() throws Exception {
        sim.set(NodeFault.slow(sim.node(3), Duration.ofMillis(900)));
        clock.hold();
        CompletableFuture<PerfCounters> call = fabric.performance().countersAsync(new Lid(3), 1);

        assertThatThrownBy(() -> call.get(1, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        clock.release();
        assertThat(call.get(1, TimeUnit.MINUTES)).isNotNull();
    }

    @Test
    void aListenerMayWaitForAMonitorThatTheTestHoldsDuringACall() {
        Object shared = new Object();
        AtomicInteger heard = new AtomicInteger();
        try (Monitor monitor = Monitor.builder(fabric).start()) {
            synchronized (shared) {
                monitor.subscribe(_ -> {
                    synchronized (shared) {
                        heard.incrementAndGet();
                    }
                });
                fabric.perfCounters(3, 1);
                assertThat(heard).hasValue(0);
            }
        }
    }

    @Test
    void aFaultCanStrikeInTheMiddleOfABlockingCall() {
        sim.set(NodeFault.silent(sim.node(3)));
        clock.after(Duration.ofMillis(1500), () -> sim.faults().forEach(sim::clear));

        fabric.perfCounters(3, 1);

        assertThat(clock.elapsed().toSeconds()).isEqualTo(2);
    }

    @Test
    void whatAnActionThrowsReachesTheTest() {
        clock.after(SECOND, () -> fabric.perfCounters(3, 1));

        assertThatThrownBy(() -> clock.advance(Duration.ofSeconds(2))).hasMessageContaining("cannot wait");
    }

    @Test
    void anAssertionThatFailsInAListenerFailsTheTest() {
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            monitor.subscribe(
                    sample -> assertThat(sample.ports()).as("in the listener").isEmpty());

            assertThatThrownBy(() -> clock.advance(SECOND))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("in the listener");
        }
    }

    @Test
    void whatAnActionThrowsReachesABlockingCall() {
        clock.after(SECOND, () -> {
            throw new AssertionError("from the action");
        });

        assertThatThrownBy(() -> fabric.perfCounters(999, 1)).hasStackTraceContaining("from the action");
    }

    @Test
    void aResponderThatTakesRealTimeMeetsNoTimeout() {
        ManagementClass vendor = new ManagementClass(0x30, 1, 0x123456);
        try (Fabric peer = Fabric.open(sim.node(3).open());
                Fabric hasty = Fabric.builder()
                        .timeout(Duration.ofMillis(1))
                        .attempts(1)
                        .open(sim.port())) {
            peer.raw().serve(vendor, Set.of(Method.GET), (request, _) -> {
                dawdle();
                work();
                return request.response(MadStatus.OK);
            });

            hasty.raw().call(new Lid(3), Mad.request(vendor, Method.GET, 1, 0));

            assertThat(clock.elapsed()).isEqualTo(Duration.ofNanos(50_000));
        }
    }

    @Test
    void aSampledHealthRunMovesTheClockOfAReplayToo(@TempDir Path directory) {
        Path file = directory.resolve("health.pcap");
        sim.set(CounterFault.growing(sim.node(5).port(1), Counter.RCV_ERRORS, 100));
        HealthReport recorded;
        try (Fabric recording = Fabric.builder().capture(file).open(sim.port())) {
            recorded = new Health(recording).samples(2, Duration.ofMinutes(1)).run();
        }
        Replay replay = Replay.of(file);
        try (Fabric replayed = Fabric.open(replay)) {
            HealthReport report =
                    new Health(replayed).samples(2, Duration.ofMinutes(1)).run();

            assertThat(report.findings(Problem.GROWING_ERRORS)).hasSize(1);
            assertThat(report.findings()).hasToString(recorded.findings().toString());
            assertThat(replay.clock().elapsed().toMinutes()).isOne();
        }
    }

    @Test
    void aMonitorWithTrapsGetsEveryTurnWhicheverThreadIsFoundAsleep() throws InterruptedException {
        try (Monitor monitor = Monitor.builder(fabric).interval(SECOND).start()) {
            clock.awaitSleepers(1);
            clock.advance(Duration.ofSeconds(5));

            assertThat(monitor.next(monitor.latest()).sweep().number()).isEqualTo(7);
        }
    }

    @Test
    void aThreadIsWaitedForWhileAnotherTestLoadsTheSameClass() throws InterruptedException {
        ClassLoader loader = new ClassLoader() {};
        Semaphore locked = new Semaphore(0);
        Semaphore wanted = new Semaphore(0);
        Thread.ofPlatform().daemon().start(() -> {
            synchronized (loader) {
                locked.release();
                wanted.acquireUninterruptibly();
                dawdle();
            }
        });
        locked.acquire();

        CompletableFuture<Class<?>> loading = clock.start(() -> {
            wanted.release();
            return loader.loadClass("java.lang.String");
        });
        clock.advance(SECOND);

        assertThat(loading).isCompleted();
    }

    /** Lets real time pass, as slow code does. */
    private static void dawdle() {
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Lets real time pass without waiting, as a breakpoint or a busy machine does. */
    private static void work() {
        long end = System.nanoTime() + 30_000_000;
        while (System.nanoTime() < end) {
            Thread.onSpinWait();
        }
    }
}
