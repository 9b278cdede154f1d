package io.ibmad.cli.support;

import io.ibmad.text.Text;
import java.time.Duration;

/** Reads a length of time from the command line. */
public final class Seconds {
    private Seconds() {}

    /** Reads seconds, such as {@code 10} or {@code 0.5}, from a millisecond to a day. */
    public static Duration parse(String what, String text) {
        long millis = text.matches("\\d{0,6}(\\.\\d{1,3})?") && !text.isEmpty()
                ? Math.round(Double.parseDouble(text) * 1000)
                : 0;
        if (millis < 1 || millis > Duration.ofDays(1).toMillis()) {
            throw new IllegalArgumentException(
                    what + " '" + Text.excerpt(text) + "' is not a number of seconds from 0.001 to 86400");
        }
        return Duration.ofMillis(millis);
    }
}
