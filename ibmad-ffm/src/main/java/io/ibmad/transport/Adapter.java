package io.ibmad.transport;

import io.ibmad.address.Guid;
import io.ibmad.smp.NodeType;
import java.util.List;

/**
 * An RDMA device of this host. Text that the driver does not provide is empty.
 *
 * @param name such as {@code mlx5_0}
 * @param nodeType as Linux numbers it, which adds code 4 for an iWARP adapter; code 0 if unreadable
 * @param model such as {@code MT4123}
 * @param firmwareVersion such as {@code 20.31.1014}
 * @param hardwareVersion the chip's revision
 * @param nodeGuid the node GUID
 * @param systemImageGuid shared by the devices of one card or chassis
 * @param ports those that could be read, in order
 * @param problems what could not be read, one line each
 */
public record Adapter(
        String name,
        NodeType nodeType,
        String model,
        String firmwareVersion,
        String hardwareVersion,
        Guid nodeGuid,
        Guid systemImageGuid,
        List<LocalPort> ports,
        List<String> problems) {

    /** Copies the lists. */
    public Adapter {
        ports = List.copyOf(ports);
        problems = List.copyOf(problems);
    }
}
