package io.ibmad.cli.support;

import io.ibmad.internal.codec.Numbers;
import java.io.Console;

/** Reads management keys without ever repeating one, not even a mistyped one. */
final class Secrets {
    private Secrets() {}

    static long parse(String what, String text) {
        try {
            return Numbers.parse(what, text);
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException(
                    "the " + what + " is not a 64-bit number in decimal, or in hex after 0x");
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Java 25 again has no console without a terminal
    static String prompt(String what) {
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("%s: ", what);
        if (typed == null) {
            throw new IllegalArgumentException("x needs a terminal to read the " + what + " from");
        }
        return new String(typed);
    }
}
