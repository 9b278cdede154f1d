package io.ibmad.topology.file;

import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;

/** A line of a topology file, or of one that it includes. */
record FileLine(TextFile file, int line) {
    FileFormatException problem(String problem, String remedy) {
        return file.problem(line, problem, remedy);
    }

    /** Names this line in a message about another. */
    String seenFrom(FileLine other) {
        return "line " + line + (file.equals(other.file) ? "" : " of " + file);
    }
}
