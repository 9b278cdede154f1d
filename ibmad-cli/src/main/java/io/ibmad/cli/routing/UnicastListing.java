package io.ibmad.cli.routing;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.routing.Owners.Owner;
import io.ibmad.cli.routing.TableOptions.Range;
import io.ibmad.forwarding.UnicastTable;
import java.io.PrintWriter;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A unicast table as {@code ibroute} shows it.
 *
 * @param destinations null to leave them out
 */
record UnicastListing(
        SwitchLabel label,
        UnicastTable table,
        Range range,
        boolean all,
        @Nullable Owners destinations) implements Listing {
    private static final char[] DIGITS = "0123456789abcdef".toCharArray();

    IntStream routedLids() {
        return IntStream.rangeClosed(range.first(), last()).filter(this::isRouted);
    }

    UnicastListing naming(Owners found) {
        return new UnicastListing(label, table, range, all, found);
    }

    @Override
    public void print(PrintWriter out) {
        StringBuilder text = new StringBuilder(label.heading("Unicast lids", range.first(), last()))
                .append("  Lid  Out   Destination\n       Port     Info \n");
        char[] entry = "0x0000 000 ".toCharArray();
        int count = 0;
        Owner named = null;
        for (int lid = range.first(), last = last(); lid <= last; lid++) {
            boolean routed = isRouted(lid);
            if (!routed && !all) {
                continue;
            }
            fill(entry, lid, table.exitPort(lid));
            text.append(entry);
            if (destinations != null
                    && named != null
                    && lid < named.port().lid().value() + (1 << named.port().lmc())) {
                text.append(furtherPath(named, lid, routed));
            } else if (destinations != null) {
                named = routed ? destinations.owner(lid) : null;
                text.append(named != null ? named.text() : routed ? destinations.unknown : unrouted(lid));
            }
            text.append('\n');
            count++;
        }
        out.append(text.append(count).append(all ? " lids dumped \n" : " valid lids dumped \n"));
    }

    /** Sets the digits by hand, since a large fabric's tables have millions of lines. */
    private static void fill(char[] entry, int lid, int port) {
        entry[2] = DIGITS[lid >> 12];
        entry[3] = DIGITS[(lid >> 8) & 15];
        entry[4] = DIGITS[(lid >> 4) & 15];
        entry[5] = DIGITS[lid & 15];
        entry[7] = DIGITS[port / 100];
        entry[8] = DIGITS[port / 10 % 10];
        entry[9] = DIGITS[port % 10];
    }

    /** The C tools take LID 0 for a further path of the port before it. */
    private static String unrouted(int lid) {
        return lid == 0 ? ": (path #0 - illegal port)" : ": (illegal port)";
    }

    /** The C tools number a path from 1 if it is routed, and from 0 if not. */
    private static String furtherPath(Owner owner, int lid, boolean routed) {
        int path = lid - owner.port().lid().value();
        return routed
                ? ": (path #" + (path + 1) + " out of " + (1 << owner.port().lmc()) + ": portguid "
                        + owner.port().portGuid() + ")"
                : ": (path #" + path + " - illegal port)";
    }

    @Override
    public Object json() {
        IntStream lids = all ? IntStream.rangeClosed(range.first(), last()) : routedLids();
        return label.json(range.first(), last(), lids.mapToObj(this::json));
    }

    private Object json(int lid) {
        Map<String, @Nullable Object> entry =
                Json.object("lid", lid, "port", isRouted(lid) ? table.exitPort(lid) : null);
        Owner owner = destinations == null ? null : destinations.owner(lid);
        if (owner != null) {
            entry.put("destination", TraceView.json(owner.port(), owner.name()));
        }
        return entry;
    }

    private int last() {
        return Math.min(range.last(), table.top().value());
    }

    private boolean isRouted(int lid) {
        return table.exitPort(lid) <= label.portCount();
    }
}
