package io.ibmad.internal.linux;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory that a system call reads or fills. It also holds that call's errno, so only one thread may use it at a time.
 * Access goes through byte buffers, which unlike a segment's var handles cost nothing at start-up.
 */
public final class NativeBuffer {
    private final ByteBuffer bytes;
    private final long address;
    private final ByteBuffer errno = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    private final MemorySegment callState = MemorySegment.ofBuffer(errno);

    /** Takes zeroed memory, which the garbage collector frees. */
    public NativeBuffer(int size) {
        this(ByteBuffer.allocateDirect(size));
    }

    /** Uses memory that the caller frees. */
    public NativeBuffer(MemorySegment memory) {
        this(memory.asByteBuffer());
    }

    private NativeBuffer(ByteBuffer bytes) {
        this.bytes = bytes.order(ByteOrder.nativeOrder());
        address = MemorySegment.ofBuffer(bytes).address();
    }

    /** The memory, in the host's byte order. */
    public ByteBuffer bytes() {
        return bytes;
    }

    long address() {
        return address;
    }

    MemorySegment callState() {
        return callState;
    }

    int errno() {
        return errno.getInt(0);
    }
}
