package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.pma.PortCounters;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One question to one agent. Each time it is submitted it ends once, in {@link #onReply} or {@link #onFailure}, unless
 * its job is aborted. Then it can be submitted again.
 *
 * <p>The callbacks run under the engine's lock, mostly on the reader. They may submit further requests, and must
 * neither block nor call user code.
 */
public abstract class Request {
    /** Copying these takes a third of the time of Arrays.fill, and far less until the optimising compiler has run. */
    private static final byte[] ZEROS = new byte[MadHeader.MAD_SIZE];

    final Target target;
    final Method method;
    final int attributeId;
    final int modifier;
    final Exchange exchange = new Exchange(this);
    private @Nullable Duration onlyAttempt;

    /** Takes the header's fields; {@code modifier} is all 32 bits, unsigned. */
    protected Request(Target target, Method method, int attributeId, int modifier) {
        this.target = target;
        this.method = method;
        this.attributeId = attributeId;
        this.modifier = modifier;
    }

    /**
     * The words between "Cannot" and the {@link #subject} in a failure's message, such as {@code get PortCounters of}.
     */
    protected abstract String operation();

    /** Names the target in messages. */
    protected String subject() {
        return target.toString();
    }

    /** Writes the data that follows the headers. The headers are complete by then, and the rest of the MAD is zero. */
    protected void writePayload(byte[] mad) {}

    /**
     * Takes a reply with a valid header and a good status. The array is borrowed.
     *
     * @throws MalformedMadException before changing anything, to have the reply count as a failed attempt
     */
    protected abstract void onReply(byte[] mad, int length);

    /** Takes the reason why there is no reply. */
    protected abstract void onFailure(IbmadException failure);

    /** Whether a live agent may ignore this request, so that silence is no reason to give up on its other requests. */
    protected boolean isOptional() {
        return false;
    }

    /** Whether a reply with an error status goes to {@link #onReply} too. Busy and redirect are still handled. */
    protected boolean takesAnyStatus() {
        return false;
    }

    /** Has the request sent just once, with a timeout of its own, for a caller that has other ways to ask. */
    public final void tryOnce(Duration timeout) {
        onlyAttempt = timeout;
    }

    /** How long one attempt waits. */
    protected Duration timeout(Settings settings) {
        return onlyAttempt != null ? onlyAttempt : isTable() ? settings.tableTimeout() : settings.timeout();
    }

    /** How often the request is sent before it times out. */
    protected int attempts(Settings settings) {
        return onlyAttempt != null ? 1 : settings.attempts();
    }

    /** The exception for {@link #onReply} to throw. */
    protected final MalformedMadException malformed(String problem) {
        return new MalformedMadException(operation(), subject(), problem);
    }

    /** Refuses a performance reply about another port. Every such attribute has PortSelect where PortCounters has it. */
    protected final void checkPortSelect(int port, byte[] reply) {
        if (PortCounters.PORT_SELECT.get(reply, dataOffset()) != port) {
            throw malformed("the reply describes another port");
        }
    }

    /** The agent that it is for. */
    public final Target target() {
        return target;
    }

    /** Whether it has been submitted, and has not ended. */
    public final boolean isOpen() {
        return exchange.state != Exchange.State.IDLE;
    }

    /** When the first attempt left. A reply may be to any attempt. */
    public final long firstSentAt() {
        return exchange.firstSentAt;
    }

    /** Where the attribute starts in the request and in its reply. */
    protected final int dataOffset() {
        return target.managementClass().dataOffset();
    }

    final boolean isTable() {
        return method.code() == Method.GET_TABLE.code();
    }

    final byte[] withoutKey() {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        encode(mad, 0, 0);
        return mad;
    }

    /** Writes the whole MAD, over whatever the array held. A raw request that brings its own key keeps it. */
    final void encode(byte[] mad, int transactionId, long key) {
        System.arraycopy(ZEROS, 0, mad, 0, MadHeader.MAD_SIZE);
        Headers.write(mad, target.managementClass(), method, attributeId, modifier);
        if (target.route() != null) {
            Headers.writeRoute(mad, target.route(), target.source());
        }
        writePayload(mad);
        if (key != 0 && SmpHeader.M_KEY.get(mad, 0) == 0) {
            SmpHeader.M_KEY.set(mad, 0, key);
        }
        MadHeader.TRANSACTION_ID.set(mad, 0, Integer.toUnsignedLong(transactionId));
    }
}
