package io.ibmad.cli.topology;

import io.ibmad.address.Guid;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.List;

/** The text of iblinkinfo, in the C tool's columns. */
public final class LinkLines {
    private static final int LID_COLUMNS = 6;
    private static final String UNKNOWN = "?";

    private final boolean oneLine;
    private final boolean withSettings;
    private final StringBuilder text = new StringBuilder();

    LinkLines(boolean oneLine, boolean withSettings) {
        this.oneLine = oneLine;
        this.withSettings = withSettings;
    }

    String of(Node node, List<Port> ports) {
        text.setLength(0);
        if (!oneLine) {
            String type = node.type().equals(NodeType.ROUTER) ? "Router: " : "CA: ";
            text.append(node.isSwitch() ? "Switch: " + guid(node.port(0)) + " " : type);
            text.append(node.name()).append(":\n");
        }
        for (Port port : ports) {
            start(port);
            link(port);
        }
        return text.toString();
    }

    /** A port's line from its LID on, with its peer's GUID, as ibqueryerrors has it. */
    public static String describe(Port port) {
        LinkLines lines = new LinkLines(true, false);
        lines.link(port);
        // That tool has no space between the LID and the port's column.
        return lines.text.deleteCharAt(LID_COLUMNS).toString();
    }

    private void link(Port port) {
        address(port);
        text.append(" ==");
        state(port);
        text.append("==>  ");
        port.peer()
                .ifPresentOrElse(
                        peer -> peer(port, peer),
                        () -> text.append(port.isUp() ? "    \"Port not available\"" : "           [  ] \"\" ( )"));
        text.append('\n');
    }

    private void start(Port port) {
        if (oneLine) {
            text.append(guid(port)).append(" \"");
            right(port.node().name(), 30).append("\" ");
        } else {
            text.append("      ").append(port.node().isSwitch() ? "" : guid(port) + " ");
        }
    }

    private void address(Port port) {
        right(port.lid(), LID_COLUMNS).append(' ');
        right(port.number(), 4).append("[  ]");
    }

    private void state(Port port) {
        LinkStatus status = port.linkStatus().orElse(null);
        text.append('(');
        if (port.isUp()) {
            right(port.width().map(LinkLines::words).orElse(UNKNOWN), 3).append(' ');
            right(port.speed().map(LinkLines::words).orElse(UNKNOWN), 18).append(' ');
        } else {
            text.repeat(' ', 14);
        }
        right(status != null ? status.state() : port.isUp() ? UNKNOWN : "Down", 6)
                .append('/');
        right(status != null ? status.physicalState() : port.isUp() ? "LinkUp" : UNKNOWN, 8)
                .append(')');
        if (withSettings && port.isUp()) {
            port.portInfo()
                    .ifPresent(
                            info -> text.append(" (HOQ:" + info.hoqLife() + " VL_Stall:" + info.vlStallCount() + ")"));
        }
    }

    private void peer(Port port, Port peer) {
        if (oneLine) {
            text.append(guid(peer)).append(' ');
        }
        address(peer);
        text.append(" \"").append(peer.node().name()).append("\" (");
        // The C tool goes by what both ends support, even where an administrator has disabled it.
        LinkModes possible = port.link().flatMap(Link::supported).orElse(LinkModes.NONE);
        LinkWidth widest = possible.widest();
        if (port.width().filter(width -> width.compareTo(widest) < 0).isPresent()) {
            text.append("Could be ").append(words(widest));
        }
        text.append(' ');
        LinkSpeed fastest = possible.fastest();
        port.speed()
                .filter(speed -> speed.compareTo(fastest) < 0)
                .ifPresent(speed -> text.append("Could be ").append(shortfall(speed, fastest)));
        text.append(')');
    }

    private static String shortfall(LinkSpeed active, LinkSpeed possible) {
        if (!possible.equals(LinkSpeed.FDR10)) {
            return words(possible);
        }
        return active.equals(LinkSpeed.QDR) ? "FDR10 (Found link at QDR but expected speed is FDR10)" : "FDR10";
    }

    private static String words(LinkWidth width) {
        return width.isKnown() ? width.lanes() + "X" : width.toString();
    }

    private static String words(LinkSpeed speed) {
        if (speed.equals(LinkSpeed.FDR10)) {
            return "10.0 Gbps (FDR10)";
        }
        return speed.isKnown() ? speed.signalledGbps() + " Gbps" : speed.toString();
    }

    private static Guid guid(Port port) {
        return port.guid().orElse(port.node().guid());
    }

    private StringBuilder right(Object value, int width) {
        String word = value.toString();
        return text.repeat(' ', Math.max(0, width - word.length())).append(word);
    }
}
