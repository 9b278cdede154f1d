package io.ibmad.cli.support;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that discovers the fabric. */
public abstract class DiscoveringTool extends FabricTool {
    private static final String ERASE_LINE = "\r\033[K";

    @Mixin
    private NodeNaming naming = new NodeNaming();

    @Option(
            names = {"-o", "--outstanding_smps"},
            paramLabel = "N",
            description = "The most SMPs in flight (default: 16).")
    private String smpWindow = "0";

    private boolean toldOfSmps;

    /** Reads the node name map, which is best done before anything is sent. */
    protected final NodeNameMap names() {
        return naming.read();
    }

    /** Opens the fabric read-only, with the window that was asked for. */
    protected final Fabric openForDiscovery() {
        return open(builderForDiscovery());
    }

    /** The builder with the window that was asked for. As in the C tools, 0 means the default. */
    protected final FabricBuilder builderForDiscovery() {
        int window = Numbers.parse("number of SMPs", smpWindow, 0, Integer.MAX_VALUE);
        return window == 0 ? builder() : builder().smpWindow(window);
    }

    /** Discovers, with progress on a terminal, and warns of each gap. */
    protected final Topology discover(Fabric fabric, NodeNameMap names) {
        Topology topology = discoverWithoutWarnings(fabric, names);
        tellOnceIfWithoutSmps(topology);
        return warnOfGaps(topology);
    }

    /** Warns of each gap, and returns the topology. */
    protected final Topology warnOfGaps(Topology topology) {
        topology.gaps().forEach(gap -> warnOfMissing(gap.toString()));
        return topology;
    }

    /** For a command that shows the speeds of these ports: warns if no device said whether a link is FDR10 or QDR. */
    protected final void warnOfUnknownSpeeds(Stream<Port> shown) {
        long links = shown.filter(DiscoveringTool::mayBeFdr10)
                .flatMap(port -> port.link().stream())
                .filter(link -> link.speed().isEmpty())
                .distinct()
                .count();
        if (links > 0) {
            warnOfMissing("No device said whether it runs at QDR or FDR10 on " + links + " of the links.");
        }
    }

    private static boolean mayBeFdr10(Port port) {
        return port.portInfo()
                .flatMap(info -> port.endPort().portInfo().map(info::mayBeFdr10))
                .orElse(false);
    }

    /** Discovers, for a command that reports gaps and blocked SMPs itself. */
    protected final Topology discoverWithoutWarnings(Fabric fabric, NodeNameMap names) {
        return names.applyTo(withProgress(
                show -> fabric.discover(progress -> show.accept("Discovering: " + progress.nodes() + " nodes"))));
    }

    /** Says that SMPs are blocked, the first time that a topology shows it. */
    protected final void tellOnceIfWithoutSmps(Topology topology) {
        if (!toldOfSmps && topology.withoutSmps().isPresent()) {
            toldOfSmps = true;
            warn("Using the subnet administrator's records. "
                    + topology.withoutSmps().get().getMessage());
        }
    }

    /** Runs work that reports its progress, which shows on one line if standard error is a terminal. */
    protected final <T> T withProgress(Function<Consumer<String>, T> work) {
        if (!errorIsTerminal()) {
            return work.apply(_ -> {});
        }
        try {
            return work.apply(line -> err().append(ERASE_LINE + line).flush());
        } finally {
            err().append(ERASE_LINE).flush();
        }
    }

    /** {@code System.console()} knows only of standard input and output, and output often goes to a file. */
    private static boolean errorIsTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException _) {
            return false;
        }
    }
}
