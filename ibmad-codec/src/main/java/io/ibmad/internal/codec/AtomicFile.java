package io.ibmad.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Writes a file so that a reader, or a crash, finds all of the old text or all of the new. */
public final class AtomicFile {
    private static final int MOST_LINKS = 40;
    private static final Pattern OWN_DESCRIPTORS = Pattern.compile("/proc/\\d+(/task/\\d+)?/fd");

    private AtomicFile() {}

    /** Whether {@link #write} would replace anything. */
    public static boolean wouldReplaceData(Path path) throws IOException {
        return Files.isRegularFile(path) && descriptor(path).isEmpty() && Files.size(path) > 0;
    }

    /** Writes text in UTF-8, as {@link #write(Path, byte[])} does. */
    public static void write(Path path, String text) throws IOException {
        write(path, text.getBytes(UTF_8));
    }

    /**
     * Replaces the file, or the one that it links to, and keeps its permissions. A pipe, a device, or a file that is
     * already open such as {@code /dev/stdout}, is simply written to.
     *
     * @throws IOException if it cannot be written, in which case it is as it was
     */
    public static void write(Path path, byte[] bytes) throws IOException {
        Optional<String> descriptor = descriptor(path);
        if (descriptor.equals(Optional.of("1"))) {
            // If the stream were opened again by its path, it would have an offset of its own, and later output would
            // overwrite the text.
            new FileOutputStream(FileDescriptor.out).write(bytes);
            return;
        }
        boolean exists = Files.exists(path);
        if (descriptor.isPresent() || (exists && !Files.isRegularFile(path))) {
            Files.write(path, bytes, StandardOpenOption.APPEND);
            return;
        }
        if (exists && !Files.isWritable(path)) {
            // The file is write-protected. A rename would replace it all the same, since that needs only the right to
            // write the directory.
            throw new AccessDeniedException(path.toString());
        }
        Path target = exists ? path.toRealPath() : path;
        // Files.createTempFile would make a new file readable by its owner alone.
        Path draft = target.resolveSibling(
                ".ibmad-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        // A signal that ended the program in the middle would leave the draft behind.
        try (ExitDelay _ = new ExitDelay(draft.toFile()::delete)) {
            replace(target, exists, draft, bytes);
        }
    }

    private static void replace(Path target, boolean exists, Path draft, byte[] bytes) throws IOException {
        try {
            Files.write(draft, bytes, CREATE_NEW, WRITE, SYNC);
            if (exists) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The number of the file descriptor that a path such as {@code /dev/stdout} or {@code /dev/fd/3} leads to. */
    private static Optional<String> descriptor(Path path) throws IOException {
        Path link = path.toAbsolutePath();
        for (int followed = 0; followed < MOST_LINKS && Files.isSymbolicLink(link); followed++) {
            Path folder = link.resolveSibling(".").toRealPath();
            if (OWN_DESCRIPTORS.matcher(folder.toString()).matches()) {
                return Optional.of(String.valueOf(link.getFileName()));
            }
            link = folder.resolve(Files.readSymbolicLink(link));
        }
        return Optional.empty();
    }
}
