package io.ibmad.cli.sa;

import io.ibmad.EndPort;
import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.NodeNaming;
import io.ibmad.internal.codec.Numbers;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Asks a port itself for its addresses, so that it works without a subnet administrator. */
@Command(name = "ibaddr", description = "Show the GID and the LID range of a port.")
public final class IbaddrCommand extends FabricTool {
    /** This command cannot use the shared addressing options, because its -L means something else. */
    private Function<String, NodeAddress> parser =
            text -> Lid.unicast(Lid.parse(text).value());

    @Mixin
    private NodeNaming naming = new NodeNaming();

    private boolean isGuid;

    @Option(
            names = {"-D", "--Direct"},
            description = "The address is a directed route, such as 0,1,5.")
    void directed(boolean given) {
        parser = given ? DirectedRoute::parse : parser;
    }

    @Option(
            names = {"-G", "--Guid"},
            description = "The address is a port GUID.")
    void byGuid(boolean given) {
        parser = given ? Guid::parse : parser;
        isGuid |= given;
    }

    @Option(
            names = {"-g", "--gid_show"},
            description = "Show the GID.")
    private boolean showGid;

    @Option(
            names = {"-l", "--lid_show"},
            description = "Show the LID range.")
    private boolean showLids;

    @Parameters(index = "0", arity = "0..1", paramLabel = "ADDRESS", description = "The port (default: the local one).")
    private @Nullable String address;

    @Parameters(index = "1", arity = "0..1", hidden = true)
    private @Nullable String port;

    @Option(
            names = {"-L", "--Lid_show"},
            description = "Show the LID range in decimal.")
    private boolean decimal;

    @Override
    public Integer call() {
        Given<NodeAddress> node = given();
        if (port != null) {
            warn("The port number is ignored: the address already names one port.");
        }
        try (Fabric fabric = open()) {
            print(fabric.subnet().resolve(node.in(fabric)));
        }
        return ExitStatus.OK;
    }

    private Given<NodeAddress> given() {
        if (address != null && !isGuid && NodeNaming.isName(address)) {
            return naming.address(address, "");
        }
        NodeAddress node = address == null ? DirectedRoute.LOCAL : parser.apply(address);
        return _ -> node;
    }

    private void print(EndPort port) {
        if (json()) {
            printJson(Json.object(
                    "gid",
                    port.gid(),
                    "portGuid",
                    port.guid(),
                    "lid",
                    port.lid(),
                    "lastLid",
                    port.lastLid(),
                    "lmc",
                    port.lmc()));
            return;
        }
        boolean lidsChosen = showLids || decimal;
        if (showGid || !lidsChosen) {
            out().print("GID " + port.gid() + " ");
        }
        if (lidsChosen || !showGid) {
            out().print("LID start " + text(port.lid()) + " end " + text(port.lastLid()));
        }
        out().println();
    }

    private String text(Lid lid) {
        return decimal ? lid.toString() : Numbers.hex(lid.value(), 1);
    }
}
