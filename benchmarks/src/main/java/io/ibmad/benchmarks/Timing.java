package io.ibmad.benchmarks;

import io.ibmad.failure.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Times work that is too long for JMH, and prints {@code name value} lines for scripts/benchmark. */
final class Timing {
    private static final long REPEAT_NANOS = 700_000_000;

    private Timing() {}

    /** Runs the work {@code warmUps} times untimed, and returns the milliseconds of each of {@code runs} more. */
    static double[] millis(int warmUps, int runs, Runnable work) {
        for (int i = 0; i < warmUps; i++) {
            work.run();
        }
        double[] millis = new double[runs];
        for (int i = 0; i < runs; i++) {
            long start = System.nanoTime();
            work.run();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        return millis;
    }

    /**
     * Repeats the work for a while, so that slow work runs once, and reports the later half of the runs
     * in milliseconds. Returns the last result.
     */
    static <T> T time(String name, Supplier<T> work, Predicate<T> isRight) {
        List<Long> nanos = new ArrayList<>();
        long end = System.nanoTime() + REPEAT_NANOS;
        T result;
        do {
            long start = System.nanoTime();
            result = work.get();
            nanos.add(System.nanoTime() - start);
            check(isRight.test(result), name + " gave a wrong result");
        } while (System.nanoTime() < end);
        nanos.stream().skip(nanos.size() / 2).forEach(each -> report(name, each / 1e6));
        return result;
    }

    static boolean allSucceeded(Map<?, ? extends Outcome<?>> outcomes) {
        return !outcomes.isEmpty() && outcomes.values().stream().allMatch(Outcome.Success.class::isInstance);
    }

    static void report(String name, double... samples) {
        for (double sample : samples) {
            System.out.println(name + " " + sample);
        }
    }

    static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
