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
final class ThreadActivity {
    /** A virtual thread's sleep lies under this many frames at most. */
    private static final int SLEEP_DEPTH = 6;

    /** The parts of the JDK whose monitors are held briefly by any thread, such as those of tests that run in parallel. */
    private static final Set<String> SHARED = Set.of(
            "java.lang.ClassLoader",
            "java.lang.invoke.MethodHandleNatives",
            "java.io.PrintStream",
            "java.util.logging.StreamHandler");

    private final ReentrantLock lock;

    ThreadActivity(ReentrantLock lock) {
        this.lock = lock;
    }

    /**
     * A stack trace costs as much as many MADs. So one is taken only when asked to look {@code closely}, or if the last
     * look found the party away. Otherwise a party whose state leaves it open counts as at work.
     */
    boolean isAtWork(Party party, boolean closely) {
        if (party.state == Party.State.RESUMED) {
            return true;
        }
        Thread thread = party.thread;
        Thread.State state = thread.getState();
        boolean glance = !closely && !party.away;
        boolean atWork = switch (state) {
            case TERMINATED -> false;
            // Java calls a platform thread runnable while it waits for a socket.
            case NEW, RUNNABLE -> glance || party.runsAlone() || !isIn(thread, 1, ThreadActivity::isSocket);
            case BLOCKED -> glance || isBlockedBriefly(thread);
            case WAITING -> lock.hasQueuedThread(thread);
            // A listener that sleeps is slow, but a test that sleeps is polling for a result.
            case TIMED_WAITING -> party.runsAlone() && (glance || isIn(thread, SLEEP_DEPTH, ThreadActivity::isSleep));
        };
        // If the state has changed, the stack that was seen may not belong to it.
        party.away = !atWork && thread.getState() == state;
        return !party.away;
    }

    /** The library never waits while it holds a monitor, so whoever is blocked on one goes on by itself. */
    private static boolean isBlockedBriefly(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return (stack.length > 0 && isLibrary(stack[0])) || Arrays.stream(stack).anyMatch(ThreadActivity::isShared);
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
