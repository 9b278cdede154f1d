package io.ibmad.cli.smp;

import picocli.CommandLine.Option;

/** A mixin: the option that reveals keys. */
final class KeyDisplay {
    @Option(
            names = {"-K", "--show_keys"},
            description = "Show keys, which are otherwise hidden.")
    boolean shown;
}
