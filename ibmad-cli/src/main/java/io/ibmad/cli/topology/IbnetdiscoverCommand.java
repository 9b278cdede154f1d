package io.ibmad.cli.topology;

import io.ibmad.cli.json.JsonWriter;
import io.ibmad.cli.plan.PlanFile;
import io.ibmad.cli.support.OutputFile;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.internal.codec.SimulatedMark;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import io.ibmad.topology.plan.Plan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ibnetdiscover", description = "Discover the fabric, and print or save its topology.")
public final class IbnetdiscoverCommand extends TopologyTool {
    @Option(
            names = {"-f", "--full"},
            description = "Add each port's speed, width and VLCap codes.")
    private boolean full;

    @Option(
            names = {"-p", "--ports"},
            description = "Print a line for each port.")
    private boolean ports;

    /** The last of the options that choose a list wins, as in the C tool. */
    private List<NodeType> listed = List.of();

    /** The C tool then prints each step of its walk. Ours shows progress whenever there is a terminal. */
    @Option(
            names = {"-s", "--show"},
            hidden = true)
    boolean showsProgress;

    @Option(
            names = {"-g", "--grouping", "-m", "--max_hops"},
            hidden = true)
    private boolean asksForHeadings;

    @Option(names = "--dot", description = "Print a Graphviz graph.")
    private boolean dot;

    @Option(names = "--plan", description = "Print the cables by name, as a cabling plan in CSV.")
    private boolean plan;

    @Option(names = "--force", description = "Replace FILE even if the topology has gaps.")
    private boolean force;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Write to this file, replacing it in one step.")
    private @Nullable Path output;

    @Option(
            names = {"-l", "--list"},
            description = "List all nodes.")
    void listAll(boolean given) {
        list(given, NodeType.CHANNEL_ADAPTER, NodeType.SWITCH, NodeType.ROUTER);
    }

    @Option(
            names = {"-H", "--Hca_list"},
            description = "List the channel adapters.")
    void listAdapters(boolean given) {
        list(given, NodeType.CHANNEL_ADAPTER);
    }

    @Option(
            names = {"-S", "--Switch_list"},
            description = "List the switches.")
    void listSwitches(boolean given) {
        list(given, NodeType.SWITCH);
    }

    @Option(
            names = {"-R", "--Router_list"},
            description = "List the routers.")
    void listRouters(boolean given) {
        list(given, NodeType.ROUTER);
    }

    private void list(boolean given, NodeType... types) {
        listed = given ? List.of(types) : listed;
    }

    @Override
    public Integer call() {
        if (dot && (ports || !listed.isEmpty() || json())) {
            throw new IllegalArgumentException("--dot does not go with -p, a list or --json");
        }
        if (plan && (dot || ports || !listed.isEmpty() || json())) {
            throw new IllegalArgumentException("--plan does not go with --dot, -p, a list or --json");
        }
        if (asksForHeadings && !ports && listed.isEmpty()) {
            warn("-g and -m are ignored: nodes are not grouped by chassis, and hops are not counted.");
        }
        Topology topology = topology();
        if (!plan && (ports || listed.isEmpty())) {
            warnOfUnknownSpeeds(topology.ports().stream());
        }
        if (output == null) {
            out().print(text(topology));
        } else if (force) {
            OutputFile.save(output, text(topology));
        } else {
            save(topology, output);
        }
        return exitStatus(false);
    }

    private void save(Topology topology, Path file) {
        try {
            TopologyFile.write(topology, OutputFile.target(file), this::text);
        } catch (FileAlreadyExistsException e) {
            warn(file + " is " + e.getReason() + ". Name a new file, or add --force.");
        } catch (IOException e) {
            throw OutputFile.cannotWrite(file, e);
        }
    }

    private String text(Topology topology) {
        if (!ports && !listed.isEmpty()) {
            List<Node> nodes = listed.stream()
                    .flatMap(type ->
                            topology.nodes().stream().filter(node -> node.type().equals(type)))
                    .toList();
            return json()
                    ? jsonText(nodes.stream().map(TopologyJson::node))
                    : SimulatedMark.line(topology.isSimulated()) + TopologyText.nodeList(nodes);
        }
        if (json()) {
            return jsonText(TopologyJson.topology(topology));
        }
        if (plan) {
            return SimulatedMark.line(topology.isSimulated()) + PlanFile.text(Plan.of(topology));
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
        JsonWriter.write(document, new PrintWriter(text));
        return text.toString();
    }
}
