package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the published modules to their shape. */
class PackagesTest {
    private static final Pattern SOURCE = Pattern.compile("\\.\\./ibmad-\\w+/src/main/java/(io/.*)/[\\w-]+\\.java");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (?:static )?(io\\.ibmad[a-z.]*)\\.[A-Z]");

    @Test
    void eachPackageIsDescribedAndDependenciesRunOneWay() throws IOException {
        Map<String, Set<String>> uses = new TreeMap<>();
        try (Stream<Path> files = Files.walk(Path.of(".."))) {
            for (Path file : files.filter(
                            path -> SOURCE.matcher(path.toString()).matches())
                    .toList()) {
                assertThat(file.resolveSibling("package-info.java")).exists();
                String name =
                        whole(SOURCE.matcher(file.toString()).replaceFirst("$1").replace('/', '.'));
                Set<String> used = uses.computeIfAbsent(name, _ -> new TreeSet<>());
                IMPORT.matcher(Files.readString(file)).results().forEach(match -> used.add(whole(match.group(1))));
                used.remove(name);
            }
        }
        assertThat(uses).containsKey("io.ibmad");
        // Host.local() names its implementation, as any interface with a factory does.
        uses.get("io.ibmad.transport").remove("io.ibmad.internal.umad");
        // Peeling off whatever uses nothing that is left, and whatever nothing uses, leaves only the cycles.
        boolean peeled = true;
        while (peeled) {
            peeled = uses.values().removeIf(used -> Collections.disjoint(used, uses.keySet()))
                    || uses.keySet().removeIf(name -> uses.values().stream().noneMatch(used -> used.contains(name)));
        }
        uses.values().forEach(used -> used.retainAll(uses.keySet()));
        assertThat(uses).as("packages in cycles").isEmpty();
    }

    /** The package {@code io.ibmad.internal.codec.X} is the hidden part of {@code io.ibmad.X}, so the two count as one. */
    private static String whole(String name) {
        return name.replace("io.ibmad.internal.codec.", "io.ibmad.");
    }

    @Test
    void healthChecksSendNothingAndTheirEvidenceComesThroughTheSurvey() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../ibmad-api/src/main/java/io/ibmad/internal/health"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content()
                            .doesNotContainPattern(
                                    file.getParent().endsWith("evidence")
                                            ? "\\.(subnet|performance|raw|engine)\\(\\)"
                                            : "import io\\.ibmad\\.(Fabric|Survey|internal\\.survey)"));
        }
    }
}
