package io.ibmad.cli.support;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.NodeAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.topology.Names;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A mixin: the option that gives nodes names of the operator's choosing, and the lookup of nodes by name. */
@SuppressWarnings("NullAway.Init") // picocli sets the command
public class NodeNaming {
    /** Also what is meant as a number or a route and is none, so that its error is not "no node is named". */
    private static final Pattern NUMBERS = Pattern.compile("(?:0[xX]\\p{XDigit}*+|[-+,.\\d\\s])*+");

    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Names for nodes: lines of GUID \"name\".")
    private @Nullable Path file;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private @Nullable NodeNameMap map;
    private @Nullable Topology named;

    /** Whether an argument is a name or a label, and not made of numbers. */
    public static boolean isName(String text) {
        return !NUMBERS.matcher(text).matches();
    }

    /** Reads the map, which is empty without the option, and warns of the entries that it skips. */
    public final NodeNameMap read() {
        if (map == null) {
            map = file == null ? NodeNameMap.EMPTY : NodeNameMap.read(file);
            map.warnings().forEach(((Tool) command.userObject())::warn);
        }
        return map;
    }

    /**
     * The address of a node that is given by name: its LID or, if it has none of its own, its directed route.
     *
     * @param port picks an adapter's port, an adapter of a host or a chip of a director; empty if the name must do
     */
    public final Given<NodeAddress> address(String name, String port) {
        Given<Port> given = find(name, port);
        return topology -> {
            Port end = given.in(topology).endPort();
            return hasOwnLid(end, topology) ? end.lid() : routeTo(end);
        };
    }

    /** The port that a name and a port's number or label mean. With no port, the node's end port. */
    final Given<Port> find(String name, String port) {
        read();
        return source -> {
            Names names = topology(source).names();
            if (!port.isEmpty()) {
                return names.port(name, port);
            }
            Node node = names.node(name);
            return node.isSwitch() ? node.port(0) : names.port(name, "");
        };
    }

    final boolean hasOwnLid(Port end, Supplier<Topology> source) {
        return topology(source).port(end.lid()).filter(end.planes()::contains).isPresent();
    }

    static DirectedRoute routeTo(Port end) {
        return end.route()
                .orElseThrow(() -> new NotFoundException("reach", end.toString(), "no route to it is known", ""));
    }

    /** All names of one command are looked up in one discovery. */
    final Topology topology(Supplier<Topology> source) {
        if (named == null) {
            named = read().applyTo(source.get());
            if (!named.gaps().isEmpty()) {
                ((Tool) command.userObject()).warn("Part of the fabric did not answer, so its names are unknown.");
            }
        }
        return named;
    }
}
