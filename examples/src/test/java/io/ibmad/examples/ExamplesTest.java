package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @Test
    void eachRunsOnTheSimulator(@TempDir Path directory) throws Exception {
        Examples examples = new Examples(getClass().getClassLoader(), getClass().getPackageName());
        examples.checkThoseOfTheFirstRelease(directory);
        assertThat(examples.output("SlurmTopology"))
                .contains("SwitchName=s0 Nodes=gpu[01-04],login01 # leaf01", "SwitchName=s4 Switches=s[0-2] # spine02");
    }

    /** The examples in one package. */
    record Examples(ClassLoader loader, String packageName) {
        void checkThoseOfTheFirstRelease(Path directory) throws Exception {
            assertThat(output("ReadCounters")).containsPattern("Sent [1-9]\\d* bytes");
            assertThat(output("SweepFabric").lines())
                    .hasSizeGreaterThan(20)
                    .allMatch(line -> line.endsWith("bytes sent"));
            assertThat(output("TracePath")).contains("out of port 1").endsWith("Arrived\n");
            assertThat(output("ListSwitches")).containsPattern("LID \\d+: .*spine");
            assertThat(output("WatchTraps", "0")).isEqualTo("Subscribed\n");
            assertThat(output("FindBadCable", "1"))
                    .contains("leaf02 port 10 <-> spine01 port 4", "leaf02 port 3 <-> gpu07");
            String file = directory.resolve("saved").toString();
            assertThat(output("CheckCabling", file)).startsWith("Saved");
            assertThat(output("CheckCabling", file)).isEqualTo("0 differences\n");
        }

        String output(String name, String... words) throws Exception {
            Class<?> example = loader.loadClass(packageName + "." + name);
            Constructor<?> constructor = example.getDeclaredConstructor();
            Method main = example.getDeclaredMethod("main", String[].class);
            constructor.setAccessible(true);
            main.setAccessible(true);
            Object args = Stream.concat(Stream.of("--sim"), Stream.of(words)).toArray(String[]::new);
            return Programs.output(() -> main.invoke(constructor.newInstance(), args));
        }
    }
}
