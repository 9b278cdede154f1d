package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.link.LinkWidth;
import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlowTest {
    private static final long GIGABYTE = 1_000_000_000;

    private final SimulatedFabric sim =
            SimulatedFabric.builder().fatTree(8, 4).latency(Duration.ZERO).build();
    private final SimulatedPort source = sim.node(2).port(1);
    private final SimulatedPort sink = sim.node(8).port(1);
    private final Flow flow = new Flow(source, sink, 4 * GIGABYTE);

    @Test
    void aFlowCountsOnItsPathAndNowhereElse() {
        sim.start(flow);
        sim.advance(Duration.ofSeconds(10));
        sim.stop(flow);
        sim.advance(Duration.ofSeconds(10));

        List<SimulatedPort> path = source.pathTo(sink.lid());
        assertThat(path).hasSize(4);
        sim.nodes().stream().flatMap(node -> node.ports().stream()).forEach(port -> {
            long words = path.contains(port) ? 10 * GIGABYTE : 0;
            assertThat(port.counter(Counter.XMIT_DATA_WORDS)).isEqualTo(words);
            assertThat(port.peer().orElseThrow().counter(Counter.RCV_DATA_WORDS))
                    .isEqualTo(words);
        });
        assertThat(new Wire(sim).counters(8, 1).getInt(64 + 28))
                .as("the 32-bit counter")
                .isEqualTo(-1);
    }

    @Test
    void aFlowPausesUntilItIsRoutedAroundAPulledCable() {
        sim.start(flow);
        sim.set(CableFault.pulled(source.pathTo(sink.lid()).get(1)));
        sim.advance(Duration.ofSeconds(1));

        assertThat(sink.counter(Counter.RCV_DATA_WORDS)).isEqualTo(900_000_000);
    }

    @Test
    void flowsShareAFullLinkAndMakeItWait() {
        sim.start(new Flow(source, sink, 25 * GIGABYTE));
        sim.start(Flow.between(sim.node(7), sink.node(), 25 * GIGABYTE));
        sim.advance(Duration.ofSeconds(4));

        assertThat(sink.counter(Counter.RCV_DATA_WORDS)).isEqualTo(25 * GIGABYTE);
        assertThat(sink.peer().orElseThrow().counter(Counter.XMIT_WAIT)).isPositive();
    }

    @Test
    void countersStickOrAreResetWhileTrafficPasses() {
        sim.start(flow);
        sim.set(CounterFault.stuck(source));
        sim.set(CounterFault.resetEvery(sink, Duration.ofSeconds(7)));
        sim.set(CounterFault.congested(sink, 0.5));
        sim.advance(Duration.ofSeconds(10));

        assertThat(source.counter(Counter.XMIT_DATA_WORDS)).isZero();
        assertThat(sink.counter(Counter.RCV_DATA_WORDS)).isEqualTo(3 * GIGABYTE);
        assertThat(sink.counter(Counter.XMIT_WAIT)).isEqualTo(2);
    }

    @Test
    void theDemoCarriesTrafficAndHasItsTwoFaults() {
        SimulatedFabric demo = SimulatedFabric.demo();
        SimulatedPort worn = demo.node("leaf02").port(10);
        long errors = worn.counter(Counter.SYMBOL_ERRORS);
        long words = demo.node(2).port(1).counter(Counter.RCV_DATA_WORDS);

        demo.advance(Duration.ofSeconds(1));

        assertThat(worn.counter(Counter.SYMBOL_ERRORS)).isGreaterThan(errors);
        assertThat(demo.node(2).port(1).counter(Counter.RCV_DATA_WORDS)).isGreaterThan(words);
        assertThat(demo.node("gpu07 mlx5_0").port(1).link().width()).isEqualTo(LinkWidth.X1);
    }
}
