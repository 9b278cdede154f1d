package io.ibmad.oracles.support;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Software that a test needs. Without it the test is skipped, except in CI, where a skip would hide a gap. */
public final class Tools {
    private Tools() {}

    /** Finds a program on the search path or in the administrator's directories. */
    public static Path require(String program) {
        return Arrays.stream((System.getenv("PATH") + ":/usr/sbin:/sbin").split(":", -1))
                .map(directory -> Path.of(directory, program))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseGet(() -> missing(program + " is not installed"));
    }

    /** Insists on anything else from outside, such as a shared library. */
    public static void require(boolean present, String whatIsMissing) {
        if (!present) {
            missing(whatIsMissing);
        }
    }

    private static Path missing(String reason) {
        return "true".equals(System.getenv("CI")) ? fail(reason) : abort(reason);
    }
}
