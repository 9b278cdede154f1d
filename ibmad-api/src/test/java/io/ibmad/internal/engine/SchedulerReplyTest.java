package io.ibmad.internal.engine;

import static io.ibmad.internal.engine.Bench.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.engine.Bench.Probe;
import io.ibmad.internal.engine.Bench.Sent;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Timekeeper;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchedulerReplyTest {
    private final Bench bench = new Bench(16, 2);
    private final Probe probe = Bench.pma(7);

    private static void assertFailed(Probe probe, Class<?> type) {
        assertThat(probe.endings).singleElement().isInstanceOf(type);
    }

    private void redirect(int lid) {
        bench.answer(bench.inFlight.getFirst(), MadStatus.REDIRECT, reply -> {
            ClassPortInfo.REDIRECT_LID.set(reply, 64, lid);
            ClassPortInfo.REDIRECT_QP.set(reply, 64, 0x42);
        });
    }

    @Test
    void aRetryKeepsItsIdSoThatASlowAnswerStillCounts() {
        bench.start(List.of(probe));
        bench.timeOut(bench.sent.getFirst());
        bench.answer(bench.sent.getFirst());
        assertThat(probe.endings).containsExactly("reply");
        assertThat(bench.scheduler.nextTimer()).isEqualTo(Timekeeper.NEVER);
    }

    @Test
    void theBackstopEndsARequestThatTheTransportForgets() {
        Job job = bench.start(List.of(probe));
        while (!job.done) {
            bench.runNextTimer();
        }
        assertFailed(probe, MadTimeoutException.class);
        assertThat(bench.sent.stream().map(Sent::transactionId).distinct()).hasSize(3);
        assertThat(bench.now).isBetween(3000 * MS, 4200 * MS);
    }

    @Test
    void duplicateAndUnknownRepliesChangeNothing() {
        bench.start(List.of(probe));
        bench.answer(bench.sent.getFirst(), MadStatus.OK, reply -> MadHeader.TRANSACTION_ID.set(reply, 0, 65));
        assertThat(probe.endings).isEmpty();
        bench.answer(bench.sent.getFirst());
        bench.answer(bench.sent.getFirst());
        assertThat(probe.endings).containsExactly("reply");
    }

    static Stream<Field<MadHeader>> checkedFields() {
        return Stream.of(
                MadHeader.BASE_VERSION,
                MadHeader.MANAGEMENT_CLASS,
                MadHeader.CLASS_VERSION,
                MadHeader.METHOD,
                MadHeader.ATTRIBUTE_ID,
                MadHeader.ATTRIBUTE_MODIFIER);
    }

    @ParameterizedTest
    @MethodSource("checkedFields")
    void aForeignReplyFailsOnlyItsOwnRequest(Field<MadHeader> field) {
        Probe other = Bench.pma(8);
        bench.start(List.of(other, probe));
        for (int attempt = 0; attempt < 3; attempt++) {
            bench.answer(bench.sent.getLast(), MadStatus.OK, reply -> field.set(reply, 0, 0x33));
        }
        bench.answer(bench.sent.getFirst());
        assertFailed(probe, MalformedMadException.class);
        assertThat(other.endings).containsExactly("reply");
    }

    @Test
    void busyBacksOffAndEndsWithinTheBudgetForTheWholeAgent() {
        List<Probe> probes = IntStream.range(0, 40).mapToObj(_ -> Bench.pma(7)).toList();
        Job job = bench.start(probes);
        while (!job.done) {
            if (bench.inFlight.isEmpty()) {
                bench.runNextTimer();
            } else {
                bench.answer(bench.inFlight.getFirst(), MadStatus.BUSY, _ -> {});
            }
        }
        assertThat(probes).allSatisfy(each -> assertFailed(each, MadStatusException.class));
        assertThat(bench.now).isBetween(3000 * MS, 3200 * MS);
        assertThat(bench.sent).hasSizeLessThan(70);
    }

    @Test
    void aRedirectIsFollowedAndRememberedForAMinute() {
        bench.start(List.of(probe));
        redirect(9);
        assertThat(bench.sent.getLast().to.queuePair()).isEqualTo(0x42);
        bench.answer(bench.sent.getLast());
        bench.start(List.of(Bench.pma(7)));
        bench.answer(bench.sent.getLast());
        bench.now += 60_000 * MS;
        bench.start(List.of(Bench.pma(7)));
        assertThat(bench.sent).extracting(Sent::lid).containsExactly(7, 9, 9, 7);
    }

    @Test
    void aRedirectLoopEndsAndIsForgotten() {
        Job job = bench.start(List.of(probe));
        while (!job.done) {
            redirect(9);
        }
        assertFailed(probe, MadStatusException.class);
        bench.start(List.of(Bench.pma(7)));
        assertThat(bench.sent).extracting(Sent::lid).containsExactly(7, 9, 9, 9, 9, 7);
    }

    @Test
    void aSilentAgentCostsOneBudgetHoweverMuchWaitsForIt() {
        List<Probe> probes = IntStream.range(0, 40).mapToObj(_ -> Bench.pma(7)).toList();
        Job job = bench.start(probes);
        while (!job.done) {
            bench.timeOut(bench.inFlight.getFirst());
        }
        assertThat(bench.sent).hasSize(6);
        assertThat(probes).allSatisfy(each -> assertFailed(each, MadTimeoutException.class));
    }

    @Test
    void silenceOnAnOptionalAttributeFailsNoOtherAttribute() {
        Bench serial = new Bench(16, 1);
        List<Probe> optional = Stream.generate(() -> new Probe(ManagementClass.PERFORMANCE, Method.GET, 7, 0x15))
                .limit(40)
                .toList();
        optional.forEach(each -> each.optional = true);
        serial.start(Stream.concat(optional.stream(), Stream.of(probe)).toList());
        for (int attempt = 0; attempt < 3; attempt++) {
            serial.timeOut(serial.inFlight.getFirst());
        }
        serial.answer(serial.inFlight.getFirst());
        optional.forEach(each -> assertFailed(each, MadTimeoutException.class));
        assertThat(probe.endings).containsExactly("reply");
    }

    @Test
    void theDeadlineFailsWhatIsLeftAndKeepsTheRest() {
        List<Probe> probes = IntStream.range(0, 5).mapToObj(_ -> Bench.pma(7)).toList();
        Job job = bench.start(probes, 5 * MS);
        bench.answer(bench.inFlight.getFirst());
        bench.runNextTimer();
        bench.answer(bench.inFlight.getFirst());
        assertThat(job.done).isTrue();
        assertThat(bench.sent).hasSize(3);
        assertThat(probes.getFirst().endings).containsExactly("reply");
        assertThat(probes.subList(1, 5)).allSatisfy(each -> assertFailed(each, MadTimeoutException.class));
    }

    @Test
    void aReadOnlyFabricSendsOnlyGetsAndSubscriptions() {
        for (int code = 0; code < 256; code++) {
            for (int method = 0; method < 256; method++) {
                Probe any = new Probe(new ManagementClass(code, 1, 0), Method.of(method), 7, 3);
                bench.start(List.of(any));
                // In Mellanox's class only known Gets pass, as RegisterGuardTest shows.
                boolean allowed = (method == 1 && code != 0x0a)
                        || (code == 3 && List.of(2, 0x12, 0x13, 0x14).contains(method));
                assertThat(bench.inFlight).hasSize(allowed ? 1 : 0);
                if (allowed) {
                    bench.answer(bench.inFlight.getFirst());
                } else {
                    assertThat(any.endings.getFirst()).isInstanceOf(ReadOnlyException.class);
                }
            }
        }
        Probe join = new Probe(ManagementClass.ADMINISTRATION, Method.SET, 7, 0x38);
        bench.start(List.of(join));
        assertFailed(join, ReadOnlyException.class);
    }
}
