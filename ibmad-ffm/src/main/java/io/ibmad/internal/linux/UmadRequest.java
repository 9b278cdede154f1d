package io.ibmad.internal.linux;

/** The ioctl requests of the umad device. POWER encodes a request's direction differently from the others. */
public enum UmadRequest {
    /** Takes an {@code ib_user_mad_reg_req}, and returns the agent's id in its first word. */
    REGISTER_AGENT(0xc01c1b01L, 0xc01c1b01L),
    /** Takes an agent's id. */
    UNREGISTER_AGENT(0x40041b02L, 0x80041b02L),
    /** Selects the 64-byte header. It must precede the first registration. */
    ENABLE_PKEY(0x00001b03L, 0x20001b03L);

    private final long generic;
    private final long power;

    UmadRequest(long generic, long power) {
        this.generic = generic;
        this.power = power;
    }

    /** The request number on the processor that {@code os.arch} names. */
    long number(String architecture) {
        return architecture.equals("ppc64le") ? power : generic;
    }
}
