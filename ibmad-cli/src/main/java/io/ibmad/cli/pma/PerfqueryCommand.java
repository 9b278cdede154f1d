package io.ibmad.cli.pma;

import static io.ibmad.pma.PmaAttribute.ALL_PORTS;

import io.ibmad.Fabric;
import io.ibmad.Performance;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.cli.pma.AttributeOptions.Chosen;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.PortAddressing;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.pma.detail.PortSamplesControl;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ibmad perfquery}. */
@Command(description = "Read or reset the counters of a node's ports.")
public final class PerfqueryCommand extends FabricTool {
    private static final int MOST_SILENT_IN_A_ROW = 3;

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

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ADDRESS",
            description = "The node (default: the local port).")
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
        String portText = portList == null ? "" : portList;
        Given<PortAddress> address = node == null ? null : addressing.port(node, portText);
        Given<Integer> labelled =
                node != null && addressing.isLabel(node, portText) ? addressing.portNumber(node, portText) : null;
        List<Integer> listed =
                portList == null || labelled != null ? List.of(allPorts ? ALL_PORTS : 0) : parsePorts(portList);
        boolean hasCounters = type.id() != PortSamplesControl.TYPE.id();
        boolean resets = (resetAfter || resetOnly) && hasCounters;
        Long mask = resets && resetMask != null ? parseMask(type, resetMask) : null;
        if ((resetAfter || resetOnly) && !hasCounters) {
            warn(type + " has no counters, so nothing is reset.");
        }
        try (Fabric fabric = open(resets ? builder().allowWrites() : builder())) {
            Lid lid = fabric.administration()
                    .lid(address == null ? fabric.localPort().guid() : address.in(fabric));
            Agent agent =
                    new Agent(fabric.performance(), lid, fabric.performance().capabilities(lid));
            List<Integer> ports = address == null ? List.of(fabric.localPort().number()) : listed;
            if (labelled != null) {
                ports = List.of(labelled.in(fabric));
            }
            boolean wholeNode = ports.equals(List.of(ALL_PORTS));
            // An agent's own sum of error correction counters would not tell which layout it has.
            boolean twoLayouts =
                    type.id() == PortRsFecCounters.TYPE.id() && PmaCapability.RS_FEC_COUNTERS.isOfferedBy(agent.offers);
            boolean agentSums = PmaCapability.ALL_PORT_SELECT.isOfferedBy(agent.offers);
            if (wholeNode && (eachPort || twoLayouts || (allPorts && !agentSums))) {
                ports = agent.performance.portNumbers(lid);
            }
            if (resets && !resetAfter) {
                show(List.of());
                forEach(ports, port -> agent.reset(type, port, mask));
                return exitStatus(false);
            }
            Map<Integer, AttributeView<?>> read = new LinkedHashMap<>();
            forEach(ports, port -> read.put(port, agent.read(agent.layoutOn(port, chosen), port)));
            boolean sum = hasCounters && !eachPort && (wholeNode || (allPorts && ports.size() > 1));
            if (sum && !read.isEmpty() && read.size() < ports.size()) {
                warn("The sum is of " + read.size() + " of the " + ports.size() + " ports.");
            }
            show(sum ? sums(read.values()) : List.copyOf(read.values()));
            if (resets && !read.isEmpty()) {
                // Only what has been shown may be lost, and it must be out by then.
                out().flush();
                long unshown = read.values().iterator().next().unsupportedMask();
                forEach(
                        List.copyOf(read.keySet()),
                        port -> agent.reset(type, port, mask == null ? null : mask & ~unshown));
            }
        }
        return exitStatus(false);
    }

    /** Goes on after a port that fails, unless so many fail in a row that the agent itself must be gone. */
    private void forEach(List<Integer> ports, IntConsumer action) {
        int silentInARow = 0;
        for (int i = 0; i < ports.size() && silentInARow < MOST_SILENT_IN_A_ROW; i++) {
            try {
                action.accept(ports.get(i));
                silentInARow = 0;
            } catch (IbmadException e) {
                warnOfMissing(e.getMessage());
                boolean refused = e instanceof MadStatusException || e instanceof MalformedMadException;
                silentInARow = refused ? 0 : silentInARow + 1;
                if (silentInARow == MOST_SILENT_IN_A_ROW && i + 1 < ports.size()) {
                    warn("Ports " + ports.subList(i + 1, ports.size()) + " are left out.");
                }
            }
        }
    }

    /** The performance agent of one node. */
    private record Agent(Performance performance, Lid lid, ClassPortInfo offers) {
        Chosen<?> layoutOn(int port, Chosen<?> chosen) {
            boolean rsFec = chosen.type().id() == PortRsFecCounters.TYPE.id() && performance.usesRsFec(lid, port);
            return rsFec ? new Chosen<>(PortRsFecCounters.TYPE) : chosen;
        }

        <A extends PmaAttribute<A>> AttributeView<A> read(Chosen<A> chosen, int port) {
            return new AttributeView<>(lid, offers, performance.get(chosen.type(), lid, port));
        }

        <A extends PmaAttribute<A>> void reset(AttributeType<A> type, int port, @Nullable Long mask) {
            if (mask == null) {
                performance.reset(type, lid, port);
            } else if (mask != 0) {
                performance.set(PmaAttribute.selecting(type, port, mask), lid);
            }
        }
    }

    /** Ports whose layouts differ have no common sum, so each layout gets its own. */
    private static List<AttributeView<?>> sums(Collection<AttributeView<?>> ports) {
        Map<Class<?>, AttributeView<?>> byLayout = new LinkedHashMap<>();
        ports.forEach(port -> byLayout.compute(port.attribute().getClass(), (_, sum) -> port.addedTo(sum)));
        return List.copyOf(byLayout.values());
    }

    private void show(List<AttributeView<?>> views) {
        if (json()) {
            printJson(views.stream().map(AttributeView::json));
            return;
        }
        views.forEach(view -> out().print(view.text()));
        List<String> lacking = views.isEmpty() ? List.of() : views.getFirst().standIns();
        if (!lacking.isEmpty()) {
            warn("The device does not count " + String.join(" or ", lacking) + ": the 0 shown is not a reading.");
        }
    }

    /** Scripts say "all" with any number of ones, so the bits that the attribute lacks are dropped, as in the C tool. */
    private static long parseMask(AttributeType<?> type, String text) {
        int bits = type.fields().stream()
                .filter(field -> field.name().startsWith("CounterSelect"))
                .mapToInt(Field::width)
                .sum();
        long mask = Numbers.parse("reset mask", text) & (bits < Long.SIZE ? (1L << bits) - 1 : -1);
        if (mask == 0) {
            throw new IllegalArgumentException("reset mask " + text + " selects no counter: leave it out to reset all");
        }
        return mask;
    }

    private static List<Integer> parsePorts(String text) {
        if (text.matches("[^,-]*|,+")) {
            return List.of(Numbers.parse("port", text, 0, ALL_PORTS));
        }
        return Arrays.stream(text.split(",", 0))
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
