package io.ibmad.internal.codec;

import java.util.regex.Pattern;

/** The comment that keeps the text of a simulated fabric from passing for real. ibsim and OpenSM skip comments. */
public final class SimulatedMark {

    private static final Pattern MARK = Pattern.compile("#\\s*+source:\\s*+simulated", Pattern.CASE_INSENSITIVE);

    private SimulatedMark() {}

    /** The comment with its line ending, or nothing for a real fabric. */
    public static String line(boolean simulated) {
        return simulated ? "# Source: simulated\n" : "";
    }

    /** Whether a stripped line is the comment. */
    public static boolean is(String line) {
        return line.startsWith("#") && MARK.matcher(line).lookingAt();
    }
}
