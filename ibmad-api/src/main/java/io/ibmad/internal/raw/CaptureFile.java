package io.ibmad.internal.raw;

import io.ibmad.internal.codec.AtomicFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The file of a capture. A write that fails is undone, and an earlier file of the same name is kept. */
final class CaptureFile extends OutputStream {
    /** This is a stream because a channel would close when a thread that writes to it is interrupted. */
    private final FileOutputStream out;

    private long size;

    /** Creates the file. One that holds data is first renamed, with the lowest free number after its name. */
    CaptureFile(Path file) throws IOException {
        Path target = file;
        if (AtomicFile.wouldReplaceData(file)) {
            target = file.toRealPath();
            int number = 1;
            while (Files.exists(Path.of(target + "." + number), LinkOption.NOFOLLOW_LINKS)) {
                number++;
            }
            Path earlier = Files.move(target, Path.of(target + "." + number));
            Files.createFile(target, PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(earlier)));
        }
        size = target.toFile().length();
        out = new FileOutputStream(target.toFile(), true);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
            size += length;
        } catch (IOException e) {
            // A full disk takes part of a frame, which readers would report as damage.
            try {
                out.getChannel().truncate(size);
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
