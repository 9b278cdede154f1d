package io.ibmad.cli.support;

import io.ibmad.internal.codec.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file that a command writes. */
public final class OutputFile {
    private OutputFile() {}

    /** Writes all of the text or none of it, and fails with one clear line. */
    public static void save(Path file, String text) {
        try {
            AtomicFile.write(target(file), text);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** The path to write for one that the user gave, where {@code -} is standard output. */
    public static Path target(Path file) {
        return file.toString().equals("-") ? Path.of("/dev/stdout") : file;
    }

    /** Puts a failure to write into one clear line. */
    public static UncheckedIOException cannotWrite(Path file, IOException cause) {
        String problem = switch (cause) {
            case NoSuchFileException _ -> "there is no such directory";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other -> other.getReason();
            default -> cause.getMessage();
        };
        return new UncheckedIOException("Cannot write " + file + ": " + problem + ".", cause);
    }
}
