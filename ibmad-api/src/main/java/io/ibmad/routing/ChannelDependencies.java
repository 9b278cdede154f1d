package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.topology.Port;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Which channels wait for credits from which: one waits for another if some route takes them in turn. */
final class ChannelDependencies {
    /** Room for each port of the switch that a channel leads to. */
    private static final int WORDS = 256 / Long.SIZE;

    private final RouteGraph graph;
    private final long[] waitsFor;

    ChannelDependencies(RouteGraph graph) {
        this.graph = graph;
        waitsFor = new long[graph.channels.size() * WORDS];
    }

    void add(int channel, int nextChannel) {
        int bit = nextChannel - graph.firstChannel[graph.nextSwitch[channel]];
        waitsFor[channel * WORDS + bit / Long.SIZE] |= 1L << bit;
    }

    private boolean waits(int channel, int bit) {
        return (waitsFor[channel * WORDS + bit / Long.SIZE] & (1L << bit)) != 0;
    }

    /** One cycle from each strongly connected component, found by Kosaraju's two passes. */
    List<CreditLoop> loops() {
        int[] toward = new int[graph.channels.size()];
        Arrays.fill(toward, NONE);
        List<CreditLoop> loops = new ArrayList<>();
        for (int channel : finishingOrder().reversed()) {
            if (toward[channel] == NONE) {
                searchComponent(channel, toward).ifPresent(loops::add);
            }
        }
        return List.copyOf(loops);
    }

    private List<Integer> finishingOrder() {
        List<Integer> finished = new ArrayList<>();
        int[] nextBit = new int[graph.channels.size()];
        BitSet seen = new BitSet();
        Deque<Integer> stack = new ArrayDeque<>();
        for (int root = 0; root < nextBit.length; root = seen.nextClearBit(root)) {
            seen.set(root);
            stack.push(root);
            while (!stack.isEmpty()) {
                int channel = stack.getFirst();
                int to = graph.nextSwitch[channel];
                int bit = nextBit[channel]++;
                if (to == NONE || bit == graph.portCount[to]) {
                    finished.add(stack.pop());
                } else if (waits(channel, bit) && !seen.get(graph.firstChannel[to] + bit)) {
                    seen.set(graph.firstChannel[to] + bit);
                    stack.push(graph.firstChannel[to] + bit);
                }
            }
        }
        return finished;
    }

    /** Searches backwards and breadth first, so the first channel to close a cycle closes a shortest one. */
    private Optional<CreditLoop> searchComponent(int root, int[] toward) {
        int afterRoot = NONE;
        toward[root] = root;
        Deque<Integer> queue = new ArrayDeque<>(List.of(root));
        while (!queue.isEmpty()) {
            int channel = queue.remove();
            Port exit = graph.channels.get(channel);
            for (Port entrance : exit.node().ports()) {
                int earlier = entrance.peer().map(Port::index).orElse(NONE);
                if (earlier != NONE && waits(earlier, exit.number() - 1)) {
                    if (toward[earlier] == NONE) {
                        toward[earlier] = channel;
                        queue.add(earlier);
                    } else if (earlier == root && afterRoot == NONE) {
                        afterRoot = channel;
                    }
                }
            }
        }
        if (afterRoot == NONE) {
            return Optional.empty();
        }
        List<Port> cycle = new ArrayList<>(List.of(graph.channels.get(root)));
        for (int channel = afterRoot; channel != root; channel = toward[channel]) {
            cycle.add(graph.channels.get(channel));
        }
        return Optional.of(new CreditLoop(cycle));
    }
}
