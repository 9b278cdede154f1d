package io.ibmad.benchmarks;

import static io.ibmad.benchmarks.Timing.time;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Readings;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Times each feature that needs no fabric: {@code SavedFeatures TOPOLOGY_FILE TABLES_FILE}. */
public final class SavedFeatures {
    private SavedFeatures() {}

    public static void main(String[] args) {
        Path file = Path.of(args[0]);
        Topology topology = time(
                "read", () -> TopologyFile.read(file), read -> !read.links().isEmpty());
        Path copy = time(
                "write",
                () -> write(topology, Path.of(file + ".copy")),
                written -> written.toFile().length() > 0);
        Topology other = TopologyFile.read(copy);
        time("compare", () -> Difference.between(topology, other), List::isEmpty);

        ForwardingTables tables = time(
                "readTables",
                () -> ForwardingFile.read(Path.of(args[1])),
                read -> read.unicast(topology.switches().getLast().guid()).isPresent());
        time(
                "analyse",
                () -> analyse(topology, tables),
                routes -> routes.uncheckedPairs().count() == 0);
        simulate(topology);
    }

    private static Path write(Topology topology, Path file) {
        try {
            TopologyFile.write(topology, file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RouteAnalysis analyse(Topology topology, ForwardingTables tables) {
        RouteAnalysis routes = RouteAnalysis.of(topology, tables);
        var _ = routes.creditLoops();
        return routes;
    }

    /** Tables of the subnet administrator are timed here, since ibsim cannot carry a reply of several MADs. */
    private static void simulate(Topology topology) {
        SimulatedFabric twin = time(
                "twin",
                () -> SimulatedFabric.twinOf(topology),
                built -> built.nodes().size() == topology.nodes().size());
        try (Fabric fabric = Fabric.open(twin.port())) {
            time("twinSweep", () -> fabric.perfCounters(fabric.discover()), Timing::allSucceeded);
            time(
                    "linkRecords",
                    () -> fabric.administration().getTable(LinkRecord.TYPE),
                    records -> records.size() == 2 * topology.links().size());
            Physics physics = fabric.survey(fabric.discover()).physics();
            time("bitErrors", physics::bitErrors, Readings::isComplete);
            Path file = Path.of("library.snap");
            time(
                    "snapshot",
                    () -> save(fabric, file),
                    written -> written.toFile().length() > 0);
            time("savedHealth", () -> check(file), HealthReport::isComplete);
        }
    }

    private static Path save(Fabric fabric, Path file) {
        try {
            Snapshot.take(fabric).write(file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static HealthReport check(Path snapshot) {
        try (Fabric fabric = Fabric.open(snapshot)) {
            return new Health(fabric).run();
        }
    }
}
