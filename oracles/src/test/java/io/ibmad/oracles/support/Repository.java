package io.ibmad.oracles.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Files in and beside the working copy. */
public final class Repository {
    private Repository() {}

    /** The top of the working copy. */
    public static Path root() {
        Path directory = Path.of("").toAbsolutePath();
        while (!Files.isDirectory(directory.resolve("ibmad-codec"))) {
            directory = directory.getParent();
        }
        return directory;
    }

    /** One of the project's scripts. */
    public static Path script(String name) {
        return root().resolve("scripts").resolve(name);
    }

    /** A small fabric whose GUIDs and LIDs tests can name, such as {@code 4-hosts.topo}. */
    public static Path fabric(String name) {
        return root().resolve("oracles/src/test/resources/fabrics").resolve(name);
    }

    /**
     * A file from a real cluster, such as {@code topologies/2005-openib-sdr.topo}. These belong to others, so they lie
     * outside the repository: in {@code IBMAD_DATA} or else {@code ../shared/data}. Skips the test if it is absent.
     */
    public static Path sharedData(String name) {
        Path file = root().resolve(System.getenv().getOrDefault("IBMAD_DATA", "../shared/data"))
                .resolve(name)
                .normalize();
        assumeTrue(Files.exists(file), file + " is absent");
        return file;
    }
}
