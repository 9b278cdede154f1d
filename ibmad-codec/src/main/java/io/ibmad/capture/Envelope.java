package io.ibmad.capture;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;

/**
 * What the packet around a MAD says about its way.
 *
 * @param source the sender, or the permissive LID on a directed route
 * @param destination the receiver, or the permissive LID on a directed route
 * @param serviceLevel 0 to 15
 * @param pKey the partition
 */
public record Envelope(Lid source, Lid destination, int serviceLevel, int pKey) {
    /** Refuses values that do not fit their fields. */
    public Envelope {
        Numbers.checkRange("service level", serviceLevel, 0, 15);
        Numbers.checkRange("P_Key", pKey, 0, 0xffff);
    }

    /** The envelope of the response. */
    public Envelope reversed() {
        return new Envelope(destination, source, serviceLevel, pKey);
    }
}
