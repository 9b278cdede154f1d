package io.ibmad.internal.umad;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.linux.Errno;
import io.ibmad.mad.ManagementClass;

/** What each errno of the umad driver means to a user. */
final class Refusals {
    private Refusals() {}

    static IbmadException toOpen(String port, String path, int errno) {
        return switch (errno) {
            case Errno.EACCES ->
                new PortUnavailableException(
                        Reason.PERMISSION_DENIED,
                        "open",
                        port,
                        "permission to use " + path + " is denied",
                        "Run as root, or give your group the device with a udev rule (docs/device-access.md)");
            case Errno.EPERM ->
                new PortUnavailableException(
                        Reason.PERMISSION_DENIED,
                        "open",
                        port,
                        path + " is barred by a device cgroup or belongs to another network namespace",
                        "Start the container with --device " + path + ", in the adapter's network namespace");
            case Errno.ENOENT ->
                new PortUnavailableException(
                        Reason.NO_UMAD_DEVICE,
                        "open",
                        port,
                        path + " does not exist",
                        "In a container, pass it in with --device " + path);
            case Errno.ENXIO, Errno.ENODEV, Errno.EPIPE -> removed("open", port);
            default -> other("open", port, errno);
        };
    }

    static IbmadException toRegister(String port, ManagementClass managementClass, boolean claiming, int errno) {
        String operation = (claiming ? "serve " : "use ") + managementClass + " on";
        return switch (errno) {
            case Errno.EPIPE, Errno.ENODEV -> removed(operation, port);
            case Errno.EPROTONOSUPPORT ->
                managementClass.isSubnetManagement()
                        ? smpsBlocked(
                                port,
                                "the port has no queue pair 0",
                                "On a multi-plane adapter, add its SMI device: rdma dev add smi0 type SMI parent ADAPTER")
                        : new PortUnavailableException(
                                Reason.NO_UMAD_DEVICE,
                                operation,
                                port,
                                "the port has no queue pair 1",
                                "Open the adapter that this SMI device belongs to");
            case Errno.EACCES, Errno.EPERM ->
                managementClass.isSubnetManagement() ? smpsDeniedBySelinux(port) : forbidden(operation, port);
            case Errno.ENOMEM ->
                new TransportException(
                        operation, port, "an open port has at most 32 agents", "Open it again for further classes");
            case Errno.EINVAL ->
                claiming
                        ? new TransportException(
                                operation,
                                port,
                                "one of the methods already has an owner on this host, or Linux refuses the class",
                                "Stop the other server")
                        : new TransportException(
                                operation,
                                port,
                                "Linux refuses this class, version or OUI",
                                "Use a class below 0x50, with an OUI if it is 0x30 or above");
            default -> other(operation, port, errno);
        };
    }

    static IbmadException toSend(String port, ManagementClass managementClass, int errno) {
        String operation = "send a " + managementClass + " MAD from";
        return switch (errno) {
            case Errno.EIO -> removed(operation, port);
            case Errno.EACCES, Errno.EPERM -> forbidden(operation, port);
            case Errno.EINVAL ->
                new TransportException(
                        operation,
                        port,
                        "Linux finds its length, address or transaction ID invalid",
                        managementClass.equals(ManagementClass.SUBNET_DIRECTED)
                                ? "A directed route must leave by the port that is open"
                                : "Some virtual functions require a global route header, which ibmad adds only for the SA");
            default -> other(operation, port, errno);
        };
    }

    static IbmadException toReceive(String port, int errno) {
        return errno == Errno.EIO ? removed("receive on", port) : other("receive on", port, errno);
    }

    static PortUnavailableException removed(String operation, String port) {
        return new PortUnavailableException(
                Reason.DEVICE_REMOVED,
                operation,
                port,
                "the device was removed",
                "Open the port again once its driver is back");
    }

    static PortUnavailableException smpsBlocked(String port, String problem, String remedy) {
        return new PortUnavailableException(Reason.SMPS_BLOCKED, "send SMPs from", port, problem, remedy);
    }

    static PortUnavailableException smpsDeniedBySelinux(String port) {
        return smpsBlocked(port, "SELinux forbids them", "Have its policy let this process manage the subnet");
    }

    private static PortUnavailableException forbidden(String operation, String port) {
        return new PortUnavailableException(
                Reason.PERMISSION_DENIED,
                operation,
                port,
                "the driver or SELinux forbids it",
                "Check that the SELinux policy lets this process use the partition");
    }

    static TransportException other(String operation, String port, int errno) {
        return new TransportException(operation, port, Errno.describe(errno), "");
    }
}
