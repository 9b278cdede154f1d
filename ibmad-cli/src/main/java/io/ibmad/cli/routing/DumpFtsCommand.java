package io.ibmad.cli.routing;

import io.ibmad.Fabric;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.NodeRef;
import io.ibmad.cli.routing.TableOptions.Range;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.topology.TopologyJson;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.SimulatedMark;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code ibmad dump_fts}. */
@Command(name = "dump_fts", description = "Show the forwarding tables of all switches.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DumpFtsCommand extends DiscoveringTool {
    @Mixin
    private TableOptions options;

    @Parameters(index = "0", arity = "0..1", paramLabel = "FIRST", description = "The first LID to show.")
    private @Nullable String first;

    @Parameters(index = "1", arity = "0..1", paramLabel = "LAST", description = "The last LID to show.")
    private @Nullable String last;

    @Override
    public Integer call() {
        Range range = options.range(first, last);
        NodeNameMap names = names();
        Topology topology;
        TableSweep sweep;
        try (Fabric fabric = openForDiscovery()) {
            topology = discover(fabric, names);
            TableReader reader = new TableReader(fabric);
            sweep = options.multicast ? reader.multicast(topology) : reader.unicast(topology);
        }
        List<Listing> listings = listings(topology, sweep.tables(), range);
        if (json()) {
            printJson(Json.object(
                    "switches", listings.stream().map(Listing::json),
                    "missed",
                            sweep.missed().entrySet().stream()
                                    .map(miss -> topology.node(miss.getKey())
                                            .map(NodeRef::of)
                                            .orElse(NodeRef.unnamed(miss.getKey()))
                                            .with("failure", miss.getValue())),
                    "gaps", TopologyJson.gaps(topology)));
        } else {
            out().print(SimulatedMark.line(source().simulated()));
            listings.forEach(listing -> listing.print(out()));
        }
        if (MissedTables.areNotApplicable(sweep)) {
            warn(MissedTables.NOT_APPLICABLE);
        } else {
            MissedTables.warnings(sweep).forEach(this::warnOfMissing);
        }
        return exitStatus(false);
    }

    private List<Listing> listings(Topology topology, ForwardingTables tables, Range range) {
        Owners destinations = options.brief || options.multicast ? null : Owners.in(topology);
        List<Listing> listings = new ArrayList<>();
        for (Node node : topology.switches()) {
            String address = node.route()
                    .map(route -> "DR path slid 0; dlid 0; " + route)
                    .orElse("Lid " + node.port(0).lid());
            SwitchLabel label = new SwitchLabel(node.guid(), node.name(), address, node.portCount());
            tables.unicast(node.guid())
                    .ifPresent(
                            table -> listings.add(new UnicastListing(label, table, range, options.all, destinations)));
            tables.multicast(node.guid())
                    .ifPresent(table ->
                            listings.add(new MulticastListing(label, table, node.switchInfo(), range, options)));
        }
        return listings;
    }
}
