package io.ibmad.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles and runs source text against the library as it is now. */
final class Programs {
    private Programs() {}

    /** Compiles each source, given by the name of its class, and returns a loader that has assertions on. */
    static URLClassLoader compile(Map<String, String> sources, Path directory) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", directory.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(directory.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();

        URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()});
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    /** Returns what the program prints. */
    static String output(Callable<?> program) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            program.call();
        } finally {
            System.setOut(original);
        }
        return output.toString(UTF_8);
    }
}
