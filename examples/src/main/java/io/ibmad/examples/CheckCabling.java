package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Saves the cabling on its first run, and reports what has changed on later ones: {@code CheckCabling [FILE]}. */
final class CheckCabling {
    void main(String[] args) throws IOException {
        Arguments arguments = Arguments.of(args);
        Path file = Path.of(
                arguments.words().isEmpty() ? "fabric.topo" : arguments.words().getFirst());
        try (Fabric fabric = arguments.openFabric()) {
            Topology live = fabric.discover();
            live.gaps().forEach(IO::println);
            if (Files.notExists(file)) {
                if (!live.gaps().isEmpty()) {
                    IO.println("Not saved: a reference must have no gaps");
                    return;
                }
                TopologyFile.write(live, file);
                IO.println("Saved " + live.links().size() + " cables in " + file);
                return;
            }
            List<Difference> differences = Difference.between(TopologyFile.read(file), live);
            differences.forEach(IO::println);
            IO.println(differences.size() + " differences");
        }
    }
}
