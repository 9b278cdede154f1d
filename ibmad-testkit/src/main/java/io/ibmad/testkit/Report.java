package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.wire.SendLog;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;

/** Writes what the author of a failed test needs to know about its fabric. Callers hold the scheduler's lock. */
final class Report {
    private Report() {}

    static String of(Simulation simulation, Faults faults) {
        SendLog log = simulation.network.log;
        StringBuilder text = new StringBuilder("The simulated fabric, with seed %d, after %s\n"
                .formatted(simulation.seed, seconds(Duration.ofNanos(simulation.time.now()))));
        text.append(faults.history().isEmpty() ? "Faults: none\n" : "Faults:\n");
        list(text, faults.history());
        text.append("MADs: %d, of which %d timed out".formatted(log.count, log.timeouts))
                .append(log.count > log.latest.size() ? ". The last " + log.latest.size() + ":\n" : "\n");
        list(
                text,
                log.latest.stream().map(entry -> new SentMad(simulation, entry)).toList());
        return text.toString().stripTrailing();
    }

    static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + " s";
    }

    private static void list(StringBuilder text, Collection<?> lines) {
        lines.forEach(line -> text.append("  ").append(line).append('\n'));
    }
}
