package io.ibmad.cli.health;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.NodeChoice;
import io.ibmad.health.check.Thresholds;
import io.ibmad.pma.Counter;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ibqueryerrors", description = "Show the ports whose error counters are above their thresholds.")
public final class IbqueryerrorsCommand extends DiscoveringTool {
    private static final Path USUAL_THRESHOLDS = Path.of("/etc/infiniband-diags/error_thresholds");

    @Option(
            names = {"-s", "--suppress"},
            split = ",",
            paramLabel = "COUNTER",
            description = "Ignore these counters.")
    private String[] suppressedNames = {};

    @Option(
            names = {"-c", "--suppress-common"},
            description = "Ignore PortRcvSwitchRelayErrors.")
    private boolean suppressCommon;

    @Option(
            names = "--threshold-file",
            paramLabel = "FILE",
            description = "The thresholds (default: /etc/infiniband-diags/error_thresholds, or else 0).")
    private @Nullable Path thresholdFile;

    @Mixin
    private NodeChoice choice = new NodeChoice();

    @Option(names = "--switch", description = "Only switches.")
    private boolean switches;

    @Option(names = "--ca", description = "Only channel adapters.")
    private boolean adapters;

    @Option(names = "--router", description = "Only routers.")
    private boolean routers;

    @Option(
            names = {"-r", "--report-port"},
            description = "Add each port's link and peer.")
    private boolean withLinks;

    @Option(names = "--data", description = "Add the traffic counters of ports with errors.")
    private boolean withTraffic;

    @Option(names = "--details", description = "Add the causes of receive errors and discards.")
    private boolean withDetails;

    @Option(names = "--counters", description = "Show the traffic counters of all ports instead.")
    private boolean onlyTraffic;

    @Option(
            names = {"-k", "--clear-errors"},
            description = "Reset the error counters after reading them.")
    private boolean clearErrors;

    @Option(
            names = {"-K", "--clear-counts"},
            description = "Reset the traffic counters after reading them.")
    private boolean clearTraffic;

    /** These only keep the C tool's command lines working. */
    @Option(
            names = {"-R", "--GNDN", "--skip-sl"},
            hidden = true)
    boolean[] ignored = {};

    @Override
    public Integer call() {
        NodeNameMap names = names();
        Set<Counter> suppressed = new LinkedHashSet<>();
        if (suppressCommon) {
            suppressed.add(Counter.RCV_SWITCH_RELAY_ERRORS);
        }
        Arrays.stream(suppressedNames).map(Thresholds::counterNamed).forEach(suppressed::add);
        Path file = thresholdFile == null && Files.exists(USUAL_THRESHOLDS) ? USUAL_THRESHOLDS : thresholdFile;
        Thresholds thresholds = file == null ? Thresholds.NONE : Thresholds.read(file);
        Function<Topology, List<Node>> chosen = choice.read();
        Set<Counter> toReset = EnumSet.noneOf(Counter.class);
        toReset.addAll(clearErrors ? ErrorListing.ERRORS : List.of());
        toReset.addAll(clearTraffic ? ErrorListing.TRAFFIC : List.of());

        FabricBuilder builder = builderForDiscovery();
        try (Fabric fabric = open(toReset.isEmpty() ? builder : builder.allowWrites())) {
            Topology topology = discover(fabric, names);
            boolean isOneNode = chosen.apply(topology).size() < topology.nodes().size();
            List<Node> nodes =
                    chosen.apply(topology).stream().filter(this::isOfChosenType).toList();
            ErrorScan scan = new ErrorScan(fabric.survey(topology), nodes, this::warn);
            ErrorListing.Columns columns = new ErrorListing.Columns(onlyTraffic, withTraffic, withDetails);
            ErrorListing listing = new ErrorListing(scan, thresholds, suppressed, columns, toReset);
            if (json()) {
                printJson(listing.json());
            } else {
                listing.print(withLinks, out());
            }
            // What is about to be reset must have been written.
            if (!toReset.isEmpty() && !out().checkError()) {
                scan.reset(toReset);
            }
            return ExitStatus.of(
                    listing.foundErrors(),
                    scan.isComplete() && (isOneNode || topology.gaps().isEmpty()));
        }
    }

    private boolean isOfChosenType(Node node) {
        return !(switches || adapters || routers)
                || (node.isSwitch() ? switches : node.type().equals(NodeType.ROUTER) ? routers : adapters);
    }
}
