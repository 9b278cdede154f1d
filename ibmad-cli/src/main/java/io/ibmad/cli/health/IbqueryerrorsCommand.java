package io.ibmad.cli.health;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.failure.NotFoundException;
import io.ibmad.health.check.Thresholds;
import io.ibmad.pma.Counter;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

    @Option(
            names = {"-G", "-S", "--port-guid"},
            paramLabel = "GUID",
            description = "Only the node with this port GUID.")
    private @Nullable String portGuid;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "ROUTE",
            description = "Only the node at the end of this directed route.")
    private @Nullable String route;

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
        Function<Fabric, Predicate<Node>> choice = choice();

        FabricBuilder builder = builderForDiscovery();
        try (Fabric fabric = open(clearErrors || clearTraffic ? builder.allowWrites() : builder)) {
            Predicate<Node> chosen = choice.apply(fabric);
            Topology topology = discover(fabric, names);
            List<Node> nodes = topology.nodes().stream().filter(chosen).toList();
            if (nodes.isEmpty() && portGuid != null) {
                throw new NotFoundException("find", "port GUID " + portGuid, "it is not in the fabric", "");
            }
            ErrorScan scan = new ErrorScan(
                    fabric,
                    topology,
                    nodes.stream().filter(this::isOfChosenType).toList(),
                    this::warn);
            ErrorListing listing = new ErrorListing(
                    scan, thresholds, suppressed, new ErrorListing.Columns(onlyTraffic, withTraffic, withDetails));
            if (json()) {
                printJson(listing.json());
            } else {
                listing.print(withLinks, out());
            }
            // What is about to be reset must have been written.
            out().flush();
            boolean cleared = scan.reset(clearErrors, clearTraffic, withDetails);
            if (listing.foundErrors() && cleared) {
                return ExitStatus.FINDINGS;
            }
            boolean sawAll =
                    portGuid != null || route != null || topology.gaps().isEmpty();
            return cleared && sawAll && scan.failures() == 0 ? ExitStatus.OK : ExitStatus.FAILURE;
        }
    }

    private Function<Fabric, Predicate<Node>> choice() {
        if (portGuid != null && route != null) {
            throw new IllegalArgumentException("-G excludes -D");
        }
        if (portGuid != null) {
            Optional<Guid> guid = Optional.of(Guid.parse(portGuid));
            return _ -> node -> node.endPorts().stream().map(Port::guid).anyMatch(guid::equals);
        }
        if (route != null) {
            DirectedRoute path = DirectedRoute.parse(route);
            return fabric -> {
                Guid guid = fabric.subnet().get(NodeInfo.TYPE, path).nodeGuid();
                return node -> node.guid().equals(guid);
            };
        }
        return _ -> _ -> true;
    }

    private boolean isOfChosenType(Node node) {
        return !(switches || adapters || routers)
                || (node.isSwitch() ? switches : node.type().equals(NodeType.ROUTER) ? routers : adapters);
    }
}
