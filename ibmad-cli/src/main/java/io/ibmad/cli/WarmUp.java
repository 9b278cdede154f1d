package io.ibmad.cli;

import io.ibmad.cli.support.Root;
import io.ibmad.pma.PortCounters;
import io.ibmad.transport.Host;
import java.lang.reflect.Field;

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
        // Reading annotations generates a proxy class for each kind.
        var _ = Root.class.getAnnotations();
        for (Field option : Root.class.getDeclaredFields()) {
            var _ = option.getAnnotations();
        }
        // This links the native call. It must not look at an adapter, because ibsim's library cannot be started by two
        // threads at once.
        var _ = Host.local();
        // This links the switches on types, and the methods of records.
        var _ = PortCounters.TYPE.builder().build().dump();
    }
}
