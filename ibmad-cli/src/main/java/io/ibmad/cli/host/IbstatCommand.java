package io.ibmad.cli.host;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.PortState;
import io.ibmad.text.Text;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows this host's adapters and ports in the layout of {@code ibstat}. */
@Command(description = "Show this host's adapters and their ports.")
public final class IbstatCommand extends HostTool {
    private static final List<String> NODE_TYPES = List.of("???", "CA", "Switch", "Router");

    @Option(
            names = {"-l", "--list_of_cas"},
            description = "List only the adapters' names.")
    private boolean namesOnly;

    @Option(
            names = {"-s", "--short"},
            description = "Leave out the ports.")
    private boolean withoutPorts;

    @Option(
            names = {"-p", "--port_list"},
            description = "List only the port GUIDs.")
    private boolean guidsOnly;

    @Parameters(index = "0", arity = "0..1", paramLabel = "ADAPTER", description = "Only this adapter.")
    private @Nullable String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PORT", description = "Only this port.")
    private @Nullable String portNumber;

    @Override
    public Integer call() {
        List<Adapter> adapters = host().adapters();
        if (name != null) {
            return report(List.of(select(adapters, name, withoutPorts || guidsOnly ? null : portNumber)));
        }
        // As in the C tool, iWARP devices are left to ibstatus.
        return report(adapters.stream()
                .filter(adapter -> adapter.nodeType().code() < NODE_TYPES.size())
                .toList());
    }

    @Override
    void print(Adapter adapter) {
        int code = adapter.nodeType().code();
        String type = NODE_TYPES.get(code < NODE_TYPES.size() ? code : 0);
        if (guidsOnly) {
            adapter.ports().stream()
                    .map(LocalPort::guid)
                    .filter(guid -> guid.value() != 0)
                    .forEach(out()::println);
        } else if (namesOnly) {
            out().println(Text.printable(adapter.name()));
        } else if (portNumber != null && !withoutPorts) {
            line("", type, "'" + adapter.name() + "'");
            adapter.ports().forEach(port -> printPort(port, "", ""));
        } else {
            printAdapter(adapter, type);
        }
    }

    private void printAdapter(Adapter adapter, String type) {
        out().println(type + " '" + Text.printable(adapter.name()) + "'");
        line("\t", type + " type", adapter.model());
        line(
                "\t",
                "Number of ports",
                adapter.ports().isEmpty() ? 0 : adapter.ports().getLast().number());
        line("\t", "Firmware version", adapter.firmwareVersion());
        line("\t", "Hardware version", adapter.hardwareVersion());
        line("\t", "Node GUID", adapter.nodeGuid());
        line("\t", "System image GUID", adapter.systemImageGuid());
        if (!withoutPorts) {
            adapter.ports().forEach(port -> printPort(port, "\t", "\t\t"));
        }
    }

    private void printPort(LocalPort port, String headingIndent, String indent) {
        out().println(headingIndent + "Port " + port.number() + ":");
        line(indent, "State", port.state().equals(PortState.INIT) ? "Initializing" : port.state());
        line(indent, "Physical state", port.physicalState());
        line(indent, "Rate", rate(port.rate()));
        line(indent, "Base lid", port.lid());
        line(indent, "LMC", port.lmc());
        line(indent, "SM lid", port.smLid());
        line(indent, "Capability mask", Numbers.hex(Integer.toUnsignedLong(port.capabilityMask()), 8));
        line(indent, "Port GUID", port.guid());
        line(indent, "Link layer", linkLayer(port));
    }

    /** Shortens {@code 40 Gb/sec (4X FDR10)} to {@code 40 (FDR10)}, and other rates to their number. */
    private static String rate(String text) {
        return text.isEmpty() ? "0" : text.split(" ", 2)[0] + (text.endsWith("FDR10)") ? " (FDR10)" : "");
    }

    private void line(String indent, String label, Object value) {
        out().println(indent + label + ": " + Text.printable(value.toString()));
    }
}
