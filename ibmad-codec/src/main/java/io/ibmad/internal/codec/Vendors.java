package io.ibmad.internal.codec;

/** Vendor IDs, as NodeInfo gives them. */
public final class Vendors {
    /** Mellanox, whose devices kept the ID under NVIDIA. */
    public static final int MELLANOX = 0x2c9;

    private Vendors() {}
}
