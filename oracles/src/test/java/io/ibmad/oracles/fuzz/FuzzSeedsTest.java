package io.ibmad.oracles.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzSeedsTest {
    /** A target that refused everything, or accepted everything, would be fuzzed in vain. */
    @ParameterizedTest
    @EnumSource
    void theSeedsReachBothSuccessAndFailure(Fuzz name) throws Exception {
        FuzzTarget target = name.create();
        List<Boolean> accepted = new ArrayList<>();
        for (byte[] seed : target.seeds()) {
            accepted.add(target.run(seed));
        }
        assertThat(accepted).startsWith(true).contains(false);
    }

    @ParameterizedTest
    @EnumSource(names = {"SMP", "SA", "PMA", "DISCOVERY"})
    void everyCallSucceedsOnTrueReplies(Fuzz name) throws Exception {
        FuzzTarget target = name.create();
        for (byte[] seed : target.seeds()) {
            if (seed.length == 1) {
                assertThat(target.run(seed)).as("call %d", seed[0]).isTrue();
            }
        }
    }
}
