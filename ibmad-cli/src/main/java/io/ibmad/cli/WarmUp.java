package io.ibmad.cli;

import io.ibmad.transport.Host;

/** Links the native call on another core, while the main thread reads the options. No start-up cache can hold that work. */
final class WarmUp {
    private WarmUp() {}

    /** This must not look at an adapter, because ibsim's library cannot be started by two threads at once. */
    static void start() {
        Thread.ofPlatform()
                .daemon()
                .name("ibmad warm-up")
                // The command meets the same failure if it matters, and reports it.
                .uncaughtExceptionHandler((_, _) -> {})
                .start(Host::local);
    }
}
