package io.ibmad.topology.file;

import io.ibmad.text.Text;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Node descriptions inside a line of a file. The C tools write them as they are, which lets a host forge fields. Here
 * quotes and unprintable characters become <code>\x{22}</code>, with the code point in hex, and all else stays.
 */
final class Descriptions {
    private static final String ESCAPE_START = "\\x{";
    private static final Pattern ESCAPE = Pattern.compile("\\\\x\\{(\\p{XDigit}{1,5})}");

    /**
     * The reader takes a no-break space for a plain one, since pasted text is full of them. So one that belongs to a
     * description must be escaped.
     */
    private static final char NO_BREAK_SPACE = '\u00a0';

    private Descriptions() {}

    static String escape(String text) {
        if (text.indexOf('"') < 0
                && text.indexOf(NO_BREAK_SPACE) < 0
                && !text.contains(ESCAPE_START)
                && Text.printable(text).equals(text)) {
            return text;
        }
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int code = text.codePointAt(at);
            String character = Character.toString(code);
            boolean plain = code != '"'
                    && code != NO_BREAK_SPACE
                    && !text.startsWith(ESCAPE_START, at)
                    && Text.printable(character).equals(character);
            escaped.append(plain ? character : ESCAPE_START + Integer.toHexString(code) + "}");
        }
        return escaped.toString();
    }

    /** Also hides {@code =}, which anywhere on a port line starts an option for ibsim. */
    static String escapeForPortLine(String text) {
        return escape(text).replace("=", ESCAPE_START + "3d}");
    }

    static String unescape(String text) {
        if (!text.contains(ESCAPE_START)) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(
                        code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }
}
