package io.ibmad.oracles.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.capture.CaptureReader;
import io.ibmad.cli.Main;
import io.ibmad.cli.plan.PlanFile;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.health.check.Thresholds;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.PortsFile;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import io.ibmad.topology.plan.Plan;
import io.ibmad.transport.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** One file reader. An input is the file, and what is read from it is then used. */
final class Readers implements FuzzTarget {
    private static final Topology TOPOLOGY = Truth.fabric().topology();

    private final Path file = temporaryFile();
    private final Consumer<Path> reader;
    private final List<byte[]> examples;

    private Readers(Consumer<Path> reader, List<byte[]> examples) {
        this.reader = reader;
        this.examples = examples;
    }

    private static Readers ofText(Consumer<Path> reader, String... examples) {
        return new Readers(
                reader,
                Arrays.stream(examples).map(text -> text.getBytes(UTF_8)).toList());
    }

    static Readers topology() {
        return ofText(
                file -> use(TopologyFile.read(file)),
                TopologyText.standard(TOPOLOGY),
                TopologyText.full(TOPOLOGY),
                TopologyText.portsReport(TOPOLOGY),
                """
                Switch 4 "leaf"
                [1] "host"[1] w=4

                Hca 2 "host"
                [1] "leaf"[1]
                """);
    }

    static Readers nodeNames() {
        return ofText(
                file -> use(NodeNameMap.read(file).applyTo(TOPOLOGY)),
                "# rack 1\n" + TOPOLOGY.nodes().getFirst().guid() + " \"first\" # top\n17 \"second one\"\n");
    }

    static Readers forwarding() {
        String guid = " of switch Lid 10 guid " + TOPOLOGY.switches().getFirst().guid() + " (leaf):\n";
        return ofText(
                file -> {
                    ForwardingTables tables = ForwardingFile.read(file);
                    tables.multicast().forEach(table -> table.groups().forEach(table::exitPorts));
                    RouteAnalysis routes = RouteAnalysis.of(TOPOLOGY, tables);
                    Show.all(List.of(tables, tables.unicast(), tables.multicast(), routes, routes.faults()));
                },
                "Unicast lids [0x0-0x3]" + guid + """
                  Lid  Out   Destination
                       Port     Info
                0x0001 001 : (Channel Adapter portguid 0x0000000000000011: 'here')
                0x0003 004 : (unknown node and type)
                2 valid lids dumped
                """,
                "Unicast lids [0-2]" + guid + "0x0001 001 # here\n0x0002 255\n2 lids dumped\n",
                "Multicast mlids [0xc000-0xc3ff]" + guid + """
                     Ports: 0 1 2 3 4
                 MLid
                0xc000      x   x
                1 valid mlids dumped
                """);
    }

    static Readers ports() {
        return ofText(file -> Show.all(PortsFile.read(file)), "LID,PORT\n7,1\n0x10 2 # uplink\n");
    }

    static Readers pairs() {
        Host host = SimulatedFabric.fatTree(4).host();
        return ofText(
                file -> {
                    StringWriter err = new StringWriter();
                    int status = Main.run(
                            host,
                            new PrintWriter(Writer.nullWriter()),
                            new PrintWriter(err),
                            "ibtracert",
                            "--ports-file",
                            file.toString());
                    if (err.toString().startsWith("ibmad: Unexpected")) {
                        throw new AssertionError(err.toString());
                    }
                    if (status == ExitStatus.BAD_INPUT) {
                        throw new FileFormatException(file.toString(), 0, err.toString(), "");
                    }
                },
                "# from to\n1 2\n0x3 fe80::1\n");
    }

    static Readers plan() {
        return ofText(
                file -> {
                    Plan plan = PlanFile.read(file);
                    Show.all(plan.deviations(TOPOLOGY));
                    Show.all(plan.cabledPorts(TOPOLOGY));
                },
                PlanFile.text(Plan.of(TOPOLOGY)),
                "Pod 1\nHost;Port;Switch;Port;Note\ngpu01;mlx5_0/1;'leaf1;Blade 16_Port 2/20;\"two\nlines\"\n");
    }

    static Readers thresholds() {
        return ofText(
                file -> Show.all(Thresholds.read(file)),
                "# limits\nSymbolErrorCounter=10\nVL15Dropped = 0x64 # SMPs\n");
    }

    static Readers capture() {
        return new Readers(
                file -> Show.all(
                        CaptureReader.read(file, mad -> Show.all(List.of(mad, mad.headers(), mad.attributes())))),
                List.of(
                        captureOf(fabric -> fabric.subnet().get(NodeInfo.TYPE, new Lid(Truth.HOST))),
                        captureOf(fabric -> fabric.subnet().get(NodeInfo.TYPE, DirectedRoute.of(1))),
                        captureOf(fabric -> fabric.perfCounters(Truth.HOST, 1)),
                        captureOf(fabric -> fabric.raw().generalInfo(new Lid(Truth.HOST))),
                        captureOf(fabric -> fabric.administration().getTable(NodeRecord.TYPE))));
    }

    /** Prints a topology in every form, and checks that what is saved reads back the same. */
    static void use(Topology topology) {
        Show.all(List.of(topology, topology.nodes(), topology.ports(), topology.links(), topology.gaps()));
        Show.all(List.of(TopologyText.full(topology), TopologyText.portsReport(topology), TopologyText.dot(topology)));
        Show.all(Difference.between(TOPOLOGY, topology));
        if (topology.nodes().isEmpty()) {
            return;
        }
        String saved = TopologyText.standard(topology);
        try {
            Topology again = TopologyFile.read(TextFile.of("saved", saved));
            if (again.nodes().size() != topology.nodes().size()
                    || again.links().size() != topology.links().size()) {
                throw new IllegalStateException("this reads back as " + again + ":\n" + saved);
            }
        } catch (FileFormatException e) {
            throw new IllegalStateException("this cannot be read back:\n" + saved, e);
        }
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(examples.getFirst());
        }
        List<byte[]> seeds = new ArrayList<>(examples);
        seeds.add(packed.toByteArray());
        seeds.add(Arrays.copyOf(packed.toByteArray(), 20));
        return seeds;
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        Files.write(file, input);
        try {
            reader.accept(file);
            return true;
        } catch (FileFormatException e) {
            return Show.all(e);
        }
    }

    private static byte[] captureOf(Consumer<Fabric> work) {
        Path capture = temporaryFile();
        try {
            Files.delete(capture);
            try (Fabric fabric =
                    Fabric.builder().capture(capture).open(Truth.fabric().port())) {
                work.accept(fabric);
            }
            return Files.readAllBytes(capture);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path temporaryFile() {
        try {
            Path file = Files.createTempFile("fuzz", "");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
