package io.ibmad.internal.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.internal.linux.Errno;
import io.ibmad.internal.linux.NativeBuffer;
import io.ibmad.internal.linux.SystemCalls;
import io.ibmad.internal.linux.UmadRequest;
import io.ibmad.transport.Host;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sysfs tree and umad devices that a test arranges and inspects. */
final class FakeLinux implements SystemCalls {
    private static final String MAD_DEVICES = "/sys/class/infiniband_mad/";

    final Map<String, String> files = new HashMap<>(Map.of(MAD_DEVICES + "abi_version", "5"));
    final Map<Integer, Object> descriptors = new HashMap<>();
    final List<String> openedFiles = new ArrayList<>();
    int fileError;
    private final Map<String, Port> devices = new HashMap<>();
    private int nextDescriptor = 3;

    /** An active InfiniBand port with its umad device, until the test says otherwise. */
    final class Port {
        final List<ByteBuffer> registrations = new ArrayList<>();
        final List<ByteBuffer> written = new ArrayList<>();
        final Deque<ByteBuffer> queue = new ArrayDeque<>();
        final Deque<Integer> writeErrors = new ArrayDeque<>();
        int openError;
        int registerError;
        short pollEvents;
        private final String adapter;
        private final int number;

        private Port(String adapter, int number) {
            this.adapter = adapter;
            this.number = number;
        }

        /** Sets a file of the port's directory, or removes it if the value is null. */
        Port with(String file, String value) {
            return withAdapter("ports/" + number + "/" + file, value);
        }

        Port withAdapter(String file, String value) {
            files.compute("/sys/class/infiniband/" + adapter + "/" + file, (_, _) -> value);
            return this;
        }
    }

    Host host() {
        return new LinuxHost(this);
    }

    Port port(String adapter, int number) {
        String device = "umad" + devices.size();
        files.put(MAD_DEVICES + device + "/ibdev", adapter);
        files.put(MAD_DEVICES + device + "/port", String.valueOf(number));
        Port port = new Port(adapter, number);
        devices.put("/dev/infiniband/" + device, port);
        return port.withAdapter("node_type", "1: CA")
                .withAdapter("node_guid", "b859:9f03:00d4:1a2e")
                .withAdapter("sys_image_guid", "b859:9f03:00d4:1a2f")
                .with("state", "4: ACTIVE")
                .with("phys_state", "5: LinkUp")
                .with("link_layer", "InfiniBand")
                .with("rate", "200 Gb/sec (4X HDR)")
                .with("lid", "0x1a")
                .with("lid_mask_count", "2")
                .with("sm_lid", "0x1")
                .with("sm_sl", "3")
                .with("cap_mask", "0xa651e848")
                .with("gids/0", "fec0:0000:0000:0007:b859:9f03:00d4:%04x".formatted(devices.size()))
                .with("pkeys/0", "0xffff");
    }

    @Override
    public int openFile(String path) {
        openedFiles.add(path);
        if (fileError != 0) {
            return -fileError;
        }
        return files.containsKey(path) ? open(files.get(path) + "\n") : -Errno.ENOENT;
    }

    @Override
    public int openDevice(String path) {
        Port port = devices.get(path);
        return port.openError == 0 ? open(port) : -port.openError;
    }

    @Override
    public int openEvent() {
        return open("");
    }

    private int open(Object target) {
        descriptors.put(nextDescriptor, target);
        return nextDescriptor++;
    }

    @Override
    public void close(int descriptor) {
        switch (descriptors.remove(descriptor)) {
            case null -> throw new AssertionError("descriptor " + descriptor + " is not open");
            case Port port -> {
                port.queue.clear();
                port.registrations.clear();
            }
            default -> {}
        }
    }

    @Override
    public int read(int descriptor, NativeBuffer into) {
        if (!(descriptors.get(descriptor) instanceof Port port)) {
            byte[] text = ((String) descriptors.get(descriptor)).getBytes(UTF_8);
            into.bytes().put(0, text);
            return text.length;
        }
        ByteBuffer head = port.queue.peek();
        if (head == null) {
            return -Errno.EAGAIN;
        }
        int room = into.bytes().capacity();
        into.bytes().put(0, head, 0, Math.min(room, head.capacity()));
        return head.capacity() > room ? -Errno.ENOSPC : port.queue.remove().capacity();
    }

    @Override
    public int write(int descriptor, NativeBuffer from, int length) {
        Port port = (Port) descriptors.get(descriptor);
        if (!port.writeErrors.isEmpty()) {
            return -port.writeErrors.remove();
        }
        port.written.add(copy(from, length));
        return length;
    }

    @Override
    public int ioctl(int descriptor, UmadRequest request, NativeBuffer argument) {
        Port port = (Port) descriptors.get(descriptor);
        if (request != UmadRequest.REGISTER_AGENT) {
            return 0;
        }
        argument.bytes().putInt(0, port.registrations.size());
        port.registrations.add(copy(argument, argument.bytes().capacity()));
        return -port.registerError;
    }

    private static ByteBuffer copy(NativeBuffer from, int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.nativeOrder()).put(0, from.bytes(), 0, length);
    }

    @Override
    public int poll(NativeBuffer entries, int count, int timeoutMillis) {
        for (int at = 0; at < count * POLL_ENTRY_SIZE; at += POLL_ENTRY_SIZE) {
            if (descriptors.get(entries.bytes().getInt(at)) instanceof Port port) {
                entries.bytes().putShort(at + POLL_RETURNED_EVENTS, port.pollEvents);
            }
        }
        return -Errno.EINTR;
    }

    @Override
    public List<String> list(String directory) {
        String prefix = directory.endsWith("/") ? directory : directory + "/";
        return files.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()).split("/", 2)[0])
                .distinct()
                .toList();
    }
}
