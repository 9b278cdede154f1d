package io.ibmad.cli.support;

import picocli.CommandLine.Option;

/** A mixin: the option that reveals keys. */
public final class KeyDisplay {
    @Option(
            names = {"-K", "--show_keys"},
            description = "Show keys, which are otherwise hidden.")
    private boolean shown;

    /** Whether the option was given. */
    public boolean shown() {
        return shown;
    }
}
