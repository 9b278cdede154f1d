package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.internal.sim.wire.SendLog;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MadLogTest {
    private final SimulatedFabric sim =
            SimulatedFabric.builder().fatTree(4).seed(42).build();
    private final MadLog log = sim.log();
    private final Wire wire = new Wire(sim);

    @Test
    void holdsARequestItsSenderAndItsResponseByteForByte() {
        ByteBuffer request = wire.pma(Method.GET, 0x12, 1).put(255, (byte) 9);
        ByteBuffer response = new Wire(sim.node(3).open()).ask(request, 2);

        SentMad sent = log.mads().getFirst();
        assertThat(sent.from()).isEqualTo(sim.node(3).port(1));
        assertThat(ByteBuffer.wrap(sent.bytes()).position(12)).isEqualTo(request.position(12));
        assertThat(ByteBuffer.wrap(sent.response().orElseThrow().bytes())).isEqualTo(response);
        assertThat(sent.timedOut()).isFalse();
    }

    @Test
    void aResponseThatComesAfterTheTimeoutIsNotShown() {
        sim.set(MadFault.late(Duration.ofSeconds(4)));
        wire.counters(2, 1);
        sim.advance(Duration.ofSeconds(2));

        assertThat(log.mads().getFirst().timedOut()).isTrue();
        assertThat(log.mads().getFirst().response()).isEmpty();
        assertThat(log.timeouts()).isOne();
    }

    @Test
    void countsEveryWriteButASubscription() {
        wire.ask(wire.mad(ManagementClass.ADMINISTRATION, Method.SET, 0x03, 0), 1);
        assertThat(log.writes()).isZero();

        wire.ask(wire.mad(ManagementClass.ADMINISTRATION, Method.DELETE, 0x38, 0), 1);
        wire.ask(wire.pma(Method.SET, 0x03, 1), 2);
        assertThat(log.writes()).isEqualTo(2);

        log.clear();
        assertThat(log.writes()).isZero();
    }

    @Test
    void theReportHasTheSeedTheFaultsThatEndedAndEachFate() {
        wire.smp(DirectedRoute.of(1), 0x15, 2);
        try (var _ = sim.set(MadFault.lost())) {
            wire.counters(2, 1);
        }
        sim.set(MadFault.busy());
        wire.counters(3, 1);
        Wire closed = new Wire(sim.node(4).open());
        closed.send(closed.pma(Method.GET, 0x1d, 1), 999);
        closed.transport.close();
        wire.send(wire.pma(Method.GET, 0x1d, 1), 999);

        assertThat(sim.report()).isEqualTo("""
                The simulated fabric, with seed 42, after 3.0001 s
                Faults:
                  request lost: set at 0.00005 s, ended at 3.00005 s, 1 strike
                  request refused with 0x0001 (busy): set at 3.00005 s, 1 strike
                MADs: 5, of which 1 timed out
                  0 s: LID 1 > 65535 Subn (directed route) Get(PortInfo), modifier 2, route 0,1: answered after 0.00005 s
                  0.00005 s: LID 1 > 2 Perf Get(PortCounters): timed out after 3 s
                  3.00005 s: LID 1 > 3 Perf Get(PortCounters): answered after 0.00005 s with status 0x0001 (busy)
                  3.0001 s: LID 4 > 999 Perf Get(PortCountersExtended): no answer before its port was closed
                  3.0001 s: LID 1 > 999 Perf Get(PortCountersExtended): no answer yet""");
    }

    @Test
    void theReportHasTheLastMadsWhenTheLogIsFull() {
        for (int i = 0; i < SendLog.LIMIT; i++) {
            wire.counters(2, 1);
        }
        wire.counters(999, 1);

        assertThatThrownBy(log::mads).hasMessageContaining("too many");
        assertThat(sim.report())
                .contains("The last 20:")
                .hasLineCount(23)
                .endsWith("999 Perf Get(PortCounters): timed out after 3 s");
    }
}
