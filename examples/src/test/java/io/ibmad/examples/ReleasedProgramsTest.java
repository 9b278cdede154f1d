package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ibmad.examples.ExamplesTest.Examples;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * A program that follows the docs of a release keeps working. If one of these fails, mend the library. Only where users
 * gain by the break, give the upgrade step in CHANGELOG.md and repeat it in {@link #UPGRADES}.
 */
class ReleasedProgramsTest {
    /** Released text, and what replaces it. The changelog must quote both. */
    private static final Map<String, String> UPGRADES = Map.of();

    private static final Path RELEASE = Path.of("src/test/resources/released/d6c0b0b");
    private static final Pattern HEADING_OR_SNIPPET =
            Pattern.compile("(?ms)^## (?<page>[^\n]*)|^```java\n(?<imports>(?:import [^\n]*\n)*)(?<body>.*?)^```");

    private static final String TEMPLATE = """
            IMPORTS
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;

            public class NAME extends io.ibmad.examples.Surroundings {
                void asPublished() throws Exception {
                    PUBLISHED
                }

                @Override
                protected void snippet() throws Exception {
                    SIMULATED
                }
            }
            """;

    @TempDir
    Path directory;

    @TestFactory
    Stream<DynamicTest> snippetsCompileAndRun() throws IOException {
        Map<String, String> sources = new LinkedHashMap<>();
        String page = "";
        for (Matcher found = HEADING_OR_SNIPPET.matcher(upgraded(RELEASE.resolve("snippets.md"))); found.find(); ) {
            if (found.group("page") != null) {
                page = found.group("page").replaceAll("\\W", "_");
            } else {
                String name = page + "_" + sources.size();
                sources.put(name, source(name, found.group("imports"), found.group("body")));
            }
        }
        assertThat(sources).hasSize(59);
        URLClassLoader loader = Programs.compile(sources, directory);
        return sources.keySet().stream().map(name -> dynamicTest(name, () -> run(loader, name, sources.get(name))));
    }

    @Test
    void aFalseAssertionInASnippetFails() throws IOException {
        String source = source("Wrong", "", "assert lid < 0;");
        try (URLClassLoader loader = Programs.compile(Map.of("Wrong", source), directory)) {
            assertThatThrownBy(() -> run(loader, "Wrong", source)).isExactlyInstanceOf(AssertionError.class);
        }
    }

    @Test
    void examplesCompileAndRun() throws Exception {
        Map<String, String> sources = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(RELEASE)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".java")).toList()) {
                // In their own package, today's examples would hide them.
                sources.put(
                        file.getFileName().toString().replace(".java", ""),
                        upgraded(file).replace("package io.ibmad.examples;", "package released;"));
            }
        }
        try (URLClassLoader loader = Programs.compile(sources, directory)) {
            new Examples(loader, "released").checkThoseOfTheFirstRelease(directory);
        }
    }

    /** The snippet is compiled as it was published, and run with a simulated host and a directory of its own. */
    private static String source(String name, String imports, String body) {
        String simulated = body.replaceAll("\\bFabric\\.builder\\(\\)", "Fabric.builder().host(thisHost)")
                .replaceAll("Fabric\\.open\\((?=[\")])", "Fabric.builder().host(thisHost).open(")
                .replace("Host.local()", "thisHost")
                .replace("Path.of(", "workingDirectory.resolve(");
        return TEMPLATE.replace("IMPORTS", imports)
                .replace("NAME", name)
                .replace("PUBLISHED", body)
                .replace("SIMULATED", simulated);
    }

    private void run(ClassLoader loader, String name, String source) {
        assertTimeoutPreemptively(
                Duration.ofMinutes(2),
                () -> Programs.output(() -> {
                    Surroundings snippet = (Surroundings)
                            loader.loadClass(name).getConstructor().newInstance();
                    snippet.run(Files.createDirectory(directory.resolve(name)), source.contains("(monitor)"));
                    return null;
                }));
    }

    private static String upgraded(Path file) throws IOException {
        String text = Files.readString(file);
        for (Map.Entry<String, String> step : UPGRADES.entrySet()) {
            assertThat(Path.of("../CHANGELOG.md")).content().contains(step.getKey(), step.getValue());
            text = text.replace(step.getKey(), step.getValue());
        }
        return text;
    }
}
