package io.ibmad.cli.support;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.topology.Port;
import picocli.CommandLine.Option;

/** A mixin: the options that say whether an address argument is a LID or a GUID. As in the C tools, the last one wins.
 * What is no number is a name. */
public class PortAddressing extends NodeNaming {
    enum Kind {
        LID,
        GUID,
        ROUTE
    }

    Kind kind = Kind.LID;

    @Option(
            names = {"-G", "--Guid"},
            description = "Addresses are port GUIDs.")
    void byGuid(boolean given) {
        kind = given ? Kind.GUID : kind;
    }

    @Option(
            names = {"-L", "--Lid"},
            description = "Addresses are LIDs or names (the default).")
    void byLid(boolean given) {
        kind = given ? Kind.LID : kind;
    }

    /** Reads an address argument. */
    public final Given<PortAddress> port(String text) {
        return port(text, "");
    }

    /** Reads an address argument that a port argument follows, which tells apart what shares a name. */
    public final Given<PortAddress> port(String text, String port) {
        if (!isNamed(text)) {
            PortAddress address = kind == Kind.GUID
                    ? Guid.parse(text)
                    : new Lid(Numbers.parse("LID", text, 1, Lid.LAST_UNICAST.value()));
            return _ -> address;
        }
        Given<Port> given = find(text, onePort(port));
        return topology -> {
            Port end = given.in(topology).endPort();
            if (!hasOwnLid(end, topology)) {
                throw new NotFoundException(
                        "reach", end.toString(), "it has no LID of its own", "Check the subnet manager");
            }
            return end.lid();
        };
    }

    /** Reads a port argument. After a name it may be a label or an adapter. */
    public final Given<Integer> portNumber(String address, String port) {
        if (isLabel(address, port)) {
            Given<Port> given = find(address, port);
            return topology -> given.in(topology).number();
        }
        int number = Numbers.parse("port", port, 0, LidPort.MAX_PORT);
        return _ -> number;
    }

    /** Whether a port argument must be looked up. */
    public final boolean isLabel(String address, String port) {
        return isNamed(address) && isName(port);
    }

    final boolean isNamed(String address) {
        return kind != Kind.GUID && isName(address);
    }

    /** A list of ports, and the numbers 0 and 255, stand for no physical port. */
    static String onePort(String text) {
        return isName(text) || (text.matches("[1-9]\\d*") && !text.equals("255")) ? text : "";
    }
}
