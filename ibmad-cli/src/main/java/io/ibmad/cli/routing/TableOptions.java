package io.ibmad.cli.routing;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: what {@code ibroute} and {@code dump_fts} show of a table. */
final class TableOptions {
    /** The LIDs to show, both ends included. */
    record Range(int first, int last) {}

    @Option(
            names = {"-a", "--all"},
            description = "Also show LIDs that have no route.")
    boolean all;

    @Option(
            names = {"-n", "--no_dests"},
            description = "Do not name destinations. With -M, show port masks.")
    boolean brief;

    @Option(
            names = {"-M", "--Multicast"},
            description = "Show the multicast table.")
    boolean multicast;

    /** Reads the range arguments. As in the C tools, 0 stands for the table's own end. */
    Range range(@Nullable String first, @Nullable String last) {
        int lowest = multicast ? Lid.FIRST_MULTICAST.value() : 0;
        int from = lidOr(lowest, "first LID", first);
        int to = lidOr(Lid.PERMISSIVE.value(), "last LID", last);
        if (from < lowest) {
            throw new IllegalArgumentException("first LID " + first + " is below the multicast LIDs, from 0xc000");
        }
        if (to < from) {
            throw new IllegalArgumentException("last LID " + last + " is below the first, " + Numbers.hex(from, 1));
        }
        return new Range(from, to);
    }

    private static int lidOr(int fallback, String what, @Nullable String text) {
        int lid = text == null ? 0 : Numbers.parse(what, text, 0, Lid.PERMISSIVE.value());
        return lid == 0 ? fallback : lid;
    }
}
