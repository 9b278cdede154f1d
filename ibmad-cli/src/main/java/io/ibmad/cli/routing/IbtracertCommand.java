package io.ibmad.cli.routing;

import io.ibmad.Fabric;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.file.TextFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.InputFile;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.routing.Trace;
import io.ibmad.routing.Tracer;
import io.ibmad.topology.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ibmad ibtracert}. */
@Command(name = "ibtracert", description = "Trace the route between two ports.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class IbtracertCommand extends FabricTool {
    private record Ends(Given<NodeAddress> source, Given<NodeAddress> destination) {}

    @Option(
            names = {"-n", "--no_info"},
            description = "Show only GUIDs and port numbers.")
    private boolean brief;

    @Option(
            names = {"-m", "--mlid"},
            paramLabel = "MLID",
            description = "Trace through this multicast group.")
    private @Nullable String mlid;

    /** A trace always goes as far as it can, so this only keeps the C tool's command lines working. */
    @Option(
            names = {"-f", "--force"},
            hidden = true)
    boolean force;

    @Option(names = "--ports-file", paramLabel = "FILE", description = "Trace each line's source and destination.")
    private @Nullable Path portsFile;

    @Mixin
    private NodeAddressing addressing;

    @ArgGroup(exclusive = false)
    private @Nullable SavedFabric saved;

    @Parameters(arity = "0..2", paramLabel = "ADDRESS", description = "The source, then the destination.")
    private List<String> addresses = List.of();

    private boolean foundLoss;

    @Override
    public Integer call() {
        List<Ends> pairs = pairs();
        Lid group = mlid == null
                ? null
                : new Lid(Numbers.parse("MLID", mlid, Lid.FIRST_MULTICAST.value(), Lid.PERMISSIVE.value() - 1));
        TraceView view = new TraceView(addressing.read(), brief, group != null);
        if (saved != null) {
            Topology topology = saved.topology();
            ForwardingTables tables = saved.tables();
            if (topology.isSimulated() || tables.isSimulated()) {
                warn("The files describe a simulated fabric.");
            }
            return traceAll(Tracer.saved(topology, tables), () -> topology, pairs, group, view);
        }
        try (Fabric fabric = open()) {
            return traceAll(Tracer.live(fabric), fabric::discover, pairs, group, view);
        }
    }

    private int traceAll(
            Tracer tracer, Supplier<Topology> topology, List<Ends> pairs, @Nullable Lid group, TraceView view) {
        for (Ends ends : pairs) {
            attempt(() -> {
                NodeAddress from = ends.source().in(topology);
                NodeAddress to = ends.destination().in(topology);
                show(group == null ? tracer.trace(from, to) : tracer.traceMulticast(from, to, group), view);
            });
        }
        if (portsFile != null && !json()) {
            out().println(pairs.size() + " lid/guid pairs processed from " + portsFile);
        }
        return exitStatus(foundLoss);
    }

    private void show(Trace trace, TraceView view) {
        if (json()) {
            printJson(view.json(trace));
        } else {
            view.print(trace, out());
        }
        trace.adaptiveRouting().caveat().ifPresent(caveat -> warn(caveat + "."));
        if (!trace.arrived()) {
            foundLoss |= trace.ending().isLoss();
            warnOfMissing("The route " + trace + "."
                    + trace.cause().map(cause -> " " + cause.getMessage()).orElse(""));
        }
    }

    private List<Ends> pairs() {
        if (portsFile == null) {
            return List.of(ends(addresses));
        }
        if (!addresses.isEmpty()) {
            warn("The addresses are ignored, since --ports-file is given.");
        }
        List<Ends> pairs = new ArrayList<>();
        TextFile file = TextFile.read(portsFile);
        file.forEachLine((line, _) -> {
            if (!InputFile.isBlankOrComment(line.strip())) {
                pairs.add(ends(List.of(line.replaceFirst("#.*", "").strip().split("\\s+", -1))));
            }
        });
        if (pairs.isEmpty()) {
            throw file.problem(0, "it holds no pair of addresses", "");
        }
        return pairs;
    }

    private Ends ends(List<String> words) {
        if (words.size() != 2) {
            throw new IllegalArgumentException("a trace needs two addresses: the source, then the destination");
        }
        return new Ends(address(words.getFirst()), address(words.getLast()));
    }

    /** A GUID in sysfs's form has three single colons; a GID has seven, or a double one. */
    private Given<NodeAddress> address(String text) {
        if (text.contains("::") || text.split(":", -1).length > 4) {
            Gid gid = Gid.parse(text);
            return _ -> gid;
        }
        return addressing.node(text);
    }
}
