package io.ibmad.internal.discovery;

import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The questions that can be chosen only once all earlier ones are answered. Each is asked at most once of a port, so
 * the walk ends.
 *
 * <p>A cable that is probed from one end is taken on trust at the other. Were the node there a twin of a known switch,
 * with the same GUID, the cable would be drawn to the wrong one. Where the known switch's port is down or leads to
 * another switch, that shows as a contradiction. It would hide only where the port leads to a host, so the first and
 * last of each row of cables to switches are probed from both ends, and so is a cable whose ends
 * disagree.
 */
final class Audit {
    private Audit() {}

    static void run(Walk walk, List<SeenNode> nodes) {
        for (SeenNode node : nodes) {
            for (SeenPort port : node.ports) {
                port.claimPeer();
                SeenPort claimed = port.peer;
                if (claimed != null && port.isContradicted()) {
                    // A cable that was moved or pulled meanwhile looks like a twin, but not when asked again.
                    claimed.node.suspect = true;
                    recheck(walk, port);
                    recheck(walk, claimed);
                    recheck(walk, claimed.claimant);
                }
            }
        }
        for (SeenNode node : nodes) {
            for (SeenPort port : node.ports) {
                if (needsProbe(port)) {
                    walk.probe(port);
                }
                if (!port.askedMellanox && mayBeFdr10(port)) {
                    walk.askMellanox(port);
                }
            }
        }
    }

    private static void recheck(Walk walk, @Nullable SeenPort port) {
        if (port != null && !port.rechecked) {
            walk.recheck(port);
        }
    }

    private static boolean needsProbe(SeenPort port) {
        if (port.probed || port.rechecked || !port.isUp() || !port.node.isSwitch()) {
            return false;
        }
        SeenPort[] row = port.node.ports;
        return port.claimant == null
                || port.node.suspect
                || port.differsFrom(port.claimant)
                || port.number == row.length - 1
                || !row[port.number - 1].leadsToSwitch()
                || !row[port.number + 1].leadsToSwitch();
    }

    private static boolean mayBeFdr10(SeenPort port) {
        PortInfo endPort = port.endPortInfo();
        return port.number != 0
                && port.info != null
                && endPort != null
                && port.info.mayBeFdr10(endPort)
                && MellanoxExtendedPortInfo.isKnownTo(port.node.info);
    }
}
