package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.grammar;
import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a line such as {@code [1](2c90300000101) "S-b8599f0300001000"[2] w=2 # lid 1 lmc 0 "leaf" lid 16 4xHDR}.
 *
 * @param guid what stands in parentheses after the port's number: its GUID, or on a switch a label
 * @param options ibsim's, such as {@code w=2}
 */
record PortLine(
        int port,
        @Nullable String guid,
        String peer,
        int peerPort,
        @Nullable String peerGuid,
        String options,
        String comment) {

    private static final int PORT_DIGITS = 3;
    private static final Pattern START = grammar("\\[ \\d*+ (?:]|$)");
    private static final Pattern OPTIONS = grammar("(?:[a-z] = \\w++ ){0,8}");

    /** Whether the line is meant as a port line. One such as {@code [root@host ~]#} is not. */
    static boolean starts(String line) {
        return line.startsWith("[") && START.matcher(line).lookingAt();
    }

    static PortLine parse(String line) {
        Cursor text = new Cursor(line, "[port] \"peer\"[port]");
        text.require(text.skip('['));
        int port = portNumber(text);
        String guid = afterNumber(text);
        String peer = text.enclosed('"', '"');
        text.require(peer != null);
        boolean hasPeerPort = text.skip('[');
        int peerPort = hasPeerPort ? portNumber(text) : 1;
        String peerGuid = hasPeerPort ? afterNumber(text) : null;
        String options = text.upTo('#');
        text.require(options.isEmpty() || OPTIONS.matcher(options).matches());
        String comment = text.skip('#') ? text.rest() : "";
        return new PortLine(port, guid, requireNonNull(peer), peerPort, peerGuid, options, comment);
    }

    private static int portNumber(Cursor text) {
        int number = text.number(PORT_DIGITS);
        text.require(text.skip(']'));
        return number;
    }

    /** Passes a chassis's own number for the port. ibdiagnet puts the label on the front panel before the port GUID. */
    private static @Nullable String afterNumber(Cursor text) {
        if (text.skip("[ext")) {
            portNumber(text);
        }
        String first = text.enclosed('(', ')');
        String second = text.enclosed('(', ')');
        return second != null ? second : first;
    }
}
