package io.ibmad.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.failure.FileFormatException;
import io.ibmad.internal.text.TextInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * The text of an input file, read in the one way that all readers share: UTF-8, with or without a byte order mark,
 * with any line ending, plain or compressed with gzip. The no-break spaces of pasted text become spaces, and the
 * colour codes of a terminal log are dropped.
 */
public final class TextFile {
    /** The most bytes that a file may unpack to: 1 GiB. The topology of the largest subnet is under 100 MiB. */
    public static final int MAX_SIZE = 1 << 30;

    /** The most characters on one line. */
    public static final int MAX_LINE_LENGTH = TextInput.MAX_LINE_LENGTH;

    private final String name;
    private final String text;

    private TextFile(String name, String text) {
        this.name = name;
        this.text = TextInput.plain(text);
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
        return TextInput.read(path, MAX_SIZE, in -> parser.apply(load(path.toString(), in)));
    }

    private static TextFile load(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_SIZE);
        if (in.read() >= 0) {
            throw TextInput.tooLarge(name, MAX_SIZE);
        }
        return new TextFile(name, new String(bytes, UTF_8));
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
                throw TextInput.lineTooLong(name, number);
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
