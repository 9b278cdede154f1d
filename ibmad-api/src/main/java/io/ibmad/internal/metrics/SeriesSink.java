package io.ibmad.internal.metrics;

/** Takes the series of a metric. */
public interface SeriesSink {
    /** Takes one. A value of NaN means that there is no such series now. */
    void add(Labels labels, double value);
}
