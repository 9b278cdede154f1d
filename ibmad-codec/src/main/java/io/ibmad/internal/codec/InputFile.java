package io.ibmad.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ibmad.text.Text;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** What all readers of files know about their input. */
public final class InputFile {
    /** How pcap files, in both resolutions and byte orders, and pcapng files start. */
    private static final List<String> CAPTURE_STARTS =
            List.of("a1b2c3d4", "d4c3b2a1", "a1b23c4d", "4d3cb2a1", "0a0d0d0a");

    /** What a spreadsheet leaves in a cell that it could not work out or fit. */
    private static final Pattern BROKEN_CELL =
            Pattern.compile("(?i)\"?#(?:N/A|REF!|VALUE!|NAME\\?|NUM!|NULL!|DIV/0!|#++(?=\"?[,;\t]))(?!\\w)");

    private InputFile() {}

    /** The path to open for one that a user gave, where {@code -} is standard input. */
    public static Path of(Path given) {
        return given.toString().equals("-") ? Path.of("/dev/stdin") : given;
    }

    /** Whether a file that starts with these bytes is a packet capture. */
    public static boolean isCapture(byte[] start) {
        return CAPTURE_STARTS.contains(HexFormat.of().formatHex(start, 0, Math.min(start.length, Integer.BYTES)));
    }

    /** Whether a file that starts with these bytes is meant to be a snapshot. */
    public static boolean isSnapshot(byte[] start) {
        return new String(start, ISO_8859_1).startsWith("\u0089IBSNAP");
    }

    /**
     * Whether a stripped line is empty or a {@code #} comment.
     *
     * @throws IllegalArgumentException if it is a row that only looks like a comment, such as {@code #N/A,1}
     */
    public static boolean isBlankOrComment(String line) {
        if (BROKEN_CELL.matcher(line).lookingAt()) {
            throw new IllegalArgumentException("'" + Text.excerpt(line) + "' starts with a spreadsheet's error value");
        }
        return line.isEmpty() || line.startsWith("#");
    }
}
