package io.ibmad.internal.snapshot;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import java.util.Arrays;

/** How a question ended. */
public sealed interface Answer {
    /** When it ended, in microseconds after the snapshot began. */
    long micros();

    /**
     * The agent replied, with a value or a refusal.
     *
     * @param length that of the whole reply, in bytes
     */
    @SuppressWarnings("ArrayRecordComponent") // there are millions, and none is compared or changed
    record Reply(long micros, int status, int length, byte[] body) implements Answer {
        /** The reply as the agent would send it for this request. */
        byte[] to(byte[] request) {
            byte[] reply = Arrays.copyOf(request, Math.max(length, MadHeader.MAD_SIZE));
            ManagementClass managementClass = ManagementClass.of(request);
            int start = Bodies.start(managementClass);
            Arrays.fill(
                    reply,
                    start,
                    managementClass.isSubnetManagement() ? start + SmpHeader.DATA_SIZE : reply.length,
                    (byte) 0);
            System.arraycopy(body, 0, reply, start, Math.min(body.length, reply.length - start));
            Headers.turnIntoResponse(reply, MadStatus.of(status));
            return length < reply.length ? Arrays.copyOf(reply, length) : reply;
        }
    }

    /** The agent was silent. */
    record Silence(long micros) implements Answer {}

    /** The question failed in another way, or could not be asked. */
    record Failed(long micros, Failure failure) implements Answer {}

    /** What is kept of a failed request. */
    static Answer of(long micros, IbmadException cause) {
        return switch (cause) {
            case MadTimeoutException _ when Outcome.Kind.of(cause) == Outcome.Kind.FAILED -> new Silence(micros);
            // A busy or redirecting agent would be waited for or followed again.
            case MadStatusException refusal
            when !refusal.status().isBusy() && !refusal.status().isRedirect() ->
                new Reply(micros, refusal.status().code(), MadHeader.MAD_SIZE, new byte[0]);
            default -> new Failed(micros, Failure.of(cause));
        };
    }
}
