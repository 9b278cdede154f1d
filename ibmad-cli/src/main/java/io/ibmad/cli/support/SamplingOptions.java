package io.ibmad.cli.support;

import io.ibmad.internal.codec.Numbers;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that can read the counters several times. */
public final class SamplingOptions {
    @Option(names = "--samples", paramLabel = "N", description = "Sample the counters N times (default: 1).")
    private @Nullable String samples;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "The time between samples (default: 1). Without --samples, two samples are taken.")
    private @Nullable String interval;

    /** How many samples to take. More than {@code most} are refused. */
    public int count(int most) {
        if (samples == null) {
            return interval == null ? 1 : 2;
        }
        return Numbers.parse("number of samples", samples, 1, most);
    }

    /** The time between samples. */
    public Duration interval() {
        return Seconds.parse("interval", interval == null ? "1" : interval);
    }
}
