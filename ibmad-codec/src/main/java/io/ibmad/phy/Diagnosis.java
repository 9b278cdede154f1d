package io.ibmad.phy;

import io.ibmad.text.Text;

/**
 * What firmware thinks of a port's link.
 *
 * @param opcode the status opcode, as {@code mlxlink} shows it
 * @param advice firmware's own words, which may be empty. The remote node chooses this text.
 */
public record Diagnosis(int opcode, String advice) {
    private static final int NO_INFORMATION = 1023;

    /** Whether firmware names something that is wrong. */
    public boolean isProblem() {
        return opcode != 0 && opcode != NO_INFORMATION;
    }

    /** Prints the advice and the opcode, such as {@code Cable is unplugged (opcode 1024)}. */
    @Override
    public String toString() {
        return advice.isEmpty() ? "opcode " + opcode : Text.printable(advice) + " (opcode " + opcode + ")";
    }
}
