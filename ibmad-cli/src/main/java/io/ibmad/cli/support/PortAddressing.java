package io.ibmad.cli.support;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PortAddress;
import io.ibmad.text.Numbers;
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
    boolean byLid;

    /** Reads an address argument. */
    public final PortAddress port(String text) {
        return byGuid ? Guid.parse(text) : new Lid(Numbers.parse("LID", text, 1, Lid.LAST_UNICAST.value()));
    }

    
}
