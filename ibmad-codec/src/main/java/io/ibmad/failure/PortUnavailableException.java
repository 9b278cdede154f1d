package io.ibmad.failure;

/** The local port cannot be opened, or cannot carry the request. */
public final class PortUnavailableException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Why the port is unavailable. */
    public enum Reason {
        /** The operating system or processor has no umad device that ibmad knows. */
        UNSUPPORTED_PLATFORM,
        /** The JVM does not let ibmad call the C library. */
        NATIVE_ACCESS_DISABLED,
        /** The host has no RDMA adapter. */
        NO_ADAPTER,
        /** No adapter has that name, or it has no such port. */
        UNKNOWN_PORT,
        /** The port is Ethernet (RoCE), iWARP or Omni-Path. */
        NOT_INFINIBAND,
        /** The kernel module {@code ib_umad} is not loaded, or its device file is missing. */
        NO_UMAD_DEVICE,
        /** This process may not open the device, or may not send this kind of MAD. */
        PERMISSION_DENIED,
        /** The port has no link. */
        PORT_DOWN,
        /** The link is up, but no subnet manager has configured the port. Only directed routes work. */
        NO_SUBNET_MANAGER,
        /** The adapter went away while it was open. */
        DEVICE_REMOVED,
        /** The port sends no SMPs, as on a virtual function. Only those fail: all other classes still work. */
        SMPS_BLOCKED
    }

    private final Reason reason;

    /** Creates the exception from the parts of its message. */
    public PortUnavailableException(Reason reason, String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
        this.reason = reason;
    }

    /** Why the port is unavailable. */
    public Reason reason() {
        return reason;
    }
}
