package io.ibmad.oracles.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A child process to run: {@code Command.tool("perfquery", "2", "1").run().output()}. */
public final class Command {
    private final ProcessBuilder builder;
    private Duration limit = Duration.ofMinutes(2);

    private Command(List<String> start, String... arguments) {
        builder = new ProcessBuilder(
                        Stream.concat(start.stream(), Stream.of(arguments)).toList())
                .redirectInput(new File("/dev/null"));
    }

    /** An installed program, which is {@linkplain Tools#require required}. */
    public static Command tool(String program, String... arguments) {
        return of(Tools.require(program), arguments);
    }

    /** The program in a file. */
    public static Command of(Path program, String... arguments) {
        return new Command(List.of(program.toString()), arguments);
    }

    /** The {@code ibmad} command, from the classes under test. */
    public static Command ibmad(String... arguments) {
        return new Command(jvm("io.ibmad.cli.Main"), arguments);
    }

    /** A main class of the tests, in a JVM of its own. */
    public static Command java(Class<?> mainClass, String... arguments) {
        return new Command(jvm(mainClass.getName()), arguments);
    }

    private static List<String> jvm(String mainClass) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass);
    }

    /** The program and its arguments. */
    public List<String> words() {
        return List.copyOf(builder.command());
    }

    /** Sets the working directory. */
    public Command in(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** Adds environment variables. */
    public Command with(Map<String, String> variables) {
        builder.environment().putAll(variables);
        return this;
    }

    /** Changes the time limit from two minutes. */
    public Command within(Duration newLimit) {
        limit = newLimit;
        return this;
    }

    /** Runs to the end. Past the time limit, the process is killed and the test fails. */
    public Result run() {
        try (Running running = start()) {
            return running.finish();
        }
    }

    /** Starts in the background. */
    public Running start() {
        try {
            Path out = Files.createTempFile("ibmad", ".out");
            Path err = Files.createTempFile("ibmad", ".err");
            builder.redirectOutput(out.toFile()).redirectError(err.toFile());
            return new Running(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file that a process may be writing, even in mid-character. */
    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A process that has been started. Closing ends it and its descendants. */
    public final class Running implements AutoCloseable {
        private final Process process;
        private final Path out;
        private final Path err;

        private Running(Process process, Path out, Path err) {
            this.process = process;
            this.out = out;
            this.err = err;
        }

        /** Waits until standard output contains some text, and returns all of it so far. */
        public String awaitOutput(String text) {
            Await.until(
                    words() + " prints " + text,
                    limit,
                    () -> !process.isAlive() || read(out).contains(text));
            String output = read(out);
            if (!output.contains(text)) {
                throw new AssertionError("ended without printing " + text + ": " + finish());
            }
            return output;
        }

        /** Waits for the end. */
        public Result finish() {
            try {
                if (!process.waitFor(limit)) {
                    throw new AssertionError(words() + " ran past " + limit + ":\n" + read(out) + read(err));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("interrupted while running " + words(), e);
            }
            return new Result(words(), process.exitValue(), read(out), read(err));
        }

        /** Sends SIGTERM to the process and its descendants, and waits for the end. */
        public Result terminate() {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroy();
            descendants.forEach(ProcessHandle::destroy);
            return finish();
        }

        @Override
        public void close() {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            out.toFile().delete();
            err.toFile().delete();
        }
    }
}
