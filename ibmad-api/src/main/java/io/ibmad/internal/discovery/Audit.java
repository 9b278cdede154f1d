package io.ibmad.internal.discovery;

import io.ibmad.address.DirectedRoute;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The questions that can be chosen only once all earlier ones are answered. Each is asked at most once of a port, so
 * the walk ends.
 *
 * <p>The walk probes a cable from one end, and takes the other end on trust. That goes wrong if two switches have the
 * same GUID:
 *
 * <pre>
 * leaf 1 ---- port 3 [switch X] port 4 ---- host
 * leaf 2 ---- port 4 [a second switch with X's GUID]
 * </pre>
 *
 * The probe from leaf 2 seems to arrive at port 4 of X. If X's own port 4 is down or has been probed, that is a plain
 * contradiction. It hides only where X's port 4 is never probed, because it seems to be known already. So among a
 * switch's neighbouring ports that lead to switches, the first and the last are probed from both ends, and so is a cable
 * whose ends disagree about its state or width.
 */
final class Audit {
    private Audit() {}

    static void run(Walk walk, List<SeenNode> nodes) {
        retryTooFar(walk, nodes);
        for (SeenNode node : nodes) {
            for (SeenPort port : node.ports) {
                port.markPeerAsFound();
                SeenPort found = port.peer;
                if (found != null && port.isContradicted()) {
                    // A cable that was moved or pulled meanwhile looks like a twin, but not when asked again.
                    found.node.suspect = true;
                    recheck(walk, port);
                    recheck(walk, found);
                    recheck(walk, found.foundFrom);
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

    /** A switch keeps the route that reached it first. If that was a long way round, a shorter one may reach further. */
    private static void retryTooFar(Walk walk, List<SeenNode> nodes) {
        List<SeenPort> tooFar = nodes.stream()
                .flatMap(node -> Stream.of(node.ports))
                .filter(port -> port.isTooFar)
                .toList();
        Queue<SeenNode> shortened = new ArrayDeque<>(tooFar.isEmpty() ? List.of() : nodes);
        for (SeenNode node = shortened.poll(); node != null; node = shortened.poll()) {
            for (SeenPort port : node.ports) {
                SeenPort far = port.peer != null ? port.peer : port.foundFrom;
                if (node.isSwitch()
                        && far != null
                        && far.node.isSwitch()
                        && !port.isContradicted()
                        && far.node.route.hopCount() > node.route.hopCount() + 1) {
                    far.node.reroute(node.route.then(port.number), far.number);
                    shortened.add(far.node);
                }
            }
        }
        tooFar.stream()
                .filter(port -> port.node.route.hopCount() < DirectedRoute.MAX_HOPS)
                .forEach(walk::probe);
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
        return port.foundFrom == null
                || port.node.suspect
                || port.differsFrom(port.foundFrom)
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
