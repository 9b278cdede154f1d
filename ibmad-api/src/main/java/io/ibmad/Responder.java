package io.ibmad;

import io.ibmad.mad.Mad;
import io.ibmad.transport.MadAddress;

/** A running server of a vendor class, from {@link RawMads#serve}. */
public interface Responder extends AutoCloseable {
    /** Stops answering, and gives the methods up for others on this host. Closing again does nothing. */
    @Override
    void close();

    /** What a responder answers. */
    @FunctionalInterface
    interface Handler {
        /**
         * Makes the response, usually with {@link Mad#response}. This runs on the responder's own thread, one request
         * at a time, and may block or use the fabric. If it throws, that is logged and the request goes unanswered.
         *
         * @param request bytes that any port of the partition may have sent
         * @param source where the request came from
         */
        Mad respond(Mad request, MadAddress source);
    }
}
