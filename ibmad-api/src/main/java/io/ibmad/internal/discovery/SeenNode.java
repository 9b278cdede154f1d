package io.ibmad.internal.discovery;

import io.ibmad.address.DirectedRoute;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.topology.Gap;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What a walk has learnt about one node. */
final class SeenNode {
    NodeInfo info;
    DirectedRoute route;

    /** By number. On an end node, port 0 is unused. */
    final SeenPort[] ports;

    String description = "";
    /** Whether it has left a mandatory question unanswered. */
    boolean fellSilent;

    boolean hasAnsweredMellanox;
    boolean ignoresMellanox;
    boolean lacksFdr10;

    /** Whether a contradiction hints at a second node with this GUID. */
    boolean suspect;

    /** Where {@link #description} was read. */
    @Nullable
    SeenPort describedAt;

    @Nullable
    SwitchInfo switchInfo;

    @Nullable
    Gap firstFailure;

    private final Queue<Runnable> waiting = new ArrayDeque<>(0);
    private int requests;

    SeenNode(NodeInfo info, DirectedRoute route) {
        this.info = info;
        this.route = route;
        ports = new SeenPort[info.numPorts() + 1];
        for (int number = 0; number < ports.length; number++) {
            ports[number] = new SeenPort(this, number);
        }
    }

    boolean isSwitch() {
        return info.isSwitch();
    }

    /** Has this switch asked by another route from now on, which enters it by this port. */
    void reroute(DirectedRoute shorter, int arrival) {
        route = shorter;
        info = info.toBuilder().set(NodeInfo.LOCAL_PORT_NUM, arrival).build();
        for (SeenPort port : ports) {
            port.route = shorter;
        }
    }

    /** Whether another NodeInfo with this node's GUID can have come from the same device. */
    boolean matches(NodeInfo other) {
        return info.nodeType().equals(other.nodeType())
                && info.numPorts() == other.numPorts()
                && info.deviceId() == other.deviceId()
                && info.systemImageGuid().equals(other.systemImageGuid())
                && (!isSwitch() || info.portGuid().equals(other.portGuid()));
    }

    /** The engine takes each route for an agent of its own, so requests by different routes take turns here. */
    void whenIdle(Runnable submission) {
        waiting.add(submission);
        runWaiting();
    }

    void requestBegan() {
        requests++;
    }

    void requestEnded() {
        requests--;
        runWaiting();
    }

    private void runWaiting() {
        // A silent node cannot be overloaded, and waiting for it once for each cable would multiply the timeouts.
        while ((requests == 0 || fellSilent) && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }
}
