package io.ibmad.monitor;

import static io.ibmad.pma.Counter.RCV_ERRORS;
import static io.ibmad.pma.Counter.SYMBOL_ERRORS;
import static io.ibmad.pma.Counter.XMIT_WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.internal.codec.pma.CounterRows;
import io.ibmad.internal.codec.pma.CounterSupport;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PortCounters;
import org.junit.jupiter.api.Test;

class CounterDeltasTest {
    private static PerfCounters reading(long symbolErrors, long rcvErrors) {
        byte[] bytes = new byte[256];
        PortCounters.SYMBOL_ERRORS.set(bytes, 0, symbolErrors);
        PortCounters.RCV_ERRORS.set(bytes, 0, rcvErrors);
        CounterTable table = new CounterTable(1);
        CounterRows.of(table).readBasic(0, CounterSupport.MINIMUM, bytes, 0, 0, 0);
        return table.get(0).orElseThrow();
    }

    @Test
    void growthZeroAndUnsupportedAreThreeAnswers() {
        CounterDeltas deltas = CounterDeltas.between(reading(5, 7), reading(9, 7));

        assertThat(deltas.wasReset()).isFalse();
        assertThat(deltas.get(SYMBOL_ERRORS)).isEqualTo(new CounterDelta.Exact(4));
        assertThat(deltas.get(RCV_ERRORS)).isEqualTo(new CounterDelta.Exact(0));
        assertThat(deltas.get(XMIT_WAIT)).isEqualTo(new CounterDelta.Unsupported());
    }

    @Test
    void aSaturatedCounterGivesOnlyALowerBound() {
        assertThat(CounterDeltas.between(reading(65_530, 0), reading(65_535, 0)).get(SYMBOL_ERRORS))
                .isEqualTo(new CounterDelta.Saturated(5));
        assertThat(CounterDeltas.between(reading(65_535, 0), reading(65_535, 0)).get(SYMBOL_ERRORS))
                .isEqualTo(new CounterDelta.Saturated(0));
    }

    @Test
    void oneCounterThatFellCastsDoubtOnThoseThatGrew() {
        CounterDeltas deltas = CounterDeltas.between(reading(65_535, 7), reading(3, 9));

        assertThat(deltas.wasReset()).isTrue();
        assertThat(deltas.get(SYMBOL_ERRORS)).isEqualTo(new CounterDelta.Reset(3));
        assertThat(deltas.get(RCV_ERRORS)).isEqualTo(new CounterDelta.Reset(2));
        assertThat(deltas.get(RCV_ERRORS).exact()).isEmpty();
        assertThat(deltas.get(RCV_ERRORS).lowerBound()).hasValue(2);
    }
}
