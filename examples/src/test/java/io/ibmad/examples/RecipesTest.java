package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Compiles the recipes of the page on testing, and has JUnit run them as it would a user's tests. */
class RecipesTest {
    private static final Path PAGE = Path.of("../docs/testing.md");
    private static final Pattern NAME = Pattern.compile("(?:class|void) (\\w+)");
    private static final LauncherSession JUNIT = LauncherFactory.openSession();

    /** The class around a recipe that shows only members. */
    private static final String TEMPLATE = """
            IMPORTS
            import org.junit.jupiter.api.*;
            import org.junit.jupiter.api.extension.*;

            EXTENSION class NAME {
                MEMBERS
            }
            """;

    private static final Map<String, String> SOURCES = new LinkedHashMap<>();
    private static URLClassLoader loader;

    @BeforeAll
    static void compile(@TempDir Path directory) throws IOException {
        String template = TEMPLATE.replace("IMPORTS", SnippetsTest.imports());
        for (Matcher block = SnippetsTest.FENCED.matcher(Files.readString(PAGE)); block.find(); ) {
            String recipe = block.group(1);
            String name = NAME.matcher(recipe)
                    .results()
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("not a test: " + recipe))
                    .group(1);
            assertThat(SOURCES.put(name, recipe.startsWith("import") ? recipe : inClass(template, name, recipe)))
                    .isNull();
        }
        assertThat(SOURCES).isNotEmpty();
        Map<String, String> all = new LinkedHashMap<>(SOURCES);
        all.put("Wrong", inClass(template, "Wrong", "@Test void wrong(Fabric fabric) { assert fabric == null; }"));
        // The first recipe, with the failure that the page shows.
        all.put(
                "Failing",
                SOURCES.get("CountersTest").replace("CountersTest", "Failing").replace(".times(1)", ""));
        loader = Programs.compile(all, directory);
    }

    @AfterAll
    static void close() throws IOException {
        JUNIT.close();
        loader.close();
    }

    private static String inClass(String template, String name, String members) {
        return template.replace(
                        "EXTENSION", members.contains("@RegisterExtension") ? "" : "@ExtendWith(FabricExtension.class)")
                .replace("NAME", name)
                .replace("MEMBERS", members);
    }

    @TestFactory
    Stream<DynamicTest> eachPasses() {
        return repeated(1);
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> eachPassesAThousandTimesOnABusyMachine() {
        return repeated(1_000);
    }

    @Test
    void aFalseAssertionFails() throws ClassNotFoundException {
        assertThat(failuresOf("Wrong")).singleElement().isExactlyInstanceOf(AssertionError.class);
    }

    @Test
    void thePageShowsARealFailure() throws IOException, ClassNotFoundException {
        String shown = Files.readString(PAGE).split("\\n?```(text\\n)?", -1)[3];

        assertThat(failuresOf("Failing"))
                .singleElement()
                .satisfies(failure -> assertThat(failure.getSuppressed()[0]).hasMessage(shown));
    }

    /** Many more runs go on at once than there are cores, so every thread is held up at random moments. */
    private static Stream<DynamicTest> repeated(int times) {
        return SOURCES.keySet().stream()
                .map(name -> dynamicTest(name, () -> {
                    Callable<List<Throwable>> once = () -> failuresOf(name);
                    try (var threads = Executors.newFixedThreadPool(
                            8 * Runtime.getRuntime().availableProcessors())) {
                        for (Future<List<Throwable>> run : threads.invokeAll(Collections.nCopies(times, once))) {
                            assertThat(run.get()).isEmpty();
                        }
                    }
                }));
    }

    private static List<Throwable> failuresOf(String name) throws ClassNotFoundException {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        JUNIT.getLauncher()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(loader.loadClass(name)))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .configurationParameter("junit.jupiter.execution.timeout.default", "1 m")
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        assertThat(summary.getTestsSucceededCount() + summary.getTestsFailedCount())
                .isPositive()
                .isEqualTo(summary.getTestsFoundCount());
        return summary.getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
    }
}
