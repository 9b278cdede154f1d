package io.ibmad.capture;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The local port at which ibmad made a capture, as it was at the start.
 *
 * @param adapter the adapter's name
 * @param port the port's number
 * @param lid its base LID, or 0
 * @param smLid the LID of its subnet manager, or 0
 * @param gid its subnet prefix and GUID
 * @param simulated whether the capture says that the fabric was a simulator's
 */
public record CapturePoint(String adapter, int port, Lid lid, Lid smLid, Gid gid, boolean simulated) {
    private static final Pattern TEXT =
            Pattern.compile("(.*) port (\\d+), LID (\\d+), SM LID (\\d+), GID ([^\\s,]+)(, simulated)?");

    /** A port of a real fabric. */
    public CapturePoint(String adapter, int port, Lid lid, Lid smLid, Gid gid) {
        this(adapter, port, lid, smLid, gid, false);
    }

    /** Reads what {@link #toString} prints. The result is empty for a comment that another program wrote. */
    static Optional<CapturePoint> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new CapturePoint(
                parts.group(1),
                Numbers.parse("port", parts.group(2), 0, 255),
                Lid.parse(parts.group(3)),
                Lid.parse(parts.group(4)),
                Gid.parse(parts.group(5)),
                parts.group(6) != null));
    }

    @Override
    public String toString() {
        return adapter + " port " + port + ", LID " + lid + ", SM LID " + smLid + ", GID " + gid
                + (simulated ? ", simulated" : "");
    }
}
