package io.ibmad.campaign;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** The options of one round: what the fabric is opened with, and the witness holds it to. */
record Rules(
        boolean writes,
        Duration timeout,
        int attempts,
        Duration deadline,
        int smpWindow,
        int generalWindow,
        int agentWindow) {

    static Rules draw(RandomGenerator random) {
        Duration timeout = Duration.ofMillis(oneOf(random, 2, 8, 50, 1000));
        return new Rules(
                random.nextBoolean(),
                timeout,
                oneOf(random, 1, 2, 3, 5),
                timeout.multipliedBy(oneOf(random, 2, 7, 120, 120)),
                oneOf(random, 1, 4, 16, 16),
                oneOf(random, 1, 8, 32, 128),
                oneOf(random, 1, 2, 2, 4));
    }

    FabricBuilder builder() {
        FabricBuilder builder = Fabric.builder()
                .timeout(timeout)
                .tableTimeout(timeout.multipliedBy(3))
                .attempts(attempts)
                .deadline(deadline)
                .smpWindow(smpWindow)
                .generalWindow(generalWindow)
                .agentWindow(agentWindow);
        return writes ? builder.allowWrites() : builder;
    }

    private static int oneOf(RandomGenerator random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
