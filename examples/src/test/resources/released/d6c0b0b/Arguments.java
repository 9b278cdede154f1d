package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.testkit.SimulatedFabric;
import java.util.Arrays;
import java.util.List;

/** The command line of an example: {@code --sim} for the simulated fabric, and the example's own words. */
record Arguments(boolean simulated, List<String> words) {
    static Arguments of(String... args) {
        List<String> words =
                Arrays.stream(args).filter(word -> !word.equals("--sim")).toList();
        return new Arguments(words.size() < args.length, words);
    }

    Fabric openFabric() {
        return simulated ? Fabric.open(SimulatedFabric.demoInRealTime().port()) : Fabric.open();
    }

    int number(int index, int otherwise) {
        return index < words.size() ? Integer.decode(words.get(index)) : otherwise;
    }
}
