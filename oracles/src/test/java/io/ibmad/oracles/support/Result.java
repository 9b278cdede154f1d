package io.ibmad.oracles.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a process ended, and what it wrote to standard output and standard error. */
public record Result(List<String> command, int status, String out, String err) {
    /** The standard output of a process that must have succeeded. */
    public String output() {
        assertThat(status).as("status of %s", this).isZero();
        return out;
    }
}
