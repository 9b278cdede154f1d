package io.ibmad.junit;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Lists things in the message of a failed assertion. */
final class Lines {
    private static final int MOST = 20;

    private Lines() {}

    /** The first few, each on a new, indented line. */
    static String of(List<?> things) {
        return things.stream().limit(MOST).map(thing -> "\n  " + thing).collect(joining())
                + (things.size() > MOST ? "\n  and " + (things.size() - MOST) + " more" : "");
    }
}
