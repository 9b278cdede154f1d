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
            AtomicFile.write(file, text);
        } catch (IOException e) {
            String problem = switch (e) {
                case NoSuchFileException _ -> "there is no such directory";
                case AccessDeniedException _ -> "permission denied";
                case FileSystemException other -> other.getReason();
                default -> e.getMessage();
            };
            throw new UncheckedIOException("Cannot write " + file + ": " + problem + ".", e);
        }
    }
}
