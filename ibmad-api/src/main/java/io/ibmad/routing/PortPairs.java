package io.ibmad.routing;

import io.ibmad.topology.Port;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of ordered pairs of end ports. It may hold a hundred million, so it makes each pair only when asked. */
public final class PortPairs {
    /** Two different end ports. */
    public record Pair(Port source, Port destination) {}

    private final List<Port> ends;
    private final List<List<Port>> sourcesByVertex;
    private final List<BitSet> verticesByDestination;
    private final long count;

    PortPairs(RouteGraph graph, List<BitSet> verticesByDestination) {
        this.ends = graph.ends;
        this.sourcesByVertex = graph.sources;
        this.verticesByDestination = verticesByDestination;
        long sum = 0;
        for (int destination = 0; destination < ends.size(); destination++) {
            BitSet vertices = verticesByDestination.get(destination);
            for (int vertex = vertices.nextSetBit(0); vertex >= 0; vertex = vertices.nextSetBit(vertex + 1)) {
                sum += graph.weight(vertex, destination);
            }
        }
        count = sum;
    }

    /** How many pairs there are. */
    public long count() {
        return count;
    }

    /** The pairs, by destination. */
    public Stream<Pair> stream() {
        return IntStream.range(0, ends.size()).boxed().flatMap(this::pairsTo);
    }

    private Stream<Pair> pairsTo(int index) {
        Port destination = ends.get(index);
        List<Port> own = destination.planes();
        return verticesByDestination.get(index).stream()
                .mapToObj(sourcesByVertex::get)
                .flatMap(List::stream)
                .filter(source -> !own.contains(source))
                .map(source -> new Pair(source, destination));
    }

    /** Prints the count. */
    @Override
    public String toString() {
        return count + (count == 1 ? " pair" : " pairs");
    }
}
