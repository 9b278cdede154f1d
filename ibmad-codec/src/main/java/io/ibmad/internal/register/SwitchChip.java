package io.ibmad.internal.register;

/**
 * How a switch chip numbers its ports. Registers take a local port, which is not the InfiniBand port number.
 *
 * <p>Source: mstflint's {@code mlxlink_commander.cpp}.
 */
public enum SwitchChip {
    SWITCH_IB(36, 36, 1),
    QUANTUM(82, 40, 1),
    QUANTUM_2(130, 64, 2),
    QUANTUM_3(148, 144, 2),
    /** A chip that is newer than this library, which may use any local port. */
    UNKNOWN(254, 254, 2);

    public final int highestLocalPort;

    /** The ports on the front panel, unless the switch is set up for split cables. */
    public final int unsplitPorts;

    public final int portsInCage;

    SwitchChip(int highestLocalPort, int unsplitPorts, int portsInCage) {
        this.highestLocalPort = highestLocalPort;
        this.unsplitPorts = unsplitPorts;
        this.portsInCage = portsInCage;
    }

    /** The chip with this NodeInfo:DeviceID. */
    public static SwitchChip of(int deviceId) {
        return switch (deviceId) {
            case 0xcb20, 0xcf08 -> SWITCH_IB;
            case 0xd2f0 -> QUANTUM;
            case 0xd2f2 -> QUANTUM_2;
            case 0xd2f4 -> QUANTUM_3;
            default -> UNKNOWN;
        };
    }

    /** Whether front-panel labels come from {@link Pllp}. On older chips they follow from the port number. */
    public boolean tellsLabels() {
        return this == QUANTUM_3 || this == UNKNOWN;
    }
}
