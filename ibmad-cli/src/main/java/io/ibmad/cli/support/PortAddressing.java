package io.ibmad.cli.support;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.internal.codec.Numbers;
import picocli.CommandLine.Option;

/** A mixin: the options that say whether an address argument is a LID or a GUID. As in the C tools, the last one wins. */
public class PortAddressing {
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
            description = "Addresses are LIDs (the default).")
    void byLid(boolean given) {
        kind = given ? Kind.LID : kind;
    }

    /** Reads an address argument. */
    public final PortAddress port(String text) {
        return kind == Kind.GUID ? Guid.parse(text) : new Lid(Numbers.parse("LID", text, 1, Lid.LAST_UNICAST.value()));
    }
}
