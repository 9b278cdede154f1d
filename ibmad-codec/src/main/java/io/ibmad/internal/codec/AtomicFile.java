package io.ibmad.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a reader, or a crash, finds all of the old text or all of the new. */
public final class AtomicFile {
    private AtomicFile() {}

    /**
     * Replaces the file, or the one that it links to, and keeps its permissions. A pipe or device is simply written to.
     *
     * @throws IOException if it cannot be written, in which case it is as it was
     */
    public static void write(Path path, String text) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            Files.write(path, text.getBytes(UTF_8));
            return;
        }
        if (exists && !Files.isWritable(path)) {
            // Renaming would get past the protection, since it needs only the directory.
            throw new AccessDeniedException(path.toString());
        }
        Path target = exists ? path.toRealPath() : path;
        // Files.createTempFile would make a new file readable by its owner alone.
        Path draft = target.resolveSibling(
                ".ibmad-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.write(draft, text.getBytes(UTF_8), CREATE_NEW, WRITE, SYNC);
            if (exists) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
