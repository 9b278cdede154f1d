package io.ibmad.file;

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
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The text of an input file, read in the one way that all readers share: UTF-8, with or without a byte order mark,
 * with any line ending, plain or compressed with gzip. The no-break spaces of pasted text become spaces, and the
 * colour codes of a terminal log are dropped.
 */
public final class TextFile {
    /** The most bytes that a file may unpack to: 1 GiB. The topology of the largest subnet is under 100 MiB. */
    public static final int MAX_SIZE = 1 << 30;

    /** The most characters on one line. */
    public static final int MAX_LINE_LENGTH = 65_536;

    private static final int FIRST_CHUNK = 4096;

    private final String name;
    private final String text;

    private TextFile(String name, String text) {
        this.name = name;
        String plain = (text.startsWith("\ufeff") ? text.substring(1) : text).replace('\u00a0', ' ');
        this.text = plain.indexOf('\033') < 0 ? plain : plain.replaceAll("\033\\[[0-9;?]*[A-Za-z]", "");
    }

    /** Text that is already in memory, and the name that errors should give it. */
    public static TextFile of(String name, String text) {
        return new TextFile(name, text);
    }

    /**
     * Reads a file, or standard input if its name is {@code -}.
     *
     * @throws FileFormatException if it cannot be read, is not text, or exceeds {@link #MAX_SIZE} or the heap
     */
    public static TextFile read(Path path) {
        return read(path, file -> file);
    }

    /** Reads a file as {@link #read(Path)} does and parses it, and names the file if the two exhaust the heap. */
    public static <T> T read(Path path, Function<TextFile, T> parser) {
        try {
            return parser.apply(load(path));
        } catch (OutOfMemoryError _) {
            throw new FileFormatException(
                    path.toString(),
                    0,
                    "it does not fit the Java heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                    "Give Java more with -Xmx, which the command takes in IBMAD_JAVA_OPTIONS");
        }
    }

    private static TextFile load(Path given) {
        String name = given.toString();
        Path path = InputFile.of(given);
        try (InputStream file = Files.newInputStream(path)) {
            if (Files.size(path) > MAX_SIZE) {
                throw tooLarge(name);
            }
            return read(name, file);
        } catch (NoSuchFileException e) {
            throw new FileFormatException(name, 0, "there is no such file", "");
        } catch (AccessDeniedException e) {
            throw new FileFormatException(name, 0, "permission denied", "");
        } catch (IOException e) {
            throw new FileFormatException(name, 0, String.valueOf(e.getMessage()), "");
        }
    }

    private static TextFile read(String name, InputStream file) throws IOException {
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
        byte[] bytes = in.readNBytes(MAX_SIZE);
        if (in.read() >= 0) {
            throw tooLarge(name);
        }
        return new TextFile(name, new String(bytes, UTF_8));
    }

    private static byte[] peek(InputStream in) throws IOException {
        in.mark(FIRST_CHUNK);
        byte[] start = in.readNBytes(FIRST_CHUNK);
        in.reset();
        return start;
    }

    private static FileFormatException tooLarge(String name) {
        return new FileFormatException(name, 0, "it is larger than the limit of 1 GiB", "");
    }

    /**
     * Passes each line, without its ending, and its number from 1. An {@link IllegalArgumentException} from the action
     * becomes a {@link FileFormatException} that names the line.
     */
    public void forEachLine(ObjIntConsumer<String> action) {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.length() > MAX_LINE_LENGTH) {
                throw problem(number, "the line is longer than " + MAX_LINE_LENGTH + " characters", "");
            }
            try {
                action.accept(line, number);
            } catch (IllegalArgumentException e) {
                throw problem(number, String.valueOf(e.getMessage()), "");
            }
        }
    }

    /** The lines without their endings, for a look at what kind of file it is. */
    public Stream<String> lines() {
        return text.lines();
    }

    /** The exception for a problem on a line of this file, or in the file as a whole if {@code line} is 0. */
    public FileFormatException problem(int line, String problem, String remedy) {
        return new FileFormatException(name, line, problem, remedy);
    }

    /** The name that errors give the file. */
    @Override
    public String toString() {
        return name;
    }
}
