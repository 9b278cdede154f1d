package io.ibmad.cli.support;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.internal.codec.Numbers;
import picocli.CommandLine.Option;

/** A mixin: the options that say whether an address argument is a LID or a GUID. */
public class PortAddressing {
    @Option(
            names = {"-G", "--Guid"},
            description = "Addresses are port GUIDs.")
    private boolean byGuid;

    @Option(
            names = {"-L", "--Lid"},
            description = "Addresses are LIDs (the default).")
    private boolean byLid;

    /** Reads an address argument. */
    public final PortAddress port(String text) {
        refuseBoth(byGuid, byLid);
        return byGuid ? Guid.parse(text) : new Lid(Numbers.parse("LID", text, 1, Lid.LAST_UNICAST.value()));
    }

    /** Whether -G or -L was given. */
    final boolean isChosen() {
        return byGuid || byLid;
    }

    /** A number is a LID and a GUID alike, and 0 a route too, so a guess could reach the wrong node. */
    static void refuseBoth(boolean one, boolean other) {
        if (one && other) {
            throw new IllegalArgumentException("an address is of one kind: give only one of -L, -G and -D");
        }
    }
}
