package io.ibmad.internal.umad;

import static io.ibmad.internal.linux.SystemCalls.POLLIN;
import static io.ibmad.internal.linux.SystemCalls.POLL_ENTRY_SIZE;
import static io.ibmad.internal.linux.SystemCalls.POLL_EVENTS;
import static io.ibmad.internal.linux.SystemCalls.POLL_RETURNED_EVENTS;

import io.ibmad.internal.linux.Errno;
import io.ibmad.internal.linux.NativeBuffer;
import io.ibmad.internal.linux.SystemCalls;
import java.util.List;

/**
 * Lets the reader sleep until a device has something or another thread wakes it. Closing a descriptor wakes nobody,
 * so an eventfd is polled with the devices. It is written only while the reader is really asleep.
 */
final class Waiter {
    private final SystemCalls calls;
    private final String portName;
    private final List<UmadDevice> devices;
    private final int event;
    private final NativeBuffer entries;
    private final NativeBuffer increment = new NativeBuffer(Long.BYTES);
    private final NativeBuffer drained = new NativeBuffer(Long.BYTES);
    private volatile boolean woken;
    private volatile boolean asleep;
    private boolean closed;

    Waiter(SystemCalls calls, String portName, List<UmadDevice> devices) {
        this.calls = calls;
        this.portName = portName;
        this.devices = devices;
        entries = new NativeBuffer((devices.size() + 1) * POLL_ENTRY_SIZE);
        increment.bytes().putLong(0, 1);
        event = calls.openEvent();
        if (event < 0) {
            throw Refusals.other("open", portName, -event);
        }
    }

    /** Sleeps for at most this long, or without limit if it is negative. */
    void await(int millis) {
        int count = devices.size();
        for (int i = 0; i <= count; i++) {
            entries.bytes()
                    .putInt(i * POLL_ENTRY_SIZE, i < count ? devices.get(i).descriptor() : event)
                    .putShort(i * POLL_ENTRY_SIZE + POLL_EVENTS, POLLIN)
                    .putShort(i * POLL_ENTRY_SIZE + POLL_RETURNED_EVENTS, (short) 0);
        }
        asleep = true;
        int result = woken ? 0 : calls.poll(entries, count + 1, millis);
        asleep = false;
        woken = false;
        if (result < 0 && result != -Errno.EINTR) {
            throw Refusals.toReceive(portName, -result);
        }
        if (returnedEvents(count) != 0) {
            calls.read(event, drained);
        }
        for (int i = 0; i < count; i++) {
            if ((returnedEvents(i) & ~POLLIN) != 0) {
                // The device was removed. Older kernels report that only here, and not from read.
                throw Refusals.toReceive(portName, Errno.EIO);
            }
        }
    }

    private short returnedEvents(int entry) {
        return entries.bytes().getShort(entry * POLL_ENTRY_SIZE + POLL_RETURNED_EVENTS);
    }

    synchronized void wake() {
        woken = true;
        if (asleep && !closed) {
            calls.write(event, increment, Long.BYTES);
        }
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            calls.close(event);
        }
    }
}
