package io.ibmad.internal.engine;

import io.ibmad.transport.MadAddress;

/** A request that another port sent to this one. */
public final class Incoming {
    private final byte[] mad;
    private final MadAddress source;

    Incoming(byte[] mad, MadAddress source) {
        this.mad = mad;
        this.source = source;
    }

    /** The message, padded to at least 256 bytes. The handler owns it, and may turn it into the response. */
    public byte[] mad() {
        return mad;
    }

    /** Where the response goes. */
    public MadAddress source() {
        return source;
    }
}
