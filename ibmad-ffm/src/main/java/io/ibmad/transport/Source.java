package io.ibmad.transport;

import io.ibmad.text.Text;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/**
 * Where a fabric's answers come from. Every report shows it.
 *
 * @param name the local port, such as {@code mlx5_0 port 1}, or the file
 * @param time now for a port, and for a file the time of its readings if it gives one
 * @param simulated whether the answers are, or were, a simulator's
 */
public record Source(Kind kind, String name, Optional<Instant> time, boolean simulated) {
    /** What gives the answers. */
    public enum Kind {
        /** A local port. */
        PORT(""),
        /** A snapshot. */
        SNAPSHOT("snapshot "),
        /** A pcap file. */
        CAPTURE("capture "),
        /** What {@code ibnetdiscover} printed. */
        TOPOLOGY_FILE("topology file "),
        /** The {@code db_csv} file of ibdiagnet. */
        IBDIAGNET("ibdiagnet file ");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    /** Whether an adapter has the name that the test kit or ibsim gives its own. */
    public static boolean isSimulator(String adapter) {
        return adapter.equals("sim0") || adapter.equals("ibsim0");
    }

    /** Prints one line, such as {@code snapshot night.snap, 2027-01-04 03:00:00 UTC, simulated}. */
    @Override
    public String toString() {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);
        return kind.words + Text.printable(name) + ", "
                + time.map(format::format).orElse("time unknown") + (simulated ? ", simulated" : "");
    }
}
