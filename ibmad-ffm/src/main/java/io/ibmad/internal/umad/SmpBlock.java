package io.ibmad.internal.umad;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.linux.Errno;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import org.jspecify.annotations.Nullable;

/**
 * Remembers that a port sends no SMPs, and why. The mlx5 driver logs a warning for each SMP that it refuses, so after
 * the first no more are written until the port is opened again. The transport's sending lock guards this.
 */
final class SmpBlock {
    private static final int FIRST_VENDOR_ATTRIBUTE = 0xff00;
    private static final String USE_ANOTHER_HOST = "Use a physical function on a host that may manage the fabric";
    private static final String GIVE_THE_KEY =
            "Give the port's M_Key if it has one, or use a host that may manage the fabric";

    private final LocalPort port;
    private @Nullable PortUnavailableException first;

    SmpBlock(LocalPort port) {
        this.port = port;
    }

    /** Throws if an SMP was refused before. */
    void check() {
        if (first != null) {
            throw Refusals.smpsBlocked(port.name(), first.problem(), first.remedy());
        }
    }

    void onSmiDeviceRefused(PortUnavailableException refusal) {
        first = Refusals.smpsBlocked(
                port.name(),
                "its SMI device, " + refusal.target() + ", cannot be opened: " + refusal.problem(),
                refusal.remedy());
    }

    /** The failure for an SMP that the kernel would not write. */
    IbmadException onWriteRefused(byte[] smp, MadAddress to, int errno) {
        if (errno == Errno.EACCES) {
            first = Refusals.smpsDeniedBySelinux(port.name());
            return first;
        }
        boolean refusedLocally = errno == Errno.EINVAL && isForLocalAgent(smp, to);
        if (errno != Errno.EPERM && !refusedLocally) {
            return Refusals.toSend(port.name(), ManagementClass.of(smp), errno);
        }
        if (PortRoles.isSmDisabled(port)) {
            return block("subnet management is disabled on it, as on a virtual function", USE_ANOTHER_HOST);
        }
        if (errno == Errno.EPERM) {
            return block("the driver refuses them, as on a virtual function or a secure host", USE_ANOTHER_HOST);
        }
        if (isStandardGet(smp)) {
            return block(
                    "the adapter refuses them, as on a virtual function or a secure host, or for a missing or wrong M_Key",
                    GIVE_THE_KEY);
        }
        // An adapter that refuses a Set or a vendor's attribute may well answer everything else.
        return new TransportException(
                "send an SMP from",
                port.name(),
                "the adapter refuses it, as on a virtual function or a secure host, or for a missing or wrong M_Key",
                GIVE_THE_KEY);
    }

    /** The driver hands such an SMP to the firmware at once, and reports any refusal as EINVAL. */
    private static boolean isForLocalAgent(byte[] smp, MadAddress to) {
        return MadHeader.MANAGEMENT_CLASS.get(smp, 0) == ManagementClass.SUBNET_DIRECTED.code()
                && to.lid().equals(Lid.PERMISSIVE)
                && SmpHeader.HOP_COUNT.get(smp, 0) == 0;
    }

    private static boolean isStandardGet(byte[] smp) {
        return MadHeader.METHOD.get(smp, 0) == Method.GET.code()
                && MadHeader.ATTRIBUTE_ID.get(smp, 0) < FIRST_VENDOR_ATTRIBUTE;
    }

    private PortUnavailableException block(String problem, String remedy) {
        first = Refusals.smpsBlocked(port.name(), problem, remedy);
        return first;
    }
}
