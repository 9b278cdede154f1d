package io.ibmad.internal.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.linux.NativeBuffer;
import io.ibmad.internal.linux.SystemCalls;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.NodeType;
import io.ibmad.text.Text;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.LocalPort.LinkLayer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** What Linux says about RDMA devices under {@code /sys/class}. Most files ask the driver, so any read can fail. */
final class Sysfs {
    private static final String ADAPTERS = "/sys/class/infiniband/";
    private static final String MAD_DEVICES = "/sys/class/infiniband_mad/";
    private static final int IWARP_NODE = 4;

    private final SystemCalls calls;
    private final NativeBuffer page = new NativeBuffer(4096);

    Sysfs(SystemCalls calls) {
        this.calls = calls;
    }

    List<String> adapterNames() {
        return sortedList(ADAPTERS);
    }

    /** Every adapter but those that no program can use, which rdma-core's ibstat leaves out too. */
    List<Adapter> adapters() {
        List<Adapter> adapters = new ArrayList<>();
        for (String name : adapterNames()) {
            Adapter adapter = adapter(name);
            if (!adapter.ports().isEmpty() || !isNoEndpoint(name)) {
                adapters.add(adapter);
            }
        }
        return List.copyOf(adapters);
    }

    /** Whether the first port has neither a GID nor a connection manager. */
    private boolean isNoEndpoint(String adapter) {
        String directory = portDirectory(adapter, 1);
        try {
            return !PortRoles.takesConnections(number(directory + "cap_mask"))
                    && optional(directory + "gids/0").isEmpty();
        } catch (IOException _) {
            return false;
        }
    }

    private Adapter adapter(String name) {
        String directory = ADAPTERS + name + "/";
        List<String> problems = new ArrayList<>();
        NodeType nodeType = NodeType.of(0);
        long nodeGuid = 0;
        long systemImageGuid = 0;
        try {
            nodeType = NodeType.of(number(directory + "node_type") & 0xff);
            nodeGuid = hexGroups(directory + "node_guid", 1)[0];
            systemImageGuid = hexGroups(directory + "sys_image_guid", 1)[0];
        } catch (IOException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        List<LocalPort> ports = new ArrayList<>();
        for (String number : sortedList(directory + "ports")) {
            try {
                ports.add(port(name, Integer.parseInt(number)));
            } catch (IOException | NumberFormatException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return new Adapter(
                name,
                nodeType,
                optional(directory + "hca_type"),
                optional(directory + "fw_ver"),
                optional(directory + "hw_rev"),
                new Guid(nodeGuid),
                new Guid(systemImageGuid),
                ports,
                problems);
    }

    LocalPort port(String adapter, int number) throws IOException {
        String directory = portDirectory(adapter, number);
        try {
            PortState state = PortState.of(number(directory + "state"));
            long[] gid = hexGroups(directory + "gids/0", 2);
            return new LocalPort(
                    adapter,
                    number,
                    linkLayer(adapter, optional(directory + "link_layer")),
                    state,
                    PhysicalState.of(number(directory + "phys_state")),
                    optional(directory + "rate"),
                    new Lid(number(directory + "lid")),
                    number(directory + "lid_mask_count"),
                    new Lid(number(directory + "sm_lid")),
                    number(directory + "sm_sl"),
                    new Gid(gid[0], gid[1]),
                    number(directory + "cap_mask"));
        } catch (IllegalArgumentException e) {
            throw new IOException(directory + ": " + e.getMessage(), e);
        }
    }

    private LinkLayer linkLayer(String adapter, String reported) {
        if (optional(ADAPTERS + adapter + "/node_type").startsWith(IWARP_NODE + ":")) {
            return LinkLayer.IWARP;
        }
        return switch (reported) {
            // Old kernels and ibsim have no such file, and Omni-Path claims to be InfiniBand.
            case "InfiniBand", "" ->
                optional(ADAPTERS + adapter + "/device/uevent").contains("DRIVER=hfi1")
                        ? LinkLayer.OMNI_PATH
                        : LinkLayer.INFINIBAND;
            case "Ethernet" -> LinkLayer.ETHERNET;
            default -> LinkLayer.UNKNOWN;
        };
    }

    int pKey(String adapter, int port, int index) throws IOException {
        return number(portDirectory(adapter, port) + "pkeys/" + index) & 0xffff;
    }

    /**
     * Whether the adapter is known to be a virtual function. That shows only on the machine that also has the physical
     * function, and never in a guest.
     */
    boolean isVirtualFunction(Adapter adapter) {
        return !optional(ADAPTERS + adapter.name() + "/device/physfn/uevent").isEmpty();
    }

    String vitalProductData(Adapter adapter) throws IOException {
        return text(ADAPTERS + adapter.name() + "/device/vpd");
    }

    boolean isUmadLoaded() {
        return !optional(MAD_DEVICES + "abi_version").isEmpty();
    }

    /** The port's device file. Its number has no relation to the adapter's, and changes when drivers reload. */
    Optional<String> umadDevice(LocalPort port) {
        for (String name : calls.list(MAD_DEVICES)) {
            if (name.startsWith("umad")
                    && optional(MAD_DEVICES + name + "/ibdev").equals(port.adapter())
                    && optional(MAD_DEVICES + name + "/port").equals(Integer.toString(port.number()))) {
                return Optional.of("/dev/infiniband/" + name);
            }
        }
        return Optional.empty();
    }

    private static String portDirectory(String adapter, int number) {
        return ADAPTERS + adapter + "/ports/" + number + "/";
    }

    private List<String> sortedList(String directory) {
        List<String> names = new ArrayList<>(calls.list(directory));
        names.sort(new NaturalOrder());
        return names;
    }

    /** Reads {@code 26}, {@code 0x1a} or {@code 4: ACTIVE}. */
    private int number(String path) throws IOException {
        String text = text(path);
        try {
            return Long.decode(text.split(":", 2)[0]).intValue();
        } catch (NumberFormatException e) {
            throw unexpected(path, text, e);
        }
    }

    /** Reads 64-bit words that are written as {@code 0002:c903:0000:1234}. */
    private long[] hexGroups(String path, int count) throws IOException {
        String text = text(path);
        String digits = text.replace(":", "");
        long[] words = new long[count];
        try {
            for (int i = 0; i < count; i++) {
                words[i] = HexFormat.fromHexDigitsToLong(digits, 16 * i, 16 * (i + 1));
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw unexpected(path, text, e);
        }
        return words;
    }

    private static IOException unexpected(String path, String text, Exception cause) {
        return new IOException(path + " reads '" + Text.excerpt(text) + "'", cause);
    }

    private String optional(String path) {
        try {
            return text(path);
        } catch (IOException _) {
            return "";
        }
    }

    private synchronized String text(String path) throws IOException {
        int descriptor = calls.openFile(path);
        int length = descriptor;
        if (descriptor >= 0) {
            length = calls.read(descriptor, page);
            calls.close(descriptor);
        }
        if (length < 0) {
            throw new SysfsException(path, -length);
        }
        byte[] bytes = new byte[length];
        page.bytes().get(0, bytes);
        return new String(bytes, UTF_8).strip();
    }
}
