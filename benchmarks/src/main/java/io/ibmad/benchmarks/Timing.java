package io.ibmad.benchmarks;

import java.util.Arrays;

/** Times work that is too long for JMH, and prints {@code name value} lines for scripts/benchmark. */
final class Timing {
    private Timing() {}

    /** Runs the work {@code warmUps} times untimed, and returns the median of {@code runs} more, in milliseconds. */
    static double medianMillis(int warmUps, int runs, Runnable work) {
        for (int i = 0; i < warmUps; i++) {
            work.run();
        }
        double[] millis = new double[runs];
        for (int i = 0; i < runs; i++) {
            long start = System.nanoTime();
            work.run();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[runs / 2];
    }

    static void report(String name, double value) {
        System.out.println(name + " " + value);
    }

    static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
