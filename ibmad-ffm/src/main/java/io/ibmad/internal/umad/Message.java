package io.ibmad.internal.umad;

import io.ibmad.internal.linux.NativeBuffer;
import io.ibmad.mad.MadHeader;
import java.lang.foreign.Arena;

/** Native memory for one read or write: the kernel's header, then a MAD. */
record Message(NativeBuffer buffer, UmadHeader header) {
    private Message(NativeBuffer buffer) {
        this(buffer, new UmadHeader(buffer.bytes()));
    }

    /** Room for a plain MAD, to be used again and again. */
    static Message single() {
        return new Message(new NativeBuffer(UmadHeader.SIZE + MadHeader.MAD_SIZE));
    }

    /** Room for an RMPP message, which lasts as long as the arena. */
    static Message large(Arena arena, int madLength) {
        return new Message(new NativeBuffer(arena.allocate(UmadHeader.SIZE + (long) madLength)));
    }

    void put(byte[] mad, int length) {
        buffer.bytes().put(UmadHeader.SIZE, mad, 0, length);
    }

    void get(byte[] mad, int length) {
        buffer.bytes().get(UmadHeader.SIZE, mad, 0, length);
    }

    int methodCode() {
        return Byte.toUnsignedInt(buffer.bytes().get(UmadHeader.SIZE + MadHeader.METHOD.offset() / Byte.SIZE));
    }
}
