package io.ibmad.oracles.fuzz;

import java.io.IOException;
import java.util.List;

/** Something that takes bytes from outside, and may answer them only with a value or a typed failure. */
interface FuzzTarget {
    /** Inputs to start from. The first is flawless. */
    List<byte[]> seeds() throws IOException;

    /** Returns whether the input was accepted with no failure at all. Whatever this throws is a finding. */
    boolean run(byte[] input) throws Exception;
}
