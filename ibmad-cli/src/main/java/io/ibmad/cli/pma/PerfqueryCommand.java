package io.ibmad.cli.pma;

import static io.ibmad.pma.PmaAttribute.ALL_PORTS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.Fabric;
import io.ibmad.Performance;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.attribute.AttributeType;
import io.ibmad.cli.pma.AttributeOptions.Chosen;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.PortAddressing;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.detail.PortRsFecCounters;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ibmad perfquery}. */
@Command(description = "Read or reset the counters of a node's ports.")
public final class PerfqueryCommand extends FabricTool {
    @Mixin
    private PortAddressing addressing = new PortAddressing();

    @Mixin
    private AttributeOptions attribute = new AttributeOptions();

    @Option(
            names = {"-a", "--all_ports"},
            description = "Add up all ports, or the listed ones.")
    private boolean allPorts;

    @Option(
            names = {"-l", "--loop_ports"},
            description = "With -a, show each port instead of the sum.")
    private boolean eachPort;

    @Option(
            names = {"-r", "--reset_after_read"},
            description = "Reset the counters after reading them.")
    private boolean resetAfter;

    @Option(
            names = {"-R", "--Reset_only"},
            description = "Reset the counters without reading them.")
    private boolean resetOnly;

    @Parameters(index = "0", arity = "0..1", paramLabel = "LID", description = "The node (default: the local port).")
    private @Nullable String node;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORTS",
            description = "Such as 1, 1,4,8 or 1-10; 255 is all.")
    private @Nullable String portList;

    @Parameters(index = "2", arity = "0..1", paramLabel = "MASK", description = "The counters to reset (default: all).")
    private @Nullable String resetMask;

    @Override
    public Integer call() {
        return run(attribute.chosen());
    }

    private <A extends PmaAttribute<A>> int run(Chosen<A> chosen) {
        AttributeType<A> type = chosen.type();
        PortAddress address = node == null ? null : addressing.port(node);
        List<Integer> listed = portList == null ? List.of(allPorts ? ALL_PORTS : 0) : parsePorts(portList);
        boolean resets = resetAfter || resetOnly;
        if (resets) {
            var _ = PmaAttribute.counterSelect(type);
        }
        Long mask = resets && resetMask != null ? parseMask(type, resetMask) : null;
        try (Fabric fabric = open(resets ? builder().allowWrites() : builder())) {
            Performance performance = fabric.performance();
            Lid lid = fabric.administration()
                    .lid(address == null ? fabric.localPort().guid() : address);
            ClassPortInfo agent = performance.capabilities(lid);
            List<Integer> ports = address == null ? List.of(fabric.localPort().number()) : listed;
            // An agent's own sum of error correction counters would not tell which layout it has.
            boolean agentSums =
                    PmaCapability.ALL_PORT_SELECT.isOfferedBy(agent) && type.id() != PortRsFecCounters.TYPE.id();
            if (ports.equals(List.of(ALL_PORTS)) && (eachPort || (allPorts && !agentSums))) {
                ports = performance.portNumbers(lid);
            }
            boolean sum =
                    allPorts && !eachPort && (ports.size() > 1 || (address != null && listed.contains(ALL_PORTS)));
            Reader reader = new Reader(performance, lid, agent);
            show(resetOnly ? List.of() : sum ? reader.sums(chosen, ports) : reader.each(chosen, ports));
            if (resets) {
                // What was read must be out before it is lost.
                out().flush();
                for (int port : ports) {
                    if (mask == null) {
                        performance.reset(type, lid, port);
                    } else {
                        performance.set(PmaAttribute.selecting(type, port, mask), lid);
                    }
                }
            }
        }
        return ExitStatus.OK;
    }

    /** Reads the ports of one node. */
    private record Reader(Performance performance, Lid lid, ClassPortInfo offers) {
        List<AttributeView<?>> each(Chosen<?> chosen, List<Integer> ports) {
            return ports.stream()
                    .<AttributeView<?>>map(port -> read(layoutOn(port, chosen), port))
                    .toList();
        }

        /** Ports whose layouts differ have no common sum, so each layout gets its own. */
        List<AttributeView<?>> sums(Chosen<?> chosen, List<Integer> ports) {
            Map<Chosen<?>, List<Integer>> byLayout =
                    ports.stream().collect(groupingBy(port -> layoutOn(port, chosen), LinkedHashMap::new, toList()));
            return byLayout.entrySet().stream()
                    .<AttributeView<?>>map(group -> sum(group.getKey(), group.getValue()))
                    .toList();
        }

        private Chosen<?> layoutOn(int port, Chosen<?> chosen) {
            boolean rsFec = chosen.type().id() == PortRsFecCounters.TYPE.id() && performance.usesRsFec(lid, port);
            return rsFec ? new Chosen<>(PortRsFecCounters.TYPE) : chosen;
        }

        private <A extends PmaAttribute<A>> AttributeView<A> read(Chosen<A> chosen, int port) {
            return new AttributeView<>(lid, offers, performance.get(chosen.type(), lid, port));
        }

        private <A extends PmaAttribute<A>> AttributeView<A> sum(Chosen<A> chosen, List<Integer> ports) {
            List<A> parts =
                    ports.stream().map(port -> read(chosen, port).attribute()).toList();
            return new AttributeView<>(lid, offers, PmaAttribute.sum(parts));
        }
    }

    private void show(List<AttributeView<?>> views) {
        if (json()) {
            printJson(views.stream().map(AttributeView::json));
        } else {
            views.forEach(view -> out().print(view.text()));
        }
    }

    private static <A extends PmaAttribute<A>> long parseMask(AttributeType<A> type, String text) {
        long mask = Numbers.parse("reset mask", text);
        if (mask == 0) {
            throw new IllegalArgumentException("reset mask 0 selects no counter: leave it out to reset all");
        }
        var _ = PmaAttribute.selecting(type, 0, mask);
        return mask;
    }

    private static List<Integer> parsePorts(String text) {
        if (!text.contains(",") && !text.contains("-")) {
            return List.of(Numbers.parse("port", text, 0, ALL_PORTS));
        }
        return Arrays.stream(text.split(",", -1))
                .flatMapToInt(PerfqueryCommand::parseRange)
                .distinct()
                .boxed()
                .toList();
    }

    private static IntStream parseRange(String text) {
        int dash = text.indexOf('-', 1);
        int first = Numbers.parse("port", dash < 0 ? text : text.substring(0, dash), 0, LidPort.MAX_PORT);
        int last = dash < 0
                ? first
                : Numbers.parse("the range's last port", text.substring(dash + 1), first, LidPort.MAX_PORT);
        return IntStream.rangeClosed(first, last);
    }
}
