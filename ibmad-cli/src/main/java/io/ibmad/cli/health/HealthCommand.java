package io.ibmad.cli.health;

import io.ibmad.Fabric;
import io.ibmad.cli.plan.ExpectedFile;
import io.ibmad.cli.support.BerLimitsOption;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.OutputFile;
import io.ibmad.cli.support.SamplingOptions;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.LocalHealth;
import io.ibmad.health.LocalReport;
import io.ibmad.health.check.Thresholds;
import io.ibmad.report.HealthPage;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "health",
        description = "Check the fabric, and say what is wrong and what to do about it.",
        footer =
                "%nChecks: managers, nodes, guids, lids, links, errors, growth, traffic, phy, partitions, ipoib, pattern, firmware;"
                        + " on request, chassis, routes and cabling.%nThe exit status is 1 if there is a warning or an error, and else 3 if anything went unread.")
public final class HealthCommand extends TopologyTool {
    @Mixin
    private SamplingOptions sampling = new SamplingOptions();

    @Option(names = "--since", paramLabel = "FILE", description = "Judge only the errors counted since this snapshot.")
    private @Nullable Path since;

    @Option(names = "--threshold-file", paramLabel = "FILE", description = "Override thresholds of error counters.")
    private @Nullable Path thresholdFile;

    @Option(
            names = "--congestion",
            paramLabel = "TICKS",
            description = "How much PortXmitWait may grow in a second (default: 10000000).")
    private @Nullable Long congestion;

    @Option(names = "--phy", description = "Also check every link's modules, and heat, fans and PCIe.")
    private boolean phy;

    @Mixin
    private BerLimitsOption berLimits = new BerLimitsOption();

    @Option(names = "--routes", description = "Also check the routes, and show who crosses each bad cable.")
    private boolean routes;

    @Option(names = "--expect", paramLabel = "FILE", description = "Also compare with " + ExpectedFile.KINDS + ".")
    private @Nullable Path expected;

    @Option(
            names = "--hosts",
            paramLabel = "LIST",
            description = "Only these hosts, such as gpu[004-019], and the links among them.")
    private @Nullable String hosts;

    @Option(
            names = "--local",
            arity = "0..1",
            paramLabel = "ADAPTER,...",
            description = "Only this machine's adapters and their cables, with no discovery.")
    private @Nullable String local;

    @Option(names = "--only", split = ",", paramLabel = "CHECK", description = "Run only these checks.")
    private String[] only = {};

    @Option(names = "--skip", split = ",", paramLabel = "CHECK", description = "Leave out these checks.")
    private String[] skipped = {};

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with a picture of the fabric.")
    private @Nullable Path page;

    @Option(
            names = {"-v", "--verbose"},
            description = "Print long lists in full.")
    private boolean verbose;

    @Override
    public Integer call() {
        NodeNameMap names = names();
        if (local != null) {
            return checkThisMachine(local, names);
        }
        Topology given = input == null ? null : names.applyTo(Snapshot.readTopology(input));
        HealthReport report;
        try (Fabric fabric = openForDiscovery()) {
            report = configure(new Health(fabric), names)
                    .run(() -> given != null ? given : discoverWithoutWarnings(fabric, names));
        }
        if (json()) {
            printJson(HealthJson.of(report));
        } else {
            HealthText.print(report, verbose, out());
        }
        if (page != null) {
            OutputFile.save(page, HealthPage.of(report));
        }
        return ExitStatus.of(report.hasFaults(), report.isComplete());
    }

    private int checkThisMachine(String adapters, NodeNameMap names) {
        if (input != null || page != null || !names.equals(NodeNameMap.EMPTY)) {
            throw new IllegalArgumentException("--local has no topology for -i, --html or --node-name-map");
        }
        LocalReport report = new LocalHealth(wholeHost())
                .adapters(HostList.parse(adapters))
                .opening(port -> open(builderForDiscovery(), port))
                .options(health -> configure(health, names))
                .run();
        if (json()) {
            printJson(HealthJson.of(report));
        } else {
            HealthText.print(report, verbose, out());
        }
        return ExitStatus.of(report.hasFaults(), report.isComplete());
    }

    private Health configure(Health health, NodeNameMap names) {
        if (hosts != null) {
            health.hosts(HostList.parse(hosts));
        }
        health.only(only).skip(skipped).berLimits(berLimits.read());
        if (phy) {
            health.phy();
        }
        health.samples(sampling.count(Health.MAX_SAMPLES), sampling.interval());
        if (thresholdFile != null) {
            health.thresholds(Thresholds.DEFAULT.with(Thresholds.read(thresholdFile)));
        }
        if (since != null) {
            health.since(Snapshot.read(since));
        }
        if (congestion != null) {
            health.congestionAbove(congestion);
        }
        if (expected != null) {
            health.expecting(ExpectedFile.read(expected, names));
        }
        return routes ? health.routes() : health;
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }
}
