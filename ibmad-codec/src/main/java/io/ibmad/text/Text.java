package io.ibmad.text;

/** Keeps text from remote nodes and files harmless where it is shown. */
public final class Text {
    private static final int EXCERPT_LENGTH = 80;

    private Text() {}

    /**
     * Turns every character that could start a line, steer a terminal or reorder text into a space, as the C tools do
     * with unprintable bytes.
     */
    public static String printable(String text) {
        if (isPlainAscii(text)) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints().forEach(c -> result.appendCodePoint(steers(c) ? ' ' : c));
        return result.toString();
    }

    /** Returns the {@linkplain #printable printable} start of the text, short enough to quote in a message. */
    public static String excerpt(String text) {
        return text.length() <= EXCERPT_LENGTH ? printable(text) : printable(text.substring(0, EXCERPT_LENGTH)) + "...";
    }

    private static boolean isPlainAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static boolean steers(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }
}
