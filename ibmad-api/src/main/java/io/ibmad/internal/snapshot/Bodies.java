package io.ibmad.internal.snapshot;

import io.ibmad.address.Lid;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import java.time.Instant;
import java.util.Arrays;

/** The part of a MAD that is saved: all but the headers that only carry it, and the zeros at its end. */
final class Bodies {
    private static final Envelope NOWHERE = new Envelope(Lid.NONE, Lid.NONE, 0, 0);

    private Bodies() {}

    /** Cuts the body out of a message, with every key blanked as it is in a capture. */
    static byte[] of(byte[] mad, int length) {
        byte[] blanked = new CapturedMad(Instant.EPOCH, NOWHERE, Mad.of(mad, length))
                .mad()
                .bytes();
        ManagementClass managementClass = ManagementClass.of(mad);
        int start = Math.min(length, start(managementClass));
        int end = managementClass.isSubnetManagement() ? Math.min(length, start + SmpHeader.DATA_SIZE) : length;
        while (end > start && blanked[end - 1] == 0) {
            end--;
        }
        return Arrays.copyOfRange(blanked, start, end);
    }

    /** Only these classes are sure to have nothing but a key and a route between the common header and the data. */
    static int start(ManagementClass managementClass) {
        return managementClass.isSubnetManagement() || managementClass.code() == ManagementClass.PERFORMANCE.code()
                ? managementClass.dataOffset()
                : MadHeader.SIZE;
    }
}
