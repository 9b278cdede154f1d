package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.address.NodeAddress;
import io.ibmad.attribute.Field;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Given;
import io.ibmad.cli.support.KeyDisplay;
import io.ibmad.cli.support.NodeAddressing;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortAttributes;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows or changes the state of a port and its link. */
@Command(
        name = "ibportstate",
        description = "Show or change the state, speed and width of a port.",
        footer = {
            "%nOne action: query (the default), enable or on, disable or off, reset, down, arm, active.",
            "Settings, each with a number: speed, espeed, fdr10, width, vls, mtu, lid, smlid, lmc,",
            "mkey, mkeylease, mkeyprot. Speeds and widths are masks, and apply from the next reset."
        })
public final class IbportstateCommand extends FabricTool {
    @Mixin
    private NodeAddressing addressing = new NodeAddressing();

    @Mixin
    private KeyDisplay keys = new KeyDisplay();

    @Option(names = "--force", description = "Make a change even if it may cut the path by which to undo it.")
    private boolean force;

    @Parameters(index = "0", paramLabel = "ADDRESS", description = "The node.")
    private String address = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port.")
    private String portNumber = "";

    @Parameters(index = "2..*", paramLabel = "OPERATION", description = "What to do; see below.")
    private List<String> words = new ArrayList<>();

    private final Map<String, @Nullable Object> document = Json.object();

    @Override
    public Integer call() {
        Given<Integer> givenPort = addressing.portNumber(address, portNumber);
        PortOperations operations = new PortOperations(words, key -> parseKey("new M_Key", key));
        Given<NodeAddress> target = operations.isQuery()
                ? addressing.node(address, portNumber)
                : addressing.nodeToChange(address, portNumber);
        try (Fabric fabric = operations.isQuery() ? open() : open(builder().allowWrites())) {
            Destination node = Destination.of(target.in(fabric), fabric);
            int number = givenPort.in(fabric);
            PortAttributes port = fabric.subnet().port(node.address(), number);
            if (operations.setsKeyFields() && !port.isEndPort()) {
                throw new IllegalArgumentException("a switch keeps its M_Key settings on port 0");
            }
            say((operations.isQuery() ? "" : "Initial ") + (port.node().isSwitch() ? "Switch" : "CA/RT")
                    + " PortInfo:");
            show("port", node, number, port);
            if (!operations.isQuery()) {
                change(fabric, node, number, port, operations);
            } else if (!port.isEndPort() && port.info().portState().isActive()) {
                attempt(() -> compareWithPeer(fabric, node.behind(number, fabric), port.link()));
            }
        }
        if (json()) {
            printJson(document);
        }
        return exitStatus(false);
    }

    private void change(Fabric fabric, Destination node, int number, PortAttributes port, PortOperations operations) {
        if (operations.enablesInVain(port.info())) {
            say("Port is already in enable state");
            if (!operations.hasSettings()) {
                return;
            }
        }
        PortChange change = operations.changeFor(port.info());
        PortInfo after = fabric.subnet().change(node.address(), number, force ? change.forced() : change);
        if (operations.disables()) {
            say("Disable may be irreversible");
        }
        if (change.fdr10().isPresent()) {
            say("\nAfter MLNXExtendedPortInfo set:");
            attempt(() -> showVendor(
                    node, number, fabric.subnet().get(MellanoxExtendedPortInfo.TYPE, node.address(), number)));
        }
        say("\nAfter PortInfo set:");
        showInfo(node, number, port, after);
        document.put("after", PortJson.of(after, keys.shown()));
    }

    private void compareWithPeer(Fabric fabric, Destination node, LinkStatus link) {
        int number = fabric.subnet().get(NodeInfo.TYPE, node.address()).localPortNum();
        PortAttributes peer = fabric.subnet().port(node.address(), number);
        say("Peer PortInfo:");
        show("peer", node, number, peer);
        LinkModes possible = link.enabledWith(peer.link());
        if (link.width().compareTo(possible.widest()) < 0) {
            warn("the link runs at " + link.width() + ", but both ports have " + possible.widest() + " enabled");
        }
        if (link.speed().isKnown() && link.speed().compareTo(possible.fastest()) < 0) {
            warn("the link runs at " + link.speed() + ", but both ports have " + possible.fastest() + " enabled");
        }
    }

    private void show(String role, Destination node, int number, PortAttributes port) {
        showInfo(node, number, port, port.info());
        port.mellanox().ifPresent(vendor -> showVendor(node, number, vendor));
        if (port.link().isUp() && port.link().speed().equals(LinkSpeed.NONE)) {
            warnOfMissing("Port " + number + " of " + node + " did not say at which speed it runs.");
        }
        if (json()) {
            document.put(role, PortJson.of(port, keys.shown()));
        }
    }

    private void showInfo(Destination node, int number, PortAttributes port, PortInfo info) {
        say("# Port info: " + node + " port " + number + "\n"
                + info.dump(linkFields(port), keys.shown()).stripTrailing());
    }

    private void showVendor(Destination node, int number, MellanoxExtendedPortInfo vendor) {
        say("# MLNX ext Port info: " + node + " port " + number + "\n"
                + vendor.dump().stripTrailing());
    }

    private static List<Field<PortInfo>> linkFields(PortAttributes port) {
        List<Field<PortInfo>> fields = new ArrayList<>(List.of(
                PortInfo.PORT_STATE,
                PortInfo.PHYSICAL_STATE,
                PortInfo.LID,
                PortInfo.MASTER_SM_LID,
                PortInfo.LMC,
                PortInfo.LINK_WIDTH_SUPPORTED,
                PortInfo.LINK_WIDTH_ENABLED,
                PortInfo.LINK_WIDTH_ACTIVE,
                PortInfo.LINK_SPEED_SUPPORTED,
                PortInfo.LINK_SPEED_ENABLED,
                PortInfo.LINK_SPEED_ACTIVE));
        if (port.endPort().has(PortCapability.EXTENDED_SPEEDS)) {
            Collections.addAll(
                    fields,
                    PortInfo.LINK_SPEED_EXT_SUPPORTED,
                    PortInfo.LINK_SPEED_EXT_ENABLED,
                    PortInfo.LINK_SPEED_EXT_ACTIVE);
        }
        if (port.endPort().has(PortCapability.EXTENDED_SPEEDS_2)) {
            Collections.addAll(
                    fields,
                    PortInfo.LINK_SPEED_EXT_SUPPORTED_2,
                    PortInfo.LINK_SPEED_EXT_ENABLED_2,
                    PortInfo.LINK_SPEED_EXT_ACTIVE_2);
        }
        if (port.isEndPort()) {
            Collections.addAll(fields, PortInfo.M_KEY, PortInfo.M_KEY_LEASE_PERIOD, PortInfo.M_KEY_PROTECT_BITS);
        }
        return fields;
    }

    private void say(String lines) {
        if (!json()) {
            out().println(lines);
        }
    }
}
