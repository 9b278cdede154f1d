package io.ibmad.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.failure.FileFormatException;
import java.io.IOException;
import java.io.InputStream;

/** Cuts a stream into lines without keeping it or making a string of each line, for files with millions of them. */
public final class ByteLines {

    /** UTF-8 takes at most three bytes for a character, so this holds the longest line. */
    private static final int BUFFER_SIZE = 4 * TextInput.MAX_LINE_LENGTH;

    /** Takes the lines of a file. */
    public interface Action {
        /** Takes a {@linkplain TextInput#plain plain} line in UTF-8, without its ending. The array is borrowed. */
        void accept(byte[] bytes, int from, int to, int number);
    }

    private final String name;
    private final Action action;
    private int number;
    private boolean endedWithReturn;

    private ByteLines(String name, Action action) {
        this.name = name;
        this.action = action;
    }

    /**
     * Passes on each line, and its number from 1. An {@link IllegalArgumentException} from the action becomes a {@link
     * FileFormatException} that names the line.
     */
    public static void forEach(String name, InputStream in, long maxSize, Action action) throws IOException {
        ByteLines lines = new ByteLines(name, action);
        try {
            lines.read(in, maxSize);
        } catch (IllegalArgumentException e) {
            throw new FileFormatException(name, lines.number, String.valueOf(e.getMessage()), "");
        }
    }

    private void read(InputStream in, long maxSize) throws IOException {
        byte[] buffer = new byte[BUFFER_SIZE];
        int unfinished = 0;
        long size = 0;
        for (int count; (count = in.readNBytes(buffer, unfinished, buffer.length - unfinished)) > 0; ) {
            size += count;
            if (size > maxSize) {
                throw TextInput.tooLarge(name, maxSize);
            }
            int end = unfinished + count;
            int rest = passWholeLines(buffer, end);
            unfinished = end - rest;
            System.arraycopy(buffer, rest, buffer, 0, unfinished);
        }
        // A line that fills the buffer also ends the loop, and is refused here.
        if (unfinished > 0) {
            pass(buffer, 0, unfinished, false);
        }
    }

    /** Returns where the line starts that has no ending yet. */
    private int passWholeLines(byte[] buffer, int end) {
        int start = 0;
        boolean plainAscii = true;
        for (int at = skipPrintable(buffer, 0, end); at < end; at = skipPrintable(buffer, at + 1, end)) {
            byte special = buffer[at];
            if (special == '\n' || special == '\r') {
                if (!(special == '\n' && endedWithReturn && at == start)) {
                    pass(buffer, start, at, plainAscii);
                }
                endedWithReturn = special == '\r';
                start = at + 1;
                plainAscii = true;
            } else {
                plainAscii &= special == '\t';
            }
        }
        return start;
    }

    /** Finds the next control character or byte outside ASCII, which Java takes for negative. */
    private static int skipPrintable(byte[] buffer, int from, int end) {
        for (int at = from; at < end; at++) {
            if (buffer[at] < ' ') {
                return at;
            }
        }
        return end;
    }

    private void pass(byte[] buffer, int from, int to, boolean plainAscii) {
        if (number == Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the file has too many lines");
        }
        number++;
        if (plainAscii && to - from <= TextInput.MAX_LINE_LENGTH) {
            action.accept(buffer, from, to, number);
            return;
        }
        String line = new String(buffer, from, to - from, UTF_8);
        if (line.length() > TextInput.MAX_LINE_LENGTH) {
            throw TextInput.lineTooLong(name, number);
        }
        byte[] plain = TextInput.plain(line).getBytes(UTF_8);
        action.accept(plain, 0, plain.length, number);
    }
}
