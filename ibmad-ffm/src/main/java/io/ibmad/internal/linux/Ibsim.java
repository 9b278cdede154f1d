package io.ibmad.internal.linux;

import io.ibmad.mad.MadHeader;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes libumad2sim, the library that {@code ibsim-run} preloads, behave enough like a kernel. Every allowance for
 * ibsim is in this class.
 *
 * <p>One difference remains: the MADs of a class go to the descriptor that last registered it, so two ports open in
 * one process cannot use the same class at once.
 */
final class Ibsim implements SystemCalls {
    private static final int FIRST_FAKE_DESCRIPTOR = 1024;
    private static final int KERNEL_HEADER_SIZE = 64;
    private static final int P_KEY_INDEX = 56;
    private static final int REGISTERED_CLASS = 21;

    /** The library delivers only this many bytes of a MAD intact. The rest is whatever its heap held. */
    private static final int INTACT_BYTES = 224;

    private static final int LONGEST_POLL_MILLIS = 32;
    private static final int SETTLING_MICROS = 50_000;
    private static final byte[] ZEROS = new byte[MadHeader.MAD_SIZE];

    private final Libc libc;
    private final Deque<Integer> retired = new ArrayDeque<>();
    private final Map<Integer, Agent> agentOfClass = new HashMap<>();
    private final AtomicInteger unanswered = new AtomicInteger();
    private int opened;
    private volatile int headerSize;
    private volatile int pollMillis = 1;

    private record Agent(int descriptor, int id) {}

    private Ibsim(Libc libc) {
        this.libc = libc;
    }

    static SystemCalls correctIfPreloaded(Libc libc) {
        if (libc.lookUp("sim_client_init").address() == 0) {
            return libc;
        }
        Ibsim ibsim = new Ibsim(libc);
        Runtime.getRuntime().addShutdownHook(new Thread(ibsim::settleAtExit, "ibmad-ibsim-exit"));
        return ibsim;
    }

    /**
     * The library's exit handler deadlocks if a reply arrives while it runs, and frees memory that a waiting reader uses.
     * Exit handlers run newest first, after Java's threads have stopped. So a pause that is registered now runs before
     * the library's handler, and gives the last replies time to arrive and the reader time to leave.
     */
    private synchronized void settleAtExit() {
        if (opened > retired.size() || unanswered.get() > 0) {
            libc.resultOf(libc.lookUp("__cxa_atexit"), libc.lookUp("usleep").address(), SETTLING_MICROS);
        }
    }

    @Override
    public synchronized int openDevice(String path) {
        // Under ibsim ENABLE_PKEY does nothing: the header has 56 bytes unless libibumad has opened a port in this
        // process.
        headerSize = libc.resultOf(libc.lookUp("umad_size"), 0, 0);
        if (!retired.isEmpty()) {
            int descriptor = retired.pop();
            NativeBuffer stale = new NativeBuffer(KERNEL_HEADER_SIZE + MadHeader.MAD_SIZE);
            while (read(descriptor, stale) > 0) {}
            return descriptor;
        }
        int descriptor = libc.openDevice(path);
        opened += descriptor < 0 ? 0 : 1;
        return descriptor;
    }

    /** A reply for a closed descriptor crashes the process, so descriptors are kept for the next open. */
    @Override
    public synchronized void close(int descriptor) {
        if (descriptor < FIRST_FAKE_DESCRIPTOR) {
            libc.close(descriptor);
        } else {
            retired.push(descriptor);
        }
    }

    /**
     * A reply in a class that has no agent crashes the process too, so each class keeps one agent registered. That one
     * can serve every claim, because the library ignores method masks.
     */
    @Override
    public synchronized int ioctl(int descriptor, UmadRequest request, NativeBuffer argument) {
        if (request != UmadRequest.REGISTER_AGENT) {
            return 0;
        }
        ByteBuffer bytes = argument.bytes();
        int managementClass = bytes.get(REGISTERED_CLASS);
        Agent agent = agentOfClass.get(managementClass);
        if (agent != null) {
            bytes.putInt(0, agent.id);
            if (agent.descriptor == descriptor) {
                return 0;
            }
            libc.ioctl(agent.descriptor, UmadRequest.UNREGISTER_AGENT, argument);
        }
        int result = libc.ioctl(descriptor, request, argument);
        if (result == 0) {
            agentOfClass.put(managementClass, new Agent(descriptor, bytes.getInt(0)));
        }
        return result;
    }

    @Override
    public int write(int descriptor, NativeBuffer from, int length) {
        if (descriptor < FIRST_FAKE_DESCRIPTOR) {
            return libc.write(descriptor, from, length);
        }
        int madLength = length - KERNEL_HEADER_SIZE;
        from.bytes().put(headerSize, from.bytes(), KERNEL_HEADER_SIZE, madLength);
        unanswered.incrementAndGet();
        return libc.write(descriptor, from, headerSize + madLength);
    }

    @Override
    public int read(int descriptor, NativeBuffer into) {
        int length = libc.read(descriptor, into); // The library gives -EAGAIN for an empty queue, as Linux does.
        if (descriptor < FIRST_FAKE_DESCRIPTOR || length < headerSize) {
            return length;
        }
        unanswered.decrementAndGet();
        pollMillis = 1;
        int madLength = length - headerSize;
        int intact = Math.min(madLength, INTACT_BYTES);
        ByteBuffer bytes = into.bytes();
        bytes.put(KERNEL_HEADER_SIZE, bytes, headerSize, intact);
        bytes.put(KERNEL_HEADER_SIZE + intact, ZEROS, 0, MadHeader.MAD_SIZE - intact);
        bytes.put(P_KEY_INDEX, ZEROS, 0, KERNEL_HEADER_SIZE - P_KEY_INDEX);
        if (!isTable(bytes)) {
            return KERNEL_HEADER_SIZE + MadHeader.MAD_SIZE; // A real sender's kernel pads a MAD to its full size.
        }
        // A table that was cut short is given an odd length, so that it is seen to end in the middle of a record.
        return KERNEL_HEADER_SIZE + (intact < madLength ? intact - 1 : madLength);
    }

    private static boolean isTable(ByteBuffer bytes) {
        return bytes.get(KERNEL_HEADER_SIZE + 1) == 0x03 && bytes.get(KERNEL_HEADER_SIZE + 3) == (byte) 0x92;
    }

    /** The library's poll ignores our eventfd. So this waits in slices, which are short after traffic and grow when idle. */
    @Override
    public int poll(NativeBuffer entries, int count, int timeoutMillis) {
        int slice = pollMillis;
        pollMillis = Math.min(2 * slice, LONGEST_POLL_MILLIS);
        return Math.max(0, libc.poll(entries, count, timeoutMillis < 0 ? slice : Math.min(slice, timeoutMillis)));
    }

    @Override
    public int openFile(String path) {
        return libc.openFile(path);
    }

    @Override
    public int openEvent() {
        return libc.openEvent();
    }

    @Override
    public List<String> list(String directory) {
        return libc.list(directory);
    }
}
