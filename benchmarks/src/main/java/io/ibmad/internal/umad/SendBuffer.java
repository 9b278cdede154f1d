package io.ibmad.internal.umad;

import io.ibmad.transport.MadAddress;

/** Lends the benchmarks the transport's native buffer, filled as it is just before {@code write}. */
public final class SendBuffer {
    private final Message message = Message.single();

    public void fill(byte[] mad, MadAddress to) {
        message.header().write(0, 1000, to, to.globalRoute(), 0);
        message.put(mad, mad.length);
    }
}
