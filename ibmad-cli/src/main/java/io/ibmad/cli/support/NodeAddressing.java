package io.ibmad.cli.support;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.NodeAddress;
import picocli.CommandLine.Option;

/** A mixin: the options that say whether an address argument is a LID, a GUID or a directed route. */
public final class NodeAddressing extends PortAddressing {
    @Option(
            names = {"-D", "--Direct"},
            description = "Addresses are directed routes, such as 0,1,5.")
    void directed(boolean given) {
        kind = given ? Kind.ROUTE : kind;
    }

    /** Reads an address argument. */
    public NodeAddress node(String text) {
        return kind == Kind.ROUTE ? DirectedRoute.parse(text) : port(text);
    }
}
