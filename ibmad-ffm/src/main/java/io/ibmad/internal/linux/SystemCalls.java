package io.ibmad.internal.linux;

import java.util.List;

/** What the transport asks of Linux. As in the kernel, a call that fails returns its {@link Errno} negated. */
public interface SystemCalls {
    /** Where a {@code pollfd} has its {@code events}; the descriptor comes first. */
    int POLL_EVENTS = 4;

    /** Where a {@code pollfd} has its {@code revents}. */
    int POLL_RETURNED_EVENTS = 6;

    /** The size of a {@code pollfd}. */
    int POLL_ENTRY_SIZE = 8;

    /** The event of a descriptor that can be read. */
    short POLLIN = 1;

    /** Opens a file for reading, and returns its descriptor. */
    int openFile(String path);

    /** Opens a device for reading and writing, so that neither blocks. */
    int openDevice(String path);

    /** Creates an eventfd that does not block. */
    int openEvent();

    /** Releases a descriptor. */
    void close(int descriptor);

    /** Reads up to the buffer's capacity, and returns how many bytes came. */
    int read(int descriptor, NativeBuffer into);

    /** Writes the start of the buffer. */
    int write(int descriptor, NativeBuffer from, int length);

    /** Makes one of the umad device's requests. */
    int ioctl(int descriptor, UmadRequest request, NativeBuffer argument);

    /** Waits on {@code count} {@code pollfd} entries; for ever if the timeout is negative. */
    int poll(NativeBuffer entries, int count, int timeoutMillis);

    /** The names in a directory, in any order and without the dots. Empty if it cannot be read. */
    List<String> list(String directory);
}
