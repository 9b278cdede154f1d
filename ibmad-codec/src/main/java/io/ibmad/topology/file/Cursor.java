package io.ibmad.topology.file;

import org.jspecify.annotations.Nullable;

/**
 * Reads a line from left to right, passing over white space and ignoring letter case. Most of a topology file is port
 * lines and settings, on which regular expressions take several times as long.
 */
final class Cursor {

    private final String text;
    private final String expected;
    private int at;

    /** Starts at the text's beginning. An error says that {@code expected} was expected. */
    Cursor(String text, String expected) {
        this.text = text;
        this.expected = expected;
        moveTo(0);
    }

    boolean isAtEnd() {
        return at == text.length();
    }

    /** Passes the character if it comes next, and tells whether it did. */
    boolean skip(char next) {
        return !isAtEnd() && text.charAt(at) == next && moveTo(at + 1);
    }

    /** Passes the word if it comes next, and tells whether it did. */
    boolean skip(String word) {
        return text.regionMatches(true, at, word, 0, word.length()) && moveTo(at + word.length());
    }

    void require(boolean condition) {
        if (!condition) {
            throw Tokens.unexpected(text, expected);
        }
    }

    /** Reads a decimal number. */
    int number(int mostDigits) {
        int end = at;
        int value = 0;
        for (; end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9'; end++) {
            value = 10 * value + text.charAt(end) - '0';
        }
        require(end > at && end - at <= mostDigits);
        moveTo(end);
        return value;
    }

    /** Reads letters and digits. */
    String word() {
        int start = at;
        int end = at;
        while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
            end++;
        }
        require(end > start);
        moveTo(end);
        return text.substring(start, end);
    }

    /** Reads the text between two characters, which may not be empty. Null if the first does not come next. */
    @Nullable
    String enclosed(char open, char close) {
        if (isAtEnd() || text.charAt(at) != open) {
            return null;
        }
        int start = at + 1;
        int end = text.indexOf(close, start);
        require(end > start);
        moveTo(end + 1);
        return text.substring(start, end);
    }

    /** Reads up to the next such character, or else to the end. */
    String upTo(char stop) {
        int start = at;
        int end = text.indexOf(stop, start);
        at = end < 0 ? text.length() : end;
        return text.substring(start, at);
    }

    /** Reads to the end. */
    String rest() {
        String rest = text.substring(at);
        at = text.length();
        return rest;
    }

    private boolean moveTo(int position) {
        at = position;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return true;
    }
}
