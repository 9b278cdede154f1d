package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Makes every change to the exported API show in review, as a change to {@code api.txt}. */
class ExportedApiTest {
    private static final Path LISTING = Path.of("../api.txt");

    @Test
    void theListingIsTheExportedApi() throws IOException {
        SortedSet<String> exported = ExportedApi.of(Path.of(".."));
        if (Boolean.getBoolean("api.update")) {
            Files.write(LISTING, exported);
        }
        // The order is not compared, since a merge of two additions may leave them unsorted.
        SortedSet<String> listed = new TreeSet<>(Files.readAllLines(LISTING));

        assertThat(exported).anyMatch(line -> line.startsWith("io.ibmad.Fabric#perfCounters("));
        List<String> changes = Stream.concat(only(listed, exported, "- "), only(exported, listed, "+ "))
                .toList();
        assertThat(changes)
                .withFailMessage(
                        "The exported API has changed. If that is meant, run this test with -Dapi.update=true.%n%s",
                        String.join("\n", changes))
                .isEmpty();
    }

    private static Stream<String> only(SortedSet<String> these, SortedSet<String> others, String mark) {
        return these.stream().filter(line -> !others.contains(line)).map(line -> mark + line);
    }
}
