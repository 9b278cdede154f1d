package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.monitor.Monitor;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedHost;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.transport.Host;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a released snippet takes for granted: its undeclared variables, and the LIDs, GUIDs and files that it names. */
public abstract class Surroundings {
    private static final String TABLE = """
            Unicast lids [0x0-0x1] of switch Lid 2 guid 0x000000000000000%d (leaf):
            0x0001 008 : (Channel Adapter portguid 0x0002c90300000101: 'here')
            1 valid lids dumped
            """;

    protected final int lid = 2;
    protected final int port = 1;
    protected final SimulatedFabric sim = SimulatedFabric.builder()
            .addAdapter("here")
            .lid(1)
            .addSwitch("leaf", 8)
            .lid(lid)
            .addAdapter("third")
            .lid(3)
            .addAdapter("fourth")
            .lid(4)
            .addAdapter("named")
            .lid(7)
            .guid(Guid.parse("0x0002c90300001233"))
            .cable("here", 1, "leaf", 8)
            .cable("third", 1, "leaf", port)
            .cable("fourth", 1, "leaf", 2)
            .cable("named", 1, "leaf", 3)
            .build();
    protected final Host thisHost =
            SimulatedHost.builder().infiniBand("mlx5_0", sim.node("here")).build();
    protected final Fabric fabric = Fabric.builder().allowWrites().open(sim.port());
    protected final Topology topology = sim.topology();
    protected final MeterRegistry registry = new SimpleMeterRegistry();
    protected Monitor monitor;
    protected Path workingDirectory;

    /** The snippet itself. */
    protected abstract void snippet() throws Exception;

    final void run(Path directory, boolean needsMonitor) throws Exception {
        workingDirectory = directory;
        try (fabric;
                Monitor running = needsMonitor ? Monitor.builder(fabric).start() : null) {
            monitor = running;
            writeFiles();
            snippet();
        }
    }

    private void writeFiles() throws IOException {
        TopologyFile.write(topology, workingDirectory.resolve("good.topo"));
        TopologyFile.write(topology, workingDirectory.resolve("cluster.topo"));
        Files.writeString(workingDirectory.resolve("names.map"), "0x0002c90300001233 \"renamed\"\n");
        Files.writeString(workingDirectory.resolve("dump_fts.txt"), TABLE.formatted(1));
        Files.writeString(
                Files.createDirectory(workingDirectory.resolve("ibroute-files")).resolve("leaf"), TABLE.formatted(2));
        try (Fabric recorded = Fabric.builder()
                .capture(workingDirectory.resolve("incident.pcap"))
                .open(sim.port())) {
            recorded.discover();
        }
    }
}
