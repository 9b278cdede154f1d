package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The comments in which a file keeps what its topology did not know, such as {@code # port 2 is up, peer unknown}. Other
 * programs skip them. In a ports report, which has no record for a node, the port's GUID comes before {@code port}.
 */
final class GapComments {
    private static final Pattern COMMENT =
            grammar("# (?:0x(?<guid>\\p{XDigit}{16}) )?port (?<port>\\d{1,3}) (?<words>.*)");

    /** A comment that was read. */
    record Comment(@Nullable Guid guid, int port, Gap.Unknown what) {}

    private final Set<PortId> notFullyKnown = new HashSet<>();

    GapComments(Topology topology) {
        for (Gap gap : topology.gaps()) {
            if (gap instanceof Gap.Unanswered
                    || (gap instanceof Gap.Unrecorded unrecorded && unrecorded.what() == Gap.Unknown.DETAILS)) {
                notFullyKnown.add(gap.port());
            }
        }
    }

    /** The line for a port, which is empty unless something about it is unknown. */
    String line(String prefix, Port port) {
        Gap.Unknown what;
        if (port.isPeerUnknown()) {
            what = Gap.Unknown.PEER;
        } else if (port.isStateUnknown()) {
            what = Gap.Unknown.STATE;
        } else if (!notFullyKnown.isEmpty() && notFullyKnown.contains(port.id())) {
            what = Gap.Unknown.DETAILS;
        } else {
            return "";
        }
        return "# " + prefix + "port " + port.number() + " " + what.words() + "\n";
    }

    static Optional<Comment> read(String line) {
        Matcher comment = COMMENT.matcher(line);
        if (!comment.matches()) {
            return Optional.empty();
        }
        String words = comment.group("words").replaceAll("\\s+", " ");
        Guid guid = comment.group("guid") == null ? null : Tokens.guid(comment.group("guid"));
        return Stream.of(Gap.Unknown.values())
                .filter(what -> what.words().equalsIgnoreCase(words))
                .findFirst()
                .map(what -> new Comment(guid, Integer.parseInt(comment.group("port")), what));
    }
}
