package io.ibmad.internal.linux;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether this process can make system calls, and whether they go to the kernel or to ibsim. */
public final class Platform {
    private static final List<String> ARCHITECTURES = List.of("amd64", "aarch64", "ppc64le");

    private static @Nullable SystemCalls calls;

    private Platform() {}

    /**
     * The system calls of this process.
     *
     * @throws PortUnavailableException on another platform, or without native access
     */
    public static synchronized SystemCalls systemCalls() {
        if (calls == null) {
            checkSupported(System.getProperty("os.name"), System.getProperty("os.arch"));
            checkNativeAccess();
            calls = Ibsim.correctIfPreloaded(new Libc());
        }
        return calls;
    }

    static void checkSupported(String system, String architecture) {
        if (!system.equals("Linux") || !ARCHITECTURES.contains(architecture)) {
            throw unavailable(
                    Reason.UNSUPPORTED_PLATFORM,
                    "this is " + system + " on " + architecture,
                    "Use Linux on x86_64, aarch64 or ppc64le, or a simulated fabric from ibmad-testkit");
        }
    }

    // Without this test the refusal could surface in a class initialiser, which reports its cause only the first time.
    private static void checkNativeAccess() {
        try {
            var _ = MemorySegment.NULL.reinterpret(0);
        } catch (IllegalCallerException _) {
            Module module = Platform.class.getModule();
            throw unavailable(
                    Reason.NATIVE_ACCESS_DISABLED,
                    "the JVM denies native access",
                    "Start Java with --enable-native-access=" + (module.isNamed() ? module.getName() : "ALL-UNNAMED"));
        }
    }

    private static PortUnavailableException unavailable(Reason reason, String problem, String remedy) {
        return new PortUnavailableException(reason, "use", "this host's adapters", problem, remedy);
    }
}
