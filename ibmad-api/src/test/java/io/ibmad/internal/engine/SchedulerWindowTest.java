package io.ibmad.internal.engine;

import static io.ibmad.internal.engine.Bench.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.internal.engine.Bench.Probe;
import io.ibmad.internal.engine.Bench.Sent;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerWindowTest {
    private static List<Probe> probes(int count, IntFunction<Probe> make) {
        return IntStream.range(0, count).mapToObj(make).toList();
    }

    @Test
    void spreadsOverAgentsWhateverTheOrderOfSubmission() {
        Bench bench = new Bench(4, 2);
        bench.start(probes(40, i -> Bench.pma(1 + i / 10)));
        assertThat(bench.sent).extracting(Sent::lid).containsExactly(1, 2, 3, 4);
    }

    @Test
    void allClassesShareAnAgentsPlaces() {
        Bench bench = new Bench(16, 2);
        bench.start(List.of(Bench.pma(7), Bench.smp(7), Bench.pma(7), Bench.smp(7)));
        assertThat(bench.inFlight).hasSize(2);
        bench.answer(bench.inFlight.getFirst());
        assertThat(bench.inFlight).hasSize(2);
        assertThat(bench.sent).hasSize(3);
    }

    @Test
    void anAnsweredRetryHalvesTheSmpWindowWhichThenGrowsBack() {
        Bench bench = new Bench(16, 2);
        bench.start(probes(1000, i -> Bench.smp(1 + i % 16)));
        Sent lost = bench.inFlight.getFirst();
        bench.now += 1000 * MS;
        bench.timeOut(lost);
        while (bench.inFlight.stream().noneMatch(sent -> sent.transactionId() == lost.transactionId())) {
            bench.answer(bench.inFlight.getFirst());
        }
        bench.answer(bench.inFlight.stream()
                .filter(sent -> sent.transactionId() == lost.transactionId())
                .findAny()
                .orElseThrow());
        for (int i = 0; i < 7; i++) {
            bench.answer(bench.inFlight.getFirst());
        }
        assertThat(bench.inFlight).hasSize(8);
        for (int i = 0; i < 200; i++) {
            bench.answer(bench.inFlight.getFirst());
        }
        assertThat(bench.inFlight).hasSize(16);
    }

    @Test
    void aDeadAgentShrinksNothing() {
        Bench bench = new Bench(16, 2);
        bench.start(List.of(Bench.smp(99)));
        for (int attempt = 0; attempt < 3; attempt++) {
            bench.timeOut(bench.inFlight.getFirst());
        }
        bench.start(probes(100, i -> Bench.smp(1 + i % 50)));
        assertThat(bench.inFlight).hasSize(16);
    }

    @Test
    void aStragglerFreesItsFabricWidePlaceButKeepsItsAgents() {
        Bench bench = new Bench(2, 1);
        bench.start(List.of(Bench.pma(1), Bench.pma(1), Bench.pma(2), Bench.pma(3), Bench.pma(4)));
        bench.now = MS;
        bench.answer(bench.sent.get(1));
        assertThat(bench.inFlight).extracting(Sent::lid).containsExactly(1, 3);
        bench.runNextTimer();
        assertThat(bench.now).isEqualTo(20 * MS);
        assertThat(bench.inFlight).extracting(Sent::lid).containsExactly(1, 3, 4);
    }

    @Test
    void aStalledFabricGetsOneProbeAtATimeAndNoFlood() {
        Bench bench = new Bench(16, 2);
        bench.start(probes(1000, i -> Bench.pma(1 + i)));
        bench.answer(bench.sent.getFirst());
        while (bench.now < 100 * MS) {
            bench.runNextTimer();
        }
        assertThat(bench.inFlight).hasSize(16 + 5);
    }

    @Test
    void anAbortedJobSendsNothingMoreAndHoldsItsPlacesUntilAnswered() {
        Bench bench = new Bench(16, 2);
        List<Probe> aborted = probes(10, _ -> Bench.pma(7));
        bench.scheduler.abort(bench.start(aborted), new IllegalStateException());
        Probe later = Bench.pma(7);
        bench.start(List.of(later));
        assertThat(bench.sent).hasSize(2);

        bench.timeOut(bench.sent.get(0));
        bench.answer(bench.sent.get(1));
        bench.answer(bench.sent.get(2));
        assertThat(bench.sent).hasSize(3);
        assertThat(later.endings).containsExactly("reply");
        assertThat(aborted).allSatisfy(probe -> assertThat(probe.endings).isEmpty());
    }

    @Test
    void transactionIdsAreNeverReusedWhileThousandsAreInFlight() {
        Bench bench = new Bench(4096, 2);
        Job job = bench.start(probes(20_000, i -> Bench.pma(1 + i)));
        while (!bench.inFlight.isEmpty()) {
            bench.answer(bench.inFlight.getLast());
        }
        assertThat(job.done).isTrue();
        assertThat(bench.sent.stream().map(Sent::transactionId).distinct()).hasSize(20_000);
    }

    @Test
    void anAnsweredCanaryFreesEveryPlaceThatTheDeadHold() {
        Bench bench = new Bench(16, 2);
        bench.start(probes(1000, i -> Bench.pma(1 + i)));
        bench.answer(bench.sent.getFirst());
        bench.runNextTimer();
        Sent canary = bench.sent.getLast();
        assertThat(canary.lid()).isEqualTo(1);

        bench.answer(canary);
        bench.runNextTimer();
        assertThat(bench.now).isEqualTo(20 * MS);
        assertThat(bench.inFlight).hasSize(32);
    }

    @Test
    void agentsThatWereSilentWaitBehindTheOthersAndLeaveThemRoom() {
        Bench bench = new Bench(16, 2);
        Job first = bench.start(probes(16, i -> Bench.pma(1 + i)));
        while (!first.done) {
            bench.timeOut(bench.inFlight.getFirst());
        }

        bench.start(probes(19, i -> Bench.pma(1 + i)));
        assertThat(bench.inFlight).hasSize(12).extracting(Sent::lid).startsWith(17, 18, 19);
        bench.start(probes(10, i -> Bench.pma(100 + i)));
        assertThat(bench.inFlight).hasSize(16).extracting(Sent::lid).endsWith(100, 101, 102, 103);
    }
}
