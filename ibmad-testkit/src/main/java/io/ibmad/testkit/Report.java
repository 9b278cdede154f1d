package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.wire.Ledger;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;

/** Writes what the author of a failed test needs to know about its fabric. Callers hold the scheduler's lock. */
final class Report {
    private Report() {}

    static String of(Simulation simulation, Faults faults) {
        Ledger ledger = simulation.network.ledger;
        StringBuilder text = new StringBuilder("The simulated fabric, with seed %d, after %s\n"
                .formatted(simulation.seed, seconds(Duration.ofNanos(simulation.time.now()))));
        text.append(faults.history().isEmpty() ? "Faults: none\n" : "Faults:\n");
        list(text, faults.history());
        text.append("MADs: %d, of which %d timed out".formatted(ledger.count, ledger.timeouts))
                .append(ledger.count > ledger.latest.size() ? ". The last " + ledger.latest.size() + ":\n" : "\n");
        list(
                text,
                ledger.latest.stream()
                        .map(entry -> new SentMad(simulation, entry))
                        .toList());
        return text.toString().stripTrailing();
    }

    static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + " s";
    }

    private static void list(StringBuilder text, Collection<?> lines) {
        lines.forEach(line -> text.append("  ").append(line).append('\n'));
    }
}
