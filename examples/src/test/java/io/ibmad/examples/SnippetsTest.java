package io.ibmad.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every Java snippet of the README, the docs and the Javadoc. {@link RecipesTest} has those on testing. */
class SnippetsTest {
    private static final Path ROOT = Path.of("..");
    static final Pattern FENCED = Pattern.compile("(?ms)^```java\n(.*?)^```");
    private static final Pattern WITH_OUTPUT = Pattern.compile("(?m)^```java\n([^`]*)^```\n\n```text\n([^`]*)^```");
    private static final Pattern JAVADOC =
            Pattern.compile("(?ms)\\{@snippet[^:]*:\n(.*?)^ +\\* }\n(?! +\\* (?:}|\\w.*;|try))");
    private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

    private static final String COMMON_IMPORTS = """
            import io.micrometer.core.instrument.MeterRegistry;
            import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.stream.*;
            import io.ibmad.mad.Method;
            import io.ibmad.testkit.Flow;
            import static io.ibmad.junit.FabricAssertions.assertThat;
            import static org.assertj.core.api.Assertions.*;
            """;

    /** What a snippet may use without declaring it. */
    private static final String TEMPLATE = """
            IMPORTS
            public class NAME implements Callable<Void> {
                SimulatedFabric sim = SimulatedFabric.fatTree(64);
                Fabric fabric = Fabric.open(sim.port());
                Topology topology = sim.topology();
                Monitor monitor;
                MeterRegistry registry;
                int lid = 2;
                int port = 1;

                public Void call() throws Exception {
                    BODY
                    return null;
                }
            }
            """;

    @TempDir
    Path directory;

    private static List<Path> files(String pattern) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> ROOT.relativize(file).toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    /** Imports every exported package, and the parts of the JDK that snippets use. */
    static String imports() throws IOException {
        StringBuilder imports = new StringBuilder(COMMON_IMPORTS);
        for (Path module : files("ibmad-[a-z]+/src/main/java/module-info.java")) {
            imports.append(EXPORT.matcher(Files.readString(module))
                    .results()
                    .map(e -> "import " + e.group(1) + ".*;")
                    .collect(joining()));
        }
        return imports.toString();
    }

    @Test
    void snippetsCompile() throws Exception {
        String imports = imports();
        Map<String, String> sources = new TreeMap<>();
        for (Path file : files("README.md|docs/(?!testing|tutorial).*\\.md|ibmad-[a-z]+/src/main/.*\\.java")) {
            boolean javadoc = file.toString().endsWith(".java");
            for (MatchResult snippet : (javadoc ? JAVADOC : FENCED)
                    .matcher(Files.readString(file))
                    .results()
                    .toList()) {
                String name = file.getFileName().toString().replaceAll("\\W", "_") + "_" + sources.size();
                String body = javadoc ? snippet.group(1).replaceAll("(?m)^ +\\*", "") : snippet.group(1);
                sources.put(name, source(imports, name, body));
            }
        }
        assertThat(sources).isNotEmpty();
        Programs.compile(sources, directory).close();
    }

    @Test
    void aSnippetPrintsTheTextThatDirectlyFollowsIt() throws Exception {
        String imports = imports();
        Map<String, String> sources = new TreeMap<>();
        Map<String, String> shown = new TreeMap<>();
        for (Path page : files("docs/(?!testing|tutorial).*\\.md")) {
            for (MatchResult snippet :
                    WITH_OUTPUT.matcher(Files.readString(page)).results().toList()) {
                String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + sources.size();
                sources.put(name, source(imports, name, snippet.group(1) + "fabric.close();"));
                shown.put(name, snippet.group(2));
            }
        }
        assertThat(sources).isNotEmpty();
        Map<String, String> printed = new TreeMap<>();
        try (URLClassLoader loader = Programs.compile(sources, directory)) {
            for (String name : sources.keySet()) {
                printed.put(name, Programs.output((Callable<?>)
                        loader.loadClass(name).getConstructor().newInstance()));
            }
        }
        assertThat(printed).containsExactlyEntriesOf(shown);
    }

    private static String source(String imports, String name, String body) {
        return TEMPLATE.replace("IMPORTS", imports).replace("NAME", name).replace("BODY", body);
    }
}
