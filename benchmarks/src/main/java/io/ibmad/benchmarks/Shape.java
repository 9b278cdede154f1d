package io.ibmad.benchmarks;

import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.topology.file.TopologyText;

/** Prints a fabric for ibsim to load: {@code Shape fat-tree HOSTS RADIX}, {@code Shape torus} or {@code Shape dragonfly}. */
public final class Shape {
    private Shape() {}

    public static void main(String[] args) {
        SimulationBuilder shape = switch (args[0]) {
            case "fat-tree" -> SimulatedFabric.builder().fatTree(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
            case "torus" -> SimulatedFabric.builder().torus(2, 4, 4, 4);
            case "dragonfly" -> SimulatedFabric.builder().dragonfly(17, 8, 4);
            default -> throw new IllegalArgumentException("unknown shape: " + args[0]);
        };
        System.out.print(TopologyText.standard(shape.build().topology()));
    }
}
