package io.ibmad.cli.support;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.address.LidPort;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.transport.PortChoice;
import java.io.Console;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that opens a local port, with the options that infiniband-diags has for that. */
public abstract class FabricTool extends Tool {
    private static final int LONGEST_TIMEOUT_MILLIS = 3_600_000;

    @Option(
            names = {"-C", "--Ca"},
            paramLabel = "ADAPTER",
            description = "The local adapter, such as mlx5_0.")
    private @Nullable String adapter;

    @Option(
            names = {"-P", "--Port"},
            paramLabel = "PORT",
            description = "The local port.")
    private @Nullable String localPort;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "MS",
            description = "The timeout of each of three attempts (default: 1000).")
    private @Nullable String timeout;

    @Option(
            names = {"-y", "--m_key"},
            paramLabel = "KEY",
            description = "The M_Key for subnet management requests, or x to be prompted for it.")
    private @Nullable String mKey;

    /** Opens the fabric read-only. */
    protected final Fabric open() {
        return open(builder());
    }

    /** The builder with the common options applied, for a command to add its own to, such as writes. */
    protected final FabricBuilder builder() {
        FabricBuilder builder = Fabric.builder();
        if (timeout != null) {
            Duration each = Duration.ofMillis(Numbers.parse("timeout", timeout, 1, LONGEST_TIMEOUT_MILLIS));
            builder.timeout(each).tableTimeout(each);
        }
        return mKey == null ? builder : builder.mKey(parseKey("M_Key", mKey));
    }

    /** Opens the port that -C and -P choose. */
    protected final Fabric open(FabricBuilder builder) {
        // For the C tools, -P 0 means any port.
        int port = localPort == null ? 0 : Numbers.parse("local port", localPort, 0, LidPort.MAX_PORT);
        builder.host(host());
        if (root.capture != null) {
            builder.capture(root.capture);
        }
        if (adapter == null) {
            return port == 0 ? builder.open() : builder.open(PortChoice.open(host(), port));
        }
        return port == 0 ? builder.open(adapter) : builder.open(adapter, port);
    }

    /** Reads a secret, or for {@code x} asks for it, without repeating a mistyped one in the message. */
    protected static long parseKey(String what, String text) {
        String key = text.equals("x") ? prompt(what) : text;
        try {
            return Numbers.parse(what, key);
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException(
                    "the " + what + " is not a 64-bit number in decimal, or in hex after 0x");
        }
    }

    /** A key on the command line shows in the process list. */
    @SuppressWarnings("SystemConsoleNull") // Java 25 again has no console without a terminal
    private static String prompt(String what) {
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("%s: ", what);
        if (typed == null) {
            throw new IllegalArgumentException("x needs a terminal to read the " + what + " from");
        }
        return new String(typed);
    }
}
