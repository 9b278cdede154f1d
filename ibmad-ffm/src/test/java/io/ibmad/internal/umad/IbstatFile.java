package io.ibmad.internal.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** Builds the sysfs of a host from what ibstat prints there. Each of its adapters has one port. */
final class IbstatFile {
    private static final Map<String, String> STATES =
            Map.of("Down", "1: DOWN", "Active", "4: ACTIVE", "Polling", "2: Polling", "LinkUp", "5: LinkUp");

    private IbstatFile() {}

    static void load(String resource, FakeLinux linux) {
        FakeLinux.Port port = null;
        for (String line : read(resource).lines().toList()) {
            if (line.startsWith("CA '")) {
                port = linux.port(line.split("'", -1)[1], 1).with("gids/0", null);
                continue;
            }
            String[] parts = line.strip().split(": ?", 2);
            String value = parts[1];
            switch (parts[0]) {
                case "Node GUID" -> port.withAdapter("node_guid", groups(value));
                case "CA type" -> port.withAdapter("hca_type", value);
                case "VPD" -> port.withAdapter("device/vpd", value);
                case "State" -> port.with("state", STATES.get(value));
                case "Physical state" -> port.with("phys_state", STATES.get(value));
                case "Base lid" -> port.with("lid", value);
                case "SM lid" -> port.with("sm_lid", value);
                case "Capability mask" -> port.with("cap_mask", value);
                case "Port GUID" -> port.with("gids/0", "fe80:0000:0000:0000:" + groups(value));
                default -> {}
            }
        }
    }

    private static String groups(String guid) {
        return guid.substring(2).replaceAll("(.{4})(?!$)", "$1:");
    }

    private static String read(String resource) {
        try (InputStream in = IbstatFile.class.getResourceAsStream(resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
