package io.ibmad.internal.register;

import java.util.List;

/** The registers that this library knows to be safe to read. */
public final class Registers {
    public static final List<Access<?>> ALL = List.of(
            Ppcnt.Statistics.ACCESS,
            Ppcnt.Blocks.ACCESS,
            Ppcnt.Histogram.ACCESS,
            Pddr.Operation.ACCESS,
            Pddr.Troubleshooting.ACCESS,
            Pddr.ModuleInfo.ACCESS,
            Pddr.LinkDownInfo.ACCESS,
            Pphcr.ACCESS,
            Plib.ACCESS,
            Pllp.ACCESS,
            Pmlp.ACCESS,
            Pcam.ACCESS,
            Mtmp.ACCESS,
            Mpein.ACCESS,
            Mfcr.ACCESS,
            Mfsm.ACCESS,
            Fore.ACCESS);

    private Registers() {}

    /** Whether a Get of a register only reads. One with an operation bit set can clear counters, for example. */
    public static boolean onlyReads(byte[] mad) {
        for (Access<?> register : ALL) {
            if (register.isPlainlyRequestedBy(mad)) {
                return true;
            }
        }
        return false;
    }
}
