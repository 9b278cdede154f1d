package io.ibmad.internal.sim.time;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/**
 * Tells whether a party that is outside the clock is at work, or waits for something that the clock does not know, such
 * as the application's own queue. It goes by the thread's state and never by how long that has lasted, so a thread
 * that is slow, starved or stopped at a breakpoint is at work.
 */
final class Activity {
    /** A virtual thread's sleep lies under this many frames at most. */
    private static final int SLEEP_DEPTH = 6;

    /** The parts of the JDK whose monitors are held briefly by any thread, such as those of tests that run in parallel. */
    private static final Set<String> SHARED = Set.of(
            "java.lang.ClassLoader",
            "java.lang.invoke.MethodHandleNatives",
            "java.io.PrintStream",
            "java.util.logging.StreamHandler");

    private final ReentrantLock lock;

    Activity(ReentrantLock lock) {
        this.lock = lock;
    }

    /** With {@code closely} it also looks for a wait on a socket, which costs a stack trace. */
    boolean isAtWork(Party party, boolean closely) {
        if (party.state == Party.State.RESUMED) {
            return true;
        }
        Thread thread = party.thread;
        Thread.State state = thread.getState();
        boolean atWork = switch (state) {
            case TERMINATED -> false;
            case NEW, RUNNABLE -> party.runsAlone() || !isAtSocket(party, closely);
            // The library never waits while it holds a monitor, so whoever is blocked on one goes on by itself.
            case BLOCKED -> isIn(thread, 1, Activity::isLibrary) || isIn(thread, Integer.MAX_VALUE, Activity::isShared);
            case WAITING -> lock.hasQueuedThread(thread);
            // A listener that sleeps is slow, but a test that sleeps is polling for a result.
            case TIMED_WAITING -> party.runsAlone() && isIn(thread, SLEEP_DEPTH, Activity::isSleep);
        };
        // If the state has changed, the stack that was seen may not belong to it.
        return atWork || thread.getState() != state;
    }

    /** Java calls a platform thread runnable while it waits for a socket. */
    private static boolean isAtSocket(Party party, boolean closely) {
        if (closely || party.atSocket) {
            party.atSocket = isIn(party.thread, 1, Activity::isSocket);
        }
        return party.atSocket;
    }

    private static boolean isIn(Thread thread, int depth, Predicate<StackTraceElement> frame) {
        return Arrays.stream(thread.getStackTrace()).limit(depth).anyMatch(frame);
    }

    private static boolean isLibrary(StackTraceElement frame) {
        return frame.getClassName().startsWith("io.ibmad.internal.");
    }

    private static boolean isShared(StackTraceElement frame) {
        return SHARED.contains(frame.getClassName());
    }

    private static boolean isSleep(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Thread")
                && frame.getMethodName().startsWith("sleep");
    }

    private static boolean isSocket(StackTraceElement frame) {
        return frame.isNativeMethod()
                && frame.getClassName().startsWith("sun.nio.ch.")
                && !frame.getClassName().contains("File");
    }
}
