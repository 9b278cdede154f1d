package io.ibmad.cli.topology;

import io.ibmad.cli.support.Json;
import io.ibmad.cli.support.OutputFile;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ibnetdiscover", description = "Discover the fabric, and print or save its topology.")
public final class IbnetdiscoverCommand extends ListingTool {
    @Option(
            names = {"-f", "--full"},
            description = "Add each port's speed, width and VLCap codes.")
    private boolean full;

    @Option(
            names = {"-p", "--ports"},
            description = "Print a line for each port.")
    private boolean ports;

    @Option(
            names = {"-l", "--list"},
            description = "List all nodes.")
    private boolean all;

    @Option(
            names = {"-H", "--Hca_list"},
            description = "List the channel adapters.")
    private boolean adapters;

    @Option(
            names = {"-S", "--Switch_list"},
            description = "List the switches.")
    private boolean switches;

    @Option(
            names = {"-R", "--Router_list"},
            description = "List the routers.")
    private boolean routers;

    @Option(names = "--dot", description = "Print a Graphviz graph.")
    private boolean dot;

    @Option(names = "--force", description = "Replace FILE even if the topology has gaps.")
    private boolean force;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Write to this file, replacing it in one step.")
    private @Nullable Path output;

    @Override
    public Integer call() {
        boolean list = all || adapters || switches || routers;
        if (Stream.of(list, ports, dot).filter(chosen -> chosen).count() > 1 || (dot && json())) {
            throw new IllegalArgumentException("choose one of -p, --dot and a list; and --dot has no JSON form");
        }
        Topology topology = topology();
        String text = list ? list(topology) : whole(topology);
        if (output == null) {
            out().print(text);
        } else if (topology.gaps().isEmpty() || force || !holdsData(output)) {
            OutputFile.save(output, text);
        } else {
            warn(output + " is left as it was, because the topology has gaps. Name a new file, or add --force.");
        }
        return status(topology);
    }

    private String list(Topology topology) {
        List<Node> nodes = new ArrayList<>();
        nodes.addAll(all || adapters ? topology.adapters() : List.of());
        nodes.addAll(all || switches ? topology.switches() : List.of());
        nodes.addAll(all || routers ? topology.routers() : List.of());
        return json() ? jsonText(nodes.stream().map(TopologyJson::node)) : TopologyText.nodeList(nodes);
    }

    private String whole(Topology topology) {
        if (json()) {
            return jsonText(TopologyJson.topology(topology));
        }
        if (dot) {
            return TopologyText.dot(topology);
        }
        if (ports) {
            return TopologyText.portsReport(topology);
        }
        return full ? TopologyText.full(topology) : TopologyText.standard(topology);
    }

    private static String jsonText(Object document) {
        StringWriter text = new StringWriter();
        Json.write(document, new PrintWriter(text));
        return text.toString();
    }

    private static boolean holdsData(Path file) {
        return Files.isRegularFile(file) && file.toFile().length() > 0;
    }
}
