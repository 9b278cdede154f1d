package io.ibmad.cli.support;

import io.ibmad.address.LidPort;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.Numbers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of infiniband-diags' {@code ibdiag.conf}: lines of {@code name=value}, of which the last wins. */
final class IbdiagConfig {
    static final Path DEFAULT_FILE = Path.of("/etc/infiniband-diags/ibdiag.conf");

    private static final int LONGEST_TIMEOUT_MILLIS = 3_600_000;

    @Nullable
    String adapter;

    /** As for the C tools, 0 means any port. */
    int port;

    @Nullable
    Duration timeout;

    long mKey;
    long smKey;
    long pmKey;
    long vsKey;
    long ccKey;

    @Nullable
    Path keyDirectory;

    /** Adds the settings of a file. Its values may be keys, so no message quotes a line. */
    void read(Path file, Consumer<String> warnings) {
        TextFile.read(file).forEachLine((line, number) -> {
            String setting = line.split("#", 2)[0].strip();
            String[] parts = setting.split("\\s*=\\s*", 2);
            if (!setting.isEmpty() && !(parts.length == 2 && set(parts[0], parts[1], file))) {
                warnings.accept(
                        file + ", line " + number + " is no known setting of the form name=value, and is skipped");
            }
        });
    }

    private boolean set(String name, String value, Path file) {
        switch (name.toLowerCase(Locale.ROOT)) {
            case "ca" -> adapter = value.isEmpty() ? null : value;
            case "port" -> port = parsePort(value);
            case "timeout" -> timeout = value.equals("0") ? null : parseTimeout(value);
            case "m_key" -> mKey = Secrets.parse("M_Key", value);
            case "sa_key" -> smKey = Secrets.parse("SM_Key", value);
            case "pm_key" -> pmKey = Secrets.parse("PM_Key", value);
            case "vs_key" -> vsKey = Secrets.parse("VS_Key", value);
            case "cc_key" -> ccKey = Secrets.parse("CC_Key", value);
            case "key_dir" -> keyDirectory = value.isEmpty() ? null : file.resolveSibling(value);
            case "mlx_epi", "nd_format" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    static int parsePort(String text) {
        return Numbers.parse("local port", text, 0, LidPort.MAX_PORT);
    }

    static Duration parseTimeout(String text) {
        return Duration.ofMillis(Numbers.parse("timeout", text, 1, LONGEST_TIMEOUT_MILLIS));
    }
}
