package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Lid;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what follows {@code #} in a topology file, which is the only place for names, LIDs, widths and speeds. */
final class Comments {
    private static final String XSIGO = "(?:\\(scp\\)|slot \\d+)?";
    private static final String PORT_0 = "(?:(?<kind>base|enhanced) )?port 0 lid (?<lid>\\d{1,5})(?: lmc (?<lmc>\\d))?";
    private static final Pattern AFTER_SWITCH_NAME = grammar("(?:" + PORT_0 + ")?");
    private static final Pattern ENDS_WITH_PORT_0 = grammar(PORT_0 + "$");
    private static final Pattern AFTER_END_NODE_NAME = grammar(XSIGO);

    private static final String OWN_LID = "(?:lid (?<lid>\\d{1,5}) lmc (?<lmc>\\d))?";
    private static final Pattern BEFORE_PEER_NAME = grammar(OWN_LID);
    private static final Pattern AFTER_PEER_NAME =
            grammar("(?:lid (?<lid>\\d{1,5}))? (?:" + Tokens.WIDTH + Tokens.SPEED + ")? (?:[a-z]=\\d+ ){0,8}" + XSIGO);
    private static final Pattern RATE = grammar(Tokens.WIDTH + Tokens.SPEED);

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

    private Comments() {}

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

    /** Whether a port line's comment gives the port's own LID. */
    static boolean hasOwnLid(String comment) {
        return comment.regionMatches(true, 0, "lid", 0, 3);
    }

    /** Whether a port line's comment gives the link's width and speed. */
    static boolean hasRate(String comment) {
        int name = comment.lastIndexOf('"');
        return name >= 0 && RATE.matcher(comment).find(name);
    }

    /** Reads the comment on a port line, unless it is someone's remark, and returns the LID that it gives the peer. */
    static Lid readPort(String comment, PortBuilder port) {
        if (!hasOwnLid(comment) && !comment.startsWith("\"")) {
            return Lid.NONE;
        }
        Quoted quoted = comment.indexOf('"') >= 0 ? Quoted.split(comment) : new Quoted(comment, "", "");
        readLid(expect(BEFORE_PEER_NAME, quoted.before, "'lid N lmc N'"), port);
        Matcher peer = expect(AFTER_PEER_NAME, quoted.after, "the peer's LID, width and speed, as in 'lid 7 4xHDR'");
        Tokens.readLink(peer, port);
        return peer.group("lid") == null ? Lid.NONE : Tokens.lid(peer.group("lid"));
    }

    private static void readPort0(Matcher port0, NodeBuilder node) {
        node.enhancedPort0("enhanced".equalsIgnoreCase(port0.group("kind")));
        readLid(port0, node.port(0));
    }

    private static void readLid(Matcher own, PortBuilder port) {
        if (own.group("lid") != null) {
            port.lid(Tokens.lid(own.group("lid")), own.group("lmc") == null ? 0 : Integer.parseInt(own.group("lmc")));
        }
    }
}
