package io.ibmad.topology.plan;

import io.ibmad.text.Text;

/**
 * One end of a {@link PlannedCable}, spelled as for {@link io.ibmad.topology.Names#ports}.
 *
 * @param device a host or switch by name, or a node by its GUID: {@code 0x} and 16 digits
 * @param port a number, a label or an adapter; on a host, empty means any of its adapters
 */
public record PlannedPort(String device, String port) {
    /**
     * Strips the spaces around both.
     *
     * @throws IllegalArgumentException if the device is blank
     */
    public PlannedPort {
        device = device.strip();
        port = port.strip();
        if (device.isEmpty()) {
            throw new IllegalArgumentException("a cable needs a device at each end");
        }
    }

    /** Prints the device and the port, safely. */
    @Override
    public String toString() {
        if (port.regionMatches(true, 0, device + " ", 0, device.length() + 1)) {
            return Text.excerpt(port);
        }
        String separator = port.isEmpty() ? "" : Character.isDigit(port.charAt(0)) ? " port " : " ";
        return Text.excerpt(device) + separator + Text.excerpt(port);
    }
}
