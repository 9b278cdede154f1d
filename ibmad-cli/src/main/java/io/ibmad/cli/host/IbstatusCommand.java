package io.ibmad.cli.host;

import io.ibmad.address.Gid;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code ibstatus}, which shows values as Linux words them. */
@Command(description = "Show the state of this host's ports.")
public final class IbstatusCommand extends HostTool {
    private static final List<String> STATES = List.of("NOP", "DOWN", "INIT", "ARMED", "ACTIVE", "ACTIVE_DEFER");

    @Parameters(paramLabel = "ADAPTER[:PORT]", description = "Only these adapters or ports.")
    private List<String> names = new ArrayList<>();

    @Override
    public Integer call() {
        List<Adapter> adapters = host().adapters();
        if (names.isEmpty()) {
            int status = report(adapters);
            return adapters.isEmpty() ? ExitStatus.FAILURE : status;
        }
        return report(names.stream()
                .map(name -> name.split(":", 2))
                .map(parts -> select(adapters, parts[0], parts.length > 1 ? parts[1] : null))
                .toList());
    }

    @Override
    void print(Adapter adapter) {
        for (LocalPort port : adapter.ports()) {
            int state = port.state().code();
            out().println("Infiniband device '" + Text.printable(adapter.name()) + "' port " + port.number()
                    + " status:");
            line("default gid:\t", inFull(port.gid()));
            line("base lid:\t", Numbers.hex(port.lid().value(), 1));
            line("sm lid:\t\t", Numbers.hex(port.smLid().value(), 1));
            line("state:\t\t", state + ": " + (state < STATES.size() ? STATES.get(state) : "UNKNOWN"));
            line("phys state:\t", port.physicalState().code() + ": " + port.physicalState());
            line("rate:\t\t", port.rate().isEmpty() ? "unknown" : port.rate());
            line("link_layer:\t", linkLayer(port));
            out().println();
        }
    }

    private static String inFull(Gid gid) {
        HexFormat hex = HexFormat.of();
        return String.join(
                ":", (hex.toHexDigits(gid.prefix()) + hex.toHexDigits(gid.interfaceId())).split("(?<=\\G.{4})"));
    }

    private void line(String label, String value) {
        out().println("\t" + label + " " + Text.printable(value));
    }
}
