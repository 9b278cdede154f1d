package io.ibmad.cli.routing;

import io.ibmad.Fabric;
import io.ibmad.SubnetManagement;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.cli.routing.TableOptions.Range;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.SimulatedMark;
import io.ibmad.routing.Destinations;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Waypoint;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.topology.file.NodeNameMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code ibmad ibroute}. */
@Command(name = "ibroute", description = "Show a switch's forwarding table.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class IbrouteCommand extends FabricTool {
    @Mixin
    private TableOptions options;

    @Mixin
    private NodeAddressing addressing;

    @Parameters(index = "0", paramLabel = "SWITCH", description = "The switch's address.")
    private String address;

    @Parameters(index = "1", arity = "0..1", paramLabel = "FIRST", description = "The first LID to show.")
    private @Nullable String first;

    @Parameters(index = "2", arity = "0..1", paramLabel = "LAST", description = "The last LID to show.")
    private @Nullable String last;

    @Override
    public Integer call() {
        Given<NodeAddress> given = addressing.node(address);
        Range range = options.range(first, last);
        NodeNameMap names = addressing.read();
        try (Fabric fabric = open()) {
            NodeAddress found = given.in(fabric);
            NodeAddress node =
                    found instanceof Guid guid ? fabric.administration().lid(guid) : found;
            Listing listing = read(fabric, node, range, names);
            if (json()) {
                printJson(listing.json());
            } else {
                out().print(SimulatedMark.line(source().simulated()));
                listing.print(out());
            }
        }
        return exitStatus(false);
    }

    private Listing read(Fabric fabric, NodeAddress node, Range range, NodeNameMap names) {
        SubnetManagement subnet = fabric.subnet();
        TableReader reader = new TableReader(fabric);
        NodeInfo info = subnet.get(NodeInfo.TYPE, node);
        SwitchLabel label = new SwitchLabel(
                info.nodeGuid(),
                names.name(
                        info.nodeGuid(), subnet.get(NodeDescription.TYPE, node).text()),
                node instanceof PortAddress ? "Lid " + node : "DR path slid 65535; dlid 65535; " + node,
                info.numPorts());
        if (options.multicast) {
            return new MulticastListing(
                    label, reader.multicast(node), Optional.of(subnet.get(SwitchInfo.TYPE, node)), range, options);
        }
        UnicastListing listing = new UnicastListing(label, reader.unicast(node), range, options.all, null);
        return options.brief ? listing : listing.naming(Owners.of(askOwners(fabric, listing), names));
    }

    /** The table is worth showing even if nobody says who owns its LIDs. */
    private Map<Lid, Outcome<Waypoint>> askOwners(Fabric fabric, UnicastListing listing) {
        List<Lid> lids =
                listing.routedLids().mapToObj(Lid::new).filter(Lid::isUnicast).toList();
        Map<Lid, Outcome<Waypoint>> owners = new LinkedHashMap<>();
        attempt(() -> owners.putAll(Destinations.ask(fabric, lids)));
        List<IbmadException> failures = owners.values().stream()
                .flatMap(owner -> owner instanceof Outcome.Failure<Waypoint>(IbmadException cause)
                        ? Stream.of(cause)
                        : Stream.empty())
                .toList();
        if (!failures.isEmpty()) {
            warnOfMissing(failures.size() + " of " + lids.size() + " destinations could not be named. "
                    + failures.getFirst().getMessage());
        }
        return owners;
    }
}
