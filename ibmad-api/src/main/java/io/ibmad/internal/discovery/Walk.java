package io.ibmad.internal.discovery;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.engine.Job;
import io.ibmad.internal.engine.Request;
import io.ibmad.internal.engine.Targets;
import io.ibmad.internal.smp.Ports;
import io.ibmad.mad.Method;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One discovery. Each reply submits the requests that it makes possible, so the engine always has many nodes to spread
 * its window over. A node is read once, and a cable is probed from one end; whenever nothing is left to ask, the {@link
 * Audit} may want a few more.
 *
 * <p>It sends NodeInfo for each cable, SwitchInfo for each switch, NodeDescription for each switch and each port that
 * an end node is reached at, PortInfo for those ports and all ports of switches, and Mellanox ExtendedPortInfo for each
 * port at QDR on a device that knows FDR10. The agent window limits the requests to each known node. A NodeInfo sent
 * down an unexplored cable comes on top of that, because nobody knows yet where it leads.
 *
 * <p>A duplicate node GUID shows as a port with two different peers, or a node with two different NodeInfos. Both ends
 * are asked again before it is reported, since a cable that is moved during the walk looks the same. A node that leaves
 * several questions unanswered has one gap, which names the first.
 */
final class Walk extends Job {
    private final Targets targets;
    private final boolean endsAtFirstCable;
    private final Map<Guid, SeenNode> nodes = new LinkedHashMap<>();
    private final AtomicInteger nodesFound = new AtomicInteger();
    private final AtomicInteger requestsEnded = new AtomicInteger();
    private int openRequests;
    private @Nullable SeenPort origin;
    private @Nullable IbmadException localFailure;

    /** Prepares a walk from the local port. One that ends at the first cable reads no other port of the switch there. */
    Walk(Targets targets, boolean endsAtFirstCable) {
        this.endsAtFirstCable = endsAtFirstCable;
        this.targets = targets;
    }

    /** The nodes found so far. Any thread may ask. */
    int nodesFound() {
        return nodesFound.get();
    }

    /** The requests that have ended so far. Any thread may ask. */
    int requestsEnded() {
        return requestsEnded.get();
    }

    /** The result, once the job has ended. Throws if not even the local node answered. */
    Topology topology() {
        if (localFailure != null) {
            throw localFailure;
        }
        return Assembly.of(nodes.values(), requireNonNull(origin));
    }

    @Override
    protected void start() {
        new Probe(null, DirectedRoute.LOCAL, null).send();
    }

    /** Asks who is beyond a port. Nobody knows which node's queue that joins, unless another probe has found the port. */
    void probe(SeenPort port) {
        port.probed = true;
        DirectedRoute route = requireNonNull(port.route);
        SeenPort expected = port.peer != null ? port.peer : port.foundFrom;
        port.isTooFar = route.hopCount() == DirectedRoute.MAX_HOPS;
        if (port.isTooFar) {
            String problem = "a directed route has at most " + DirectedRoute.MAX_HOPS + " hops";
            IbmadException cause = new NotFoundException(
                    "look beyond", port.id().toString(), problem, "Discover from a more central node");
            port.probeFailure = new Gap.UnknownPeer(port.id(), route, cause);
        } else if (expected == null) {
            new Probe(port, route.then(port.number), null).send();
        } else {
            expected.node.whenIdle(new Probe(port, route.then(port.number), expected.node)::send);
        }
    }

    /** Reads a port's state again, and probes it again if it is up. */
    void recheck(SeenPort port) {
        port.rechecked = true;
        port.node.whenIdle(new PortRead(port)::send);
    }

    /** Asks whether a link that claims QDR is FDR10, unless the node has ignored that question. */
    void askMellanox(SeenPort port) {
        port.askedMellanox = true;
        port.node.whenIdle(() -> {
            if (!port.node.ignoresMellanox) {
                new MellanoxRead(port).send();
            }
        });
    }

    private void arrive(@Nullable SeenPort from, DirectedRoute route, NodeInfo info) {
        SeenNode known = nodes.get(info.nodeGuid());
        if (from != null && known != null && !known.matches(info)) {
            from.sees(null);
            from.probeFailure = new Gap.DuplicateGuid(
                    from.id(), info.nodeGuid(), new PortId(info.nodeGuid(), known.info.localPortNum()));
            return;
        }
        SeenNode node = known != null ? known : new SeenNode(info, route);
        SeenPort port = node.ports[from == null && node.isSwitch() ? 0 : info.localPortNum()];
        if (from == null) {
            origin = port;
        } else {
            from.sees(port);
        }
        if (!node.isSwitch() && port.route == null) {
            port.route = route;
            port.guid = info.portGuid();
            node.whenIdle(() -> {
                new PortRead(port).send();
                new DescriptionRead(port).send();
            });
        }
        if (known == null) {
            nodes.put(info.nodeGuid(), node);
            nodesFound.setRelease(nodes.size());
            port.probed = from != null;
            if (node.isSwitch()) {
                readSwitch(node, port);
            }
        }
    }

    private void readSwitch(SeenNode node, SeenPort arrival) {
        node.ports[0].guid = node.info.portGuid();
        for (SeenPort port : node.ports) {
            port.route = node.route;
            if (!endsAtFirstCable || port.number == 0 || port == arrival) {
                new PortRead(port).send();
            }
        }
        new Read<>(arrival, SwitchInfo.TYPE, 0) {
            @Override
            void take(SwitchInfo answer) {
                node.switchInfo = answer;
            }
        }.send();
        new DescriptionRead(arrival).send();
    }

    /** One Get of the walk. */
    private abstract class Ask<A extends Attribute<A>> extends Request {
        final DirectedRoute route;
        private final AttributeType<A> type;
        private final @Nullable SeenNode answerer;

        Ask(DirectedRoute route, AttributeType<A> type, int modifier, @Nullable SeenNode answerer) {
            super(targets.subnet(route), Method.GET, type.id(), modifier);
            this.route = route;
            this.type = type;
            this.answerer = answerer;
        }

        abstract void take(A answer);

        abstract void miss(IbmadException cause);

        final void send() {
            openRequests++;
            if (answerer != null) {
                answerer.requestBegan();
            }
            submit(this);
        }

        @Override
        protected final String operation() {
            return "get " + type + " of";
        }

        @Override
        protected final void onReply(byte[] mad, int length) {
            take(type.decode(mad, dataOffset()));
            end();
        }

        @Override
        protected final void onFailure(IbmadException failure) {
            if (answerer != null && failure instanceof MadTimeoutException && !isOptional()) {
                answerer.fellSilent = true;
            }
            miss(failure);
            end();
        }

        private void end() {
            requestsEnded.incrementAndGet();
            if (answerer != null) {
                answerer.requestEnded();
            }
            if (--openRequests == 0) {
                Audit.run(Walk.this, List.copyOf(nodes.values()));
            }
        }
    }

    private final class Probe extends Ask<NodeInfo> {
        private final @Nullable SeenPort from;

        Probe(@Nullable SeenPort from, DirectedRoute route, @Nullable SeenNode expected) {
            super(route, NodeInfo.TYPE, 0, expected);
            this.from = from;
        }

        @Override
        void take(NodeInfo info) {
            int arrival = info.localPortNum();
            if (!info.hasPort(arrival) || (arrival == 0 && from != null)) {
                throw malformed("the node says that it was reached at port " + arrival + " of " + info.numPorts());
            }
            arrive(from, route, info);
        }

        @Override
        void miss(IbmadException cause) {
            if (from == null) {
                localFailure = cause;
            } else {
                from.sees(null);
                from.probeFailure = new Gap.UnknownPeer(from.id(), route, cause);
            }
        }
    }

    /** A Get at a node that has been identified, by the route to one of its ports. */
    private abstract class Read<A extends Attribute<A>> extends Ask<A> {
        final SeenPort port;

        Read(SeenPort port, AttributeType<A> type, int modifier) {
            super(requireNonNull(port.route), type, modifier, port.node);
            this.port = port;
        }

        @Override
        void miss(IbmadException cause) {
            if (port.node.firstFailure == null) {
                port.node.firstFailure = new Gap.Unanswered(port.id(), route, cause);
            }
        }
    }

    private final class PortRead extends Read<PortInfo> {
        PortRead(SeenPort port) {
            super(port, PortInfo.TYPE, port.number);
        }

        @Override
        void take(PortInfo answer) {
            port.info = answer;
            if (!port.isUp()) {
                port.sees(null);
            } else if (port.canProbe() && (port.rechecked || (!port.probed && port.foundFrom == null))) {
                probe(port);
            }
        }
    }

    /** An end node is asked at each port, since nothing else tells two ports of one adapter from twin adapters. */
    private final class DescriptionRead extends Read<NodeDescription> {
        DescriptionRead(SeenPort port) {
            super(port, NodeDescription.TYPE, 0);
        }

        @Override
        void take(NodeDescription answer) {
            SeenNode node = port.node;
            if (node.describedAt == null) {
                node.describedAt = port;
                node.description = answer.text();
            } else {
                port.isOfTwin = !answer.text().equals(node.description);
            }
        }
    }

    private final class MellanoxRead extends Read<MellanoxExtendedPortInfo> {
        MellanoxRead(SeenPort port) {
            super(port, MellanoxExtendedPortInfo.TYPE, port.number);
        }

        @Override
        protected boolean isOptional() {
            return true;
        }

        @Override
        void take(MellanoxExtendedPortInfo answer) {
            port.mellanox = answer;
            port.node.hasAnsweredMellanox = true;
        }

        @Override
        void miss(IbmadException cause) {
            port.node.ignoresMellanox = true;
            port.node.lacksFdr10 = !port.node.hasAnsweredMellanox && Ports.rulesOutFdr10(cause);
            if (port.node.hasAnsweredMellanox) {
                super.miss(cause);
            }
        }
    }
}
