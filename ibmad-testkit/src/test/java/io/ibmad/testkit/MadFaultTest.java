package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.congestion.CongestionLog;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.PortInfo;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MadFaultTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);
    private final Wire wire = new Wire(sim);

    @Test
    void lossFollowsTheSeed() {
        assertThat(losses(1)).isEqualTo(losses(1)).isNotEqualTo(losses(2)).hasSizeBetween(70, 130);
    }

    @Test
    void scriptedAnswersComeInOrderForThePortAskedAndThenTheAgentSpeaks() {
        SimulatedNode leaf = sim.switches().getFirst();
        for (int errors : new int[] {5, 9}) {
            PortCounters answer = PortCounters.TYPE
                    .builder()
                    .set(PortCounters.SYMBOL_ERRORS, errors)
                    .build();
            sim.set(MadFault.answeredWith(answer).times(1));
        }
        int lid = leaf.lid().value();
        // SwitchInfo has the same attribute ID, in another class.
        assertThat(wire.smp(lid, 0x12, 0).getShort(64)).isNotZero();

        assertThat(Stream.generate(() -> wire.counters(lid, 3)).limit(3))
                .allMatch(response -> response.get(65) == 3)
                .map(response -> (int) response.getShort(64 + 4))
                .containsExactly(5, 9, 0);
    }

    @Test
    void aTypedRewriteChangesOneFieldOfOneAttributeByEitherRouteAndSparesRefusals() {
        int lid = sim.switches().getFirst().lid().value();
        ByteBuffer expected = wire.smp(lid, 0x15, 1).put(64 + 15, (byte) 0x77).slice(64, 64);
        PlantedFault fault = sim.set(
                MadFault.rewritten(PortInfo.TYPE, info -> info.set(PortInfo.GID_PREFIX, 0xfe80_0000_0000_0077L)));

        assertThat(wire.smp(lid, 0x15, 1).slice(64 + 15, 49)).isEqualTo(expected.slice(15, 49));
        assertThat(wire.smp(DirectedRoute.of(1), 0x15, 1).get(64 + 15)).isEqualTo((byte) 0x77);
        assertThat(wire.smp(lid, 0x15, 250).get(64 + 15)).isZero();
        wire.smp(lid, 0x11, 0);
        assertThat(fault.strikes()).isEqualTo(3);
    }

    @Test
    void aFaultIsClearedByAnEqualValue() {
        sim.set(MadFault.lost().at(sim.node(2)));
        assertThat(wire.counters(2, 1)).isNull();
        assertThat(wire.counters(3, 1)).isNotNull();

        sim.clear(MadFault.lost().at(sim.node(2)));

        assertThat(wire.counters(2, 1)).isNotNull();
    }

    @Test
    void aSetWhoseResponseIsLostStillHappens() {
        sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, 9);
        sim.set(MadFault.responseLost().matching(mad -> mad.method().equals(Method.SET)));

        assertThat(wire.ask(wire.pma(Method.SET, 0x12, 1).putShort(66, (short) 1), 2))
                .isNull();
        assertThat(wire.counters(2, 1).getShort(64 + 4)).isZero();
    }

    @Test
    void lateAndDuplicateResponsesVanish() {
        sim.set(MadFault.late(Duration.ofSeconds(4)).times(1));
        sim.set(MadFault.duplicated());

        assertThat(wire.counters(2, 1)).isNull();
        assertThat(wire.counters(2, 1)).isNotNull();
        assertThat(sim.node(2).deepestQueue()).isEqualTo(2);
        assertThat(wire.transport.receive(new Delivery(), 60_000_000_000L)).isFalse();
    }

    @Test
    void responsesOvertakeEachOther() {
        sim.set(MadFault.reordered(Duration.ofMillis(5)));
        IntStream.range(0, 20).forEach(_ -> wire.send(wire.pma(Method.GET, 0x12, 1), 2));

        List<Integer> order = Stream.generate(() -> Wire.bytes(wire.next()).getInt(12))
                .limit(20)
                .toList();

        assertThat(order)
                .doesNotHaveDuplicates()
                .isNotEqualTo(order.stream().sorted().toList());
    }

    @Test
    void responsesAreCutOrDamaged() {
        ByteBuffer request = wire.pma(Method.GET, 0x12, 1);
        ByteBuffer intact = wire.ask(request, 2);

        sim.set(MadFault.truncated(70).times(1));
        assertThat(wire.ask(request, 2)).isEqualTo(intact.slice(0, 70));

        sim.set(MadFault.corrupted());
        assertThat(wire.ask(request, 2).mismatch(intact)).isBetween(0, 23);
    }

    @Test
    void aBusyAgentRecovers() {
        sim.set(MadFault.busy().in(ManagementClass.PERFORMANCE).times(2));

        assertThat(status(wire.smp(2, 0x11, 0))).isZero();
        assertThat(Stream.generate(() -> status(wire.counters(2, 1))).limit(3)).containsExactly(1, 1, 0);
    }

    @Test
    void aRedirectNamesWhereTheAgentAnswers() {
        sim.set(MadFault.redirected());

        ByteBuffer redirect = wire.counters(2, 1);
        byte[] again = new byte[256];
        wire.pma(Method.GET, 0x12, 1).get(again);
        wire.transport.send(
                again,
                256,
                new MadAddress(new Lid(redirect.getShort(64 + 28)), redirect.getInt(64 + 32), 0, 0, 0, null),
                100);

        assertThat(status(redirect)).isEqualTo(2);
        assertThat(Wire.bytes(wire.next()).getInt(3) >>> 8).isEqualTo(0x81_0000);
    }

    @Test
    void anOverloadedAgentDropsAndCountsSmps() {
        sim.set(MadFault.vl15Overflow(2));
        IntStream.range(0, 5).forEach(_ -> wire.send(wire.mad(ManagementClass.SUBNET, Method.GET, 0x11, 0), 2));

        assertThat(Stream.generate(() -> wire.next().isTimeout()).limit(5))
                .containsExactly(false, false, true, true, true);
        assertThat(wire.counters(2, 1).getShort(64 + 22)).isEqualTo((short) 3);
    }

    @Test
    void theCongestionLogIsScriptedAndRewrittenWhereItLies() {
        ByteBuffer get = wire.mad(ManagementClass.CONGESTION_CONTROL, Method.GET, 0x13, 0);
        sim.set(MadFault.rewritten(CongestionLog.TYPE, log -> log.set(CongestionLog.CONGESTION_FLAGS, 5)));
        assertThat(wire.ask(get, 2).getShort(32)).isEqualTo((short) 0x0205);

        sim.set(MadFault.answeredWith(
                CongestionLog.TYPE.builder().set(CongestionLog.LOG_TYPE, 1).build()));
        assertThat(wire.ask(get, 2).getShort(32)).isEqualTo((short) 0x0105);
        assertThat(sim.log().mads().getLast().data(CongestionLog.TYPE).logType())
                .isZero();
    }

    private static List<Integer> losses(long seed) {
        SimulatedFabric lossy = SimulatedFabric.builder().fatTree(2).seed(seed).build();
        lossy.set(MadFault.lost().withProbability(0.1));
        Wire client = new Wire(lossy);
        return IntStream.range(0, 1_000)
                .filter(_ -> client.counters(2, 1) == null)
                .boxed()
                .toList();
    }
}
