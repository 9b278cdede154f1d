package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Lid;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.file.Tokens.Rate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what follows {@code #} in a topology file, which is the only place for names, LIDs, widths and speeds. */
final class Comments {
    private static final String XSIGO = "(?:\\(scp\\)|slot \\d+)?";
    private static final String PORT_0 = "(?:(?<kind>base|enhanced) )?port 0 lid (?<lid>\\d{1,5})(?: lmc (?<lmc>\\d))?";
    private static final Pattern AFTER_SWITCH_NAME = grammar("(?:" + PORT_0 + ")?");
    private static final Pattern ENDS_WITH_PORT_0 = grammar(PORT_0 + "$");
    private static final Pattern AFTER_END_NODE_NAME = grammar(XSIGO);

    private static final int LID_DIGITS = 5;
    private static final String AFTER_PEER_NAME = "the peer's LID, width and speed, as in 'lid 7 4xHDR'";
    private static final Pattern AFTER_PEER_LID =
            grammar("(?:" + Tokens.WIDTH + Tokens.SPEED + ")? (?:[a-z]=\\d+ ){0,8}" + XSIGO);

    /** What the comment on a port line gives. */
    record OnPort(boolean hasOwnLid, Lid peerLid, boolean hasRate) {
        static final OnPort NOTHING = new OnPort(false, Lid.NONE, false);
    }

    /** The rate, if any, in each text that has followed a peer's LID. A file has only a few different ones. */
    private final Map<String, Optional<Rate>> rates = new HashMap<>();

    /** A comment cut at its first and last quote. The C tools leave quotes inside a name as they are. */
    private record Quoted(String before, String name, String after) {
        static Quoted split(String comment) {
            int open = comment.indexOf('"');
            int close = comment.lastIndexOf('"');
            if (open == close) {
                throw new IllegalArgumentException("a name lacks its closing quote");
            }
            return new Quoted(
                    comment.substring(0, open).strip(),
                    Descriptions.unescape(comment.substring(open + 1, close)),
                    comment.substring(close + 1).strip());
        }
    }

    /** Reads the comment on a node's first line. Before 2007 the description had no quotes. */
    static void readHeader(String comment, boolean isSwitch, NodeBuilder node) {
        Matcher port0 = ENDS_WITH_PORT_0.matcher(comment);
        if (comment.startsWith("\"")) {
            Quoted quoted = Quoted.split(comment);
            node.description(quoted.name);
            if (isSwitch) {
                readPort0(expect(AFTER_SWITCH_NAME, quoted.after, "'base port 0 lid N lmc N' after the name"), node);
            } else {
                expect(AFTER_END_NODE_NAME, quoted.after, "nothing after the name");
            }
        } else if (isSwitch && port0.find()) {
            node.description(comment.substring(0, port0.start()).strip());
            readPort0(port0, node);
        } else if (!comment.isEmpty()) {
            node.description(comment);
        }
    }

    /** Reads the comment on a port line, unless it is someone's remark. */
    OnPort readPort(String comment, PortBuilder port) {
        boolean hasOwnLid = comment.regionMatches(true, 0, "lid", 0, 3);
        if (!hasOwnLid && !comment.startsWith("\"")) {
            return OnPort.NOTHING;
        }
        Quoted quoted = comment.indexOf('"') >= 0 ? Quoted.split(comment) : new Quoted(comment, "", "");
        if (hasOwnLid) {
            Cursor own = new Cursor(quoted.before, "'lid N lmc N'");
            own.skip("lid");
            Lid lid = new Lid(own.number(LID_DIGITS));
            own.require(own.skip("lmc"));
            port.lid(lid, own.number(1));
            own.require(own.isAtEnd());
        }
        Cursor peer = new Cursor(quoted.after, AFTER_PEER_NAME);
        Lid peerLid = peer.skip("lid") ? new Lid(peer.number(LID_DIGITS)) : Lid.NONE;
        Optional<Rate> rate = rates.computeIfAbsent(peer.rest(), text -> {
            Matcher tokens = AFTER_PEER_LID.matcher(text);
            peer.require(tokens.matches());
            return tokens.group("width") == null ? Optional.empty() : Optional.of(Rate.of(tokens));
        });
        rate.ifPresent(known -> known.applyTo(port));
        return new OnPort(hasOwnLid, peerLid, rate.isPresent());
    }

    private static void readPort0(Matcher port0, NodeBuilder node) {
        node.enhancedPort0("enhanced".equalsIgnoreCase(port0.group("kind")));
        if (port0.group("lid") != null) {
            node.port(0)
                    .lid(
                            Tokens.lid(port0.group("lid")),
                            port0.group("lmc") == null ? 0 : Integer.parseInt(port0.group("lmc")));
        }
    }
}
