package io.ibmad.cli.phy;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Readings;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.BerLimitsOption;
import io.ibmad.cli.support.Table;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.wording.Words;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.NodePhysics;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ibmad phy}. */
@Command(
        name = "phy",
        description = "Show the bit error rates and optics of links, worst first, or one link from both ends.",
        footer = "%nThe exit status is 1 if something is beyond its limits, and else 3 if anything went unread.")
public final class PhyCommand extends TopologyTool {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NODE", description = "Only this node: a name, LID or GUID.")
    private @Nullable String node;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORT",
            description = "Show this port's link in full: a number, or a front-panel label such as 17/2.")
    private @Nullable String port;

    @Option(names = "--cables", description = "List the modules that are plugged in.")
    private boolean cables;

    @Mixin
    private BerLimitsOption limits = new BerLimitsOption();

    @Override
    public Integer call() {
        if (cables && port != null) {
            throw new IllegalArgumentException("--cables lists whole nodes: leave out the port, or the option");
        }
        NodeNameMap names = names();
        var limitsOfLink = limits.read();
        try (Fabric fabric = openForDiscovery()) {
            Topology topology = topology(fabric, names);
            Physics physics = fabric.survey(topology).physics();
            List<Port> ports =
                    node == null ? topology.ports() : find(topology, node).ports();
            if (cables) {
                listCables(physics, ports);
                return exitStatus(false);
            }
            List<Port> chosen =
                    port == null ? ports.stream().filter(Port::isUp).toList() : List.of(find(physics, ports, port));
            List<Port> bothEnds = chosen.stream()
                    .flatMap(end -> Stream.concat(Stream.of(end), end.peer().stream()))
                    .distinct()
                    .toList();
            List<End> ends = warnOfUnread(physics.ports(bothEnds), "ports").entrySet().stream()
                    .map(read -> new End(read.getKey(), read.getValue(), limitsOfLink))
                    .toList();
            return exitStatus(port == null ? listLinks(ends) : showLink(physics, ends));
        }
    }

    /** A name wins over a LID or GUID that is written the same. */
    private static Node find(Topology topology, String text) {
        if (!topology.names().nodes(text).isEmpty() || !text.matches("\\d+|0[xX]\\p{XDigit}+")) {
            return topology.names().node(text);
        }
        Guid number = Guid.parse(text);
        return topology.node(number)
                .or(() -> topology.port(number).map(Port::node))
                .or(() -> Optional.of(number.value())
                        .filter(value -> value > 0 && value <= 0xffff)
                        .flatMap(lid -> topology.port(new Lid(lid.intValue())))
                        .map(Port::node))
                .orElseThrow(
                        () -> new NotFoundException("find", "LID or GUID " + text, "it is not in the topology", ""));
    }

    private static Port find(Physics physics, List<Port> ports, String text) {
        if (!text.contains("/")) {
            Node owner = ports.getFirst().node();
            return owner.port(Numbers.parse("port", text, 1, owner.portCount()));
        }
        Readings<String> labels = physics.labels(ports);
        return ports.stream()
                .filter(each -> text.equals(requireNonNull(labels.get(each)).orElse("")))
                .findFirst()
                .orElseThrow(() -> labels.failures().values().stream()
                        .findFirst()
                        .orElseGet(() -> new NotFoundException(
                                "find", "port " + text, "the node has no such label", "Give the port's number")));
    }

    private boolean listLinks(List<End> ends) {
        List<End> worstFirst = End.worstFirst(ends.stream().filter(End::isApplicable));
        if (json()) {
            printJson(
                    Json.object("source", source(), "ports", worstFirst.stream().map(PhyJson::end)));
        } else if (!worstFirst.isEmpty()) {
            out().println(sourceLine(source()));
            LinkList.table(worstFirst).print(out());
        }
        if (worstFirst.size() < ends.size()) {
            warn((ends.size() - worstFirst.size()) + " of " + ends.size()
                    + " ports have no registers to read, and are left out.");
        }
        return !worstFirst.isEmpty() && worstFirst.getFirst().isBeyondLimits();
    }

    private boolean showLink(Physics physics, List<End> ends) {
        Readings<NodePhysics> read = warnOfUnread(
                physics.nodes(ends.stream().map(end -> end.port().endPort()).toList()), "nodes");
        Function<End, Outcome<NodePhysics>> nodeOf =
                end -> requireNonNull(read.get(end.port().endPort()));
        if (json()) {
            printJson(Json.object(
                    "source", source(), "ports", ends.stream().map(end -> PhyJson.end(end, nodeOf.apply(end)))));
        } else {
            out().println(sourceLine(source()));
            new LinkView(ends, nodeOf).table().print(out());
        }
        return ends.stream().anyMatch(End::isBeyondLimits)
                || read.answered().values().stream().anyMatch(NodePhysics::isOutsideLimits);
    }

    private void listCables(Physics physics, List<Port> ports) {
        // Discovery does not reach an adapter's other ports, which may be in another subnet.
        List<Port> reachable = ports.stream()
                .filter(each -> each.node().isSwitch() || each.isUp())
                .toList();
        Map<Port, CableModule> modules =
                warnOfUnread(physics.modules(reachable), "ports").answered();
        Map<Port, String> labels = warnOfUnread(physics.labels(List.copyOf(modules.keySet())), "labels")
                .answered();
        if (json()) {
            printJson(Json.object(
                    "source",
                    source(),
                    "ports",
                    modules.entrySet().stream()
                            .map(each -> PhyJson.cable(each.getKey(), labels.get(each.getKey()), each.getValue()))));
            return;
        }
        Table table = new Table("Node ", "Port", "Label ", "Vendor ", "Part ", "Serial ", "Kind ", "Metres", "Peer ");
        modules.forEach((at, module) -> table.add(
                Words.name(at.node()),
                at.number(),
                labels.getOrDefault(at, ""),
                module.vendor(),
                module.partNumber(),
                module.serialNumber(),
                Wording.kind(module),
                Wording.length(module),
                at.peer().map(Words::place).orElse("")));
        out().println(sourceLine(source()));
        table.print(out());
    }

    /** Warns of what could not be read, and returns the readings. */
    private <T> Readings<T> warnOfUnread(Readings<T> readings, String what) {
        Collection<IbmadException> failures = readings.failures().values();
        if (!failures.isEmpty()) {
            warnOfMissing(failures.size() + " of " + readings.size() + " " + what + " could not be read. "
                    + failures.iterator().next().getMessage());
        }
        return readings;
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }
}
