package io.ibmad.cli;

import io.ibmad.transport.Host;

/**
 * Has the JVM generate, on another core, the classes that its ahead-of-time cache cannot hold. The main thread is
 * loading the option parser meanwhile, and needs them in this order.
 */
final class WarmUp {
    private WarmUp() {}

    static void start() {
        Thread.ofPlatform()
                .daemon()
                .name("ibmad warm-up")
                // The command meets the same failure if it matters, and reports it.
                .uncaughtExceptionHandler((_, _) -> {})
                .start(WarmUp::run);
    }

    private static void run() {
        // This links the native call. It must not look at an adapter, because ibsim's library cannot be started by two
        // threads at once.
        var _ = Host.local();
        // System.exit asks this logger, and finding it opens every jar.
        var _ = System.getLogger("java.lang.Runtime").isLoggable(System.Logger.Level.DEBUG);
    }
}
