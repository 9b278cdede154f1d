package io.ibmad.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.codec.InputFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens a file of text, plain or compressed with gzip, and explains whatever keeps it from being read. */
public final class TextInput {

    /** The most characters on one line. */
    public static final int MAX_LINE_LENGTH = 65_536;

    private static final int FIRST_CHUNK = 4096;

    /** Makes something of a file's unpacked bytes. */
    public interface Parser<T> {
        /** Reads the stream, which the caller closes. */
        T parse(InputStream in) throws IOException;
    }

    private TextInput() {}

    /**
     * Parses a file, or standard input if its name is {@code -}.
     *
     * @throws FileFormatException if it cannot be read, is not text, exceeds {@code maxSize} or exhausts the heap
     */
    public static <T> T read(Path given, long maxSize, Parser<T> parser) {
        String name = given.toString();
        Path path = InputFile.of(given);
        try (InputStream file = Files.newInputStream(path)) {
            if (Files.size(path) > maxSize) {
                throw tooLarge(name, maxSize);
            }
            return parser.parse(unpack(name, file));
        } catch (NoSuchFileException e) {
            throw new FileFormatException(name, 0, "there is no such file", "");
        } catch (AccessDeniedException e) {
            throw new FileFormatException(name, 0, "permission denied", "");
        } catch (IOException e) {
            throw new FileFormatException(name, 0, String.valueOf(e.getMessage()), "");
        } catch (OutOfMemoryError _) {
            throw new FileFormatException(
                    name,
                    0,
                    "it does not fit the Java heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                    "Give Java more with -Xmx, which the command takes in IBMAD_JAVA_OPTIONS");
        }
    }

    /** Drops a byte order mark and a terminal's colour codes, and turns no-break spaces into spaces. */
    public static String plain(String text) {
        String plain = (text.startsWith("\ufeff") ? text.substring(1) : text).replace('\u00a0', ' ');
        return plain.indexOf('\033') < 0 ? plain : plain.replaceAll("\033\\[[0-9;?]*[A-Za-z]", "");
    }

    /** The exception for a file that unpacks to more than a limit, which is a whole number of GiB. */
    public static FileFormatException tooLarge(String name, long maxSize) {
        return new FileFormatException(name, 0, "it is larger than the limit of " + (maxSize >> 30) + " GiB", "");
    }

    /** The exception for a line of more than {@link #MAX_LINE_LENGTH} characters. */
    public static FileFormatException lineTooLong(String name, int line) {
        return new FileFormatException(name, line, "the line is longer than " + MAX_LINE_LENGTH + " characters", "");
    }

    private static InputStream unpack(String name, InputStream file) throws IOException {
        InputStream in = new BufferedInputStream(file);
        byte[] start = peek(in);
        if (start.length > 1 && start[0] == 0x1f && start[1] == (byte) 0x8b) {
            in = new BufferedInputStream(new GZIPInputStream(in));
            start = peek(in);
        }
        if (InputFile.isCapture(start)) {
            throw new FileFormatException(name, 0, "it is a packet capture, not text", "'ibmad decode' reads captures");
        }
        if (InputFile.isSnapshot(start)) {
            throw new FileFormatException(
                    name,
                    0,
                    "it is a snapshot, not text",
                    "A snapshot opens only as a plain file, not from a pipe or gzip");
        }
        if (new String(start, UTF_8).indexOf(0) >= 0) {
            throw new FileFormatException(name, 0, "it holds NUL bytes, so it is binary or UTF-16", "Save it as UTF-8");
        }
        return in;
    }

    private static byte[] peek(InputStream in) throws IOException {
        in.mark(FIRST_CHUNK);
        byte[] start = in.readNBytes(FIRST_CHUNK);
        in.reset();
        return start;
    }
}
