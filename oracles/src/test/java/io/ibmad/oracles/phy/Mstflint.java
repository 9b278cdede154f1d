package io.ibmad.oracles.phy;

import io.ibmad.oracles.support.Tools;
import java.nio.file.Files;
import java.nio.file.Path;

/** NVIDIA's open tools, as {@code scripts/unpack-mstflint} leaves them. */
final class Mstflint {
    private Mstflint() {}

    static Path file(String name) {
        Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"));
        Path file = cache.resolve("ibmad/mstflint").resolve(name);
        Tools.require(Files.exists(file), file + " is absent: run scripts/unpack-mstflint");
        return file;
    }
}
