package io.ibmad.failure;

/** A file does not have the expected form. */
public final class FileFormatException extends IbmadException {
    private static final long serialVersionUID = 1;

    private final int line;

    /**
     * Creates the exception from the parts of its message.
     *
     * @param line counted from 1, or 0 if the problem is not on one line
     */
    public FileFormatException(String file, int line, String problem, String remedy) {
        super("read", line == 0 ? file : file + ", line " + line, problem, remedy);
        this.line = line;
    }

    /** The line at fault, counted from 1, or 0 if the problem is not on one line. */
    public int line() {
        return line;
    }
}
