package io.ibmad.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stops the command when its output cannot be written, which a PrintWriter would hide. */
final class StandardOutput extends OutputStream {
    // The file types in stat(2)'s mode.
    private static final int TYPE_MASK = 0xf000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xc000;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);

    /** Whoever read the output has ended, as {@code head} does. */
    static final class ReaderGone extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw isPipe()
                    ? new ReaderGone()
                    : new UncheckedIOException("Cannot write the output: " + e.getMessage(), e);
        }
    }

    /** Java gives no errno, and its message is in the user's language, so the kind of file tells what went wrong. */
    private static boolean isPipe() {
        try {
            int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & TYPE_MASK;
            return type == PIPE || type == SOCKET;
        } catch (IOException _) {
            return false;
        }
    }
}
