package io.ibmad.cli.support;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.NodeAddress;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import picocli.CommandLine.Option;

/** A mixin: the options that say whether an address argument is a LID, a GUID or a directed route. */
public final class NodeAddressing extends PortAddressing {
    @Option(
            names = {"-D", "--Direct"},
            description = "Addresses are directed routes, such as 0,1,5, or names to reach so.")
    void directed(boolean given) {
        kind = given ? Kind.ROUTE : kind;
    }

    /** Reads an address argument. */
    public Given<NodeAddress> node(String text) {
        return node(text, "");
    }

    /** Reads an address argument that a port argument follows, which tells apart what shares a name. */
    public Given<NodeAddress> node(String text, String port) {
        if (isNamed(text) && kind == Kind.ROUTE) {
            Given<Port> given = find(text, onePort(port));
            return topology -> routeTo(given.in(topology));
        }
        if (isNamed(text)) {
            return address(text, onePort(port));
        }
        if (kind == Kind.ROUTE) {
            DirectedRoute route = DirectedRoute.parse(text);
            return _ -> route;
        }
        return port(text)::in;
    }

    /**
     * Reads the address of a port that is to be changed. A host's name alone will not do while part of the fabric is
     * silent, since the adapter that was meant may be there.
     */
    public Given<NodeAddress> nodeToChange(String text, String port) {
        Given<NodeAddress> given = node(text, port);
        if (!isNamed(text) || isName(port)) {
            return given;
        }
        Given<Port> found = find(text, onePort(port));
        return topology -> {
            Node node = found.in(topology).node();
            if (!topology(topology).gaps().isEmpty()
                    && node.adapterName().isPresent()
                    && node.hostName().filter(text.strip()::equalsIgnoreCase).isPresent()) {
                throw new IllegalArgumentException(
                        "the host may have more adapters than answered: name one, as in '" + node.shortName() + "'");
            }
            return given.in(topology);
        };
    }
}
