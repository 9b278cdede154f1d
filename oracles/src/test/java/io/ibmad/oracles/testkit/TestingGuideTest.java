package io.ibmad.oracles.testkit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestingGuideTest {
    @Test
    void everyExampleRunsWithItsAssertionsOn(@TempDir Path folder) throws IOException {
        StringBuilder program = new StringBuilder();
        for (String module : List.of("codec", "ffm", "api", "testkit")) {
            find("exports ([\\w.]+);", "ibmad-" + module + "/src/main/java/module-info.java")
                    .forEach(name -> program.append("import ").append(name).append(".*;\n"));
        }
        List<String> examples = find("(?s)```java\n(.*?)```", "docs/testing.md");
        program.append("void main() { Fabric fabric = Fabric.open(SimulatedFabric.demo().port());\n")
                .append(examples.stream()
                        .map(code -> "{" + code + "} IO.println(\"ran\");\n")
                        .collect(joining()))
                .append("}");
        Path source = Files.writeString(folder.resolve("Guide.java"), program);

        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String output = Command.of(java, "-ea", "-cp", System.getProperty("java.class.path"), source.toString())
                .run()
                .output();

        assertThat(output.lines()).isNotEmpty().hasSameSizeAs(examples);
    }

    private static List<String> find(String pattern, String file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Repository.root().resolve(file)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
