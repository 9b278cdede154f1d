package io.ibmad.phy;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * The physical state of one end of a link. A part is empty if the device does not report it. It is never empty because
 * a request failed: then there is no value at all.
 *
 * @param label a switch port's place on the front panel, such as {@code 17/2}
 * @param uncorrectableBlocks the codewords that error correction could not mend, since the counts were last cleared
 * @param lastDown empty also if the link has never gone down
 * @param module empty also if nothing is plugged in
 */
public record PortPhysics(
        Optional<String> label,
        Optional<FecMode> fec,
        Optional<BitErrors> errors,
        OptionalLong uncorrectableBlocks,
        Optional<FecHistogram> histogram,
        Optional<Diagnosis> diagnosis,
        Optional<LinkDown> lastDown,
        Optional<CableModule> module) {}
