package io.ibmad.transport;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import java.util.Optional;
import java.util.Set;

/**
 * One local port that carries MADs as bytes, by the rules of the Linux umad device:
 *
 * <ul>
 *   <li>The upper 32 bits of a request's transaction ID are the transport's. Match on the lower 32.
 *   <li>A response is delivered only while its request waits. Late and duplicate ones vanish.
 *   <li>A request that gets no response comes back as a {@linkplain Delivery#isTimeout timeout}. Nothing is resent.
 *   <li>Some failures are silent, so a caller needs a deadline of its own as well.
 *   <li>RMPP messages are sent and delivered whole.
 * </ul>
 *
 * <p>One thread at a time may {@linkplain #receive receive}, and it is not always the same one. An interrupt must not
 * make that fail. Any thread may call the other methods.
 */
public interface MadTransport extends AutoCloseable {
    /** A timeout for {@link #send} that expects no response, as responses themselves need. */
    int NO_RESPONSE = 0;

    /**
     * Reads the port's identity and state anew. They change with the link and the subnet manager. If they cannot be
     * read for the moment, this returns the last that could.
     *
     * @throws PortUnavailableException if the device is gone
     */
    LocalPort localPort();

    /** The clock behind this transport's timeouts, and every deadline and timer above it. */
    Timekeeper clock();

    /** Where the answers come from. A transport that wraps another passes this on. */
    default Source source() {
        LocalPort port = localPort();
        return new Source(
                Source.Kind.PORT, port.name(), Optional.of(clock().instant()), Source.isSimulator(port.adapter()));
    }

    /**
     * Queues the first {@code length} bytes of {@code mad}, which the caller may reuse at once. Never waits for the
     * fabric, and allocates nothing on a real device once the class has been used.
     *
     * @param timeoutMillis how long the response may take, all RMPP segments included, or {@link #NO_RESPONSE}
     * @throws TransportException if the device refuses this MAD
     * @throws PortUnavailableException if the device is gone, or the port cannot carry this class. The reason {@link
     *     PortUnavailableException.Reason#SMPS_BLOCKED} leaves the port usable for all but SMPs
     */
    void send(byte[] mad, int length, MadAddress to, int timeoutMillis);

    /**
     * Takes the next response, timeout or claimed request. It may return false early, so call it in a loop.
     *
     * @param deadline when to stop waiting, by {@link #clock}: a time already past only takes what has arrived, and
     *     {@link Timekeeper#NEVER} waits for a delivery or {@link #wake}
     * @return whether {@code into} was filled
     * @throws PortUnavailableException if the device is gone, and everything pending with it
     */
    boolean receive(Delivery into, long deadline);

    /** Makes the current {@link #receive}, or else the next, return soon. Harmless after {@link #close}. */
    void wake();

    /**
     * Asks for the requests of these methods that others send to this port. Each method of a class has one owner on
     * a host.
     *
     * @throws TransportException if one of them already has an owner
     */
    Claim claim(ManagementClass managementClass, Set<Method> methods);

    /**
     * Releases the device, after waking a thread in {@link #receive} and waiting for it to leave. Closing again does
     * nothing; {@code send}, {@code receive} and {@code claim} then throw {@link
     * io.ibmad.failure.FabricClosedException}.
     */
    @Override
    void close();

    /** The ownership of some methods of a class. */
    interface Claim extends AutoCloseable {
        /** Gives the methods up. Requests that this transport sent are not affected. */
        @Override
        void close();
    }
}
