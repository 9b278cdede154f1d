package io.ibmad.testkit;

import static io.ibmad.pma.PmaCapability.ALL_PORT_SELECT;
import static io.ibmad.pma.PmaCapability.EXTENDED_ERRORS;
import static io.ibmad.pma.PmaCapability.EXTENDED_WIDTH;
import static io.ibmad.pma.PmaCapability.QP1_DROPPED;
import static io.ibmad.pma.PmaCapability.RS_FEC_COUNTERS;
import static io.ibmad.pma.PmaCapability.XMIT_WAIT;

import io.ibmad.pma.PmaCapability;
import java.util.List;
import java.util.Set;

/**
 * What kind of device a simulated node is. Start from a generation and change what the test is about.
 *
 * @param pmaCapabilities what its performance agent announces and offers
 * @param leavesGarbage whether counter fields that it does not announce hold nonsense rather than zero
 */
public record DeviceProfile(Set<PmaCapability> pmaCapabilities, boolean leavesGarbage) {
    /** The first generation: counters of at most 32 bits, and no PortXmitWait. */
    public static final DeviceProfile SDR = new DeviceProfile(Set.of(), false);

    /** 200 Gb/s, with every counter at 64 bits. The default. */
    public static final DeviceProfile HDR =
            SDR.withPma(ALL_PORT_SELECT, EXTENDED_WIDTH, XMIT_WAIT, RS_FEC_COUNTERS, QP1_DROPPED, EXTENDED_ERRORS);

    /** Copies the set. */
    public DeviceProfile {
        pmaCapabilities = Set.copyOf(pmaCapabilities);
    }

    /** This device with exactly these performance capabilities. */
    public DeviceProfile withPma(PmaCapability... capabilities) {
        return new DeviceProfile(Set.copyOf(List.of(capabilities)), leavesGarbage);
    }

    /** This device with nonsense in the counter fields that it does not announce, which a reader must ignore. */
    public DeviceProfile withGarbage() {
        return new DeviceProfile(pmaCapabilities, true);
    }
}
