package io.ibmad.mad;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** What a MAD asks for, or answers. The code is the response bit and the seven bits of the Method field. */
public final class Method extends Code {
    private static final Method[] ALL = instances(new Method[256], Method::new);

    /** Reads an attribute. */
    public static final Method GET = of(0x01);

    /** Writes an attribute. */
    public static final Method SET = of(0x02);

    /** Tells the subnet manager of an event. */
    public static final Method TRAP = of(0x05);

    /** Forwards an event to a subscriber. */
    public static final Method REPORT = of(0x06);

    /** Acknowledges a trap. */
    public static final Method TRAP_REPRESS = of(0x07);

    /** Reads every matching record from the subnet administrator. */
    public static final Method GET_TABLE = of(0x12);

    /** Removes a record from the subnet administrator. */
    public static final Method DELETE = of(0x15);

    /** Answers a Get or a Set. */
    public static final Method GET_RESPONSE = of(0x81);

    private static final int RESPONSE_BIT = 0x80;

    private Method(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit eight bits. */
    public static Method of(int code) {
        return ALL[Numbers.checkRange("method", code, 0, 255)];
    }

    /** Whether the method with this code answers another MAD. */
    public static boolean isResponse(int code) {
        return (code & RESPONSE_BIT) != 0 || code == TRAP_REPRESS.code();
    }

    /** The code of the method that answers the method with this code. */
    public static int responseTo(int code) {
        return code == SET.code()
                ? GET_RESPONSE.code()
                : code == TRAP.code() ? TRAP_REPRESS.code() : code | RESPONSE_BIT;
    }

    @Override
    public String toString() {
        String suffix = (code() & RESPONSE_BIT) == 0 ? "" : "Resp";
        return switch (code() & ~RESPONSE_BIT) {
            case 0x01 -> "Get" + suffix;
            case 0x02 -> "Set" + suffix;
            case 0x03 -> "Send" + suffix;
            case 0x05 -> "Trap" + suffix;
            case 0x06 -> "Report" + suffix;
            case 0x07 -> "TrapRepress" + suffix;
            case 0x12 -> "GetTable" + suffix;
            case 0x15 -> "Delete" + suffix;
            default -> "method " + Numbers.hex(code(), 2);
        };
    }
}
