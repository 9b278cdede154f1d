package io.ibmad.mad;

import io.ibmad.internal.codec.Numbers;

/**
 * What a MAD asks for, or answers.
 *
 * @param code the response bit and the seven bits of the Method field
 */
public record Method(int code) {
    /** Reads an attribute. */
    public static final Method GET = new Method(0x01);

    /** Writes an attribute. */
    public static final Method SET = new Method(0x02);

    /** Tells the subnet manager of an event. */
    public static final Method TRAP = new Method(0x05);

    /** Forwards an event to a subscriber. */
    public static final Method REPORT = new Method(0x06);

    /** Acknowledges a trap. */
    public static final Method TRAP_REPRESS = new Method(0x07);

    /** Reads every matching record from the subnet administrator. */
    public static final Method GET_TABLE = new Method(0x12);

    /** Removes a record from the subnet administrator. */
    public static final Method DELETE = new Method(0x15);

    /** Answers a Get or a Set. */
    public static final Method GET_RESPONSE = new Method(0x81);

    private static final int RESPONSE_BIT = 0x80;

    /** Refuses a code that does not fit eight bits. */
    public Method {
        Numbers.checkRange("method", code, 0, 0xff);
    }

    /** Whether the method with this code answers another MAD. */
    public static boolean isResponse(int code) {
        return (code & RESPONSE_BIT) != 0 || code == TRAP_REPRESS.code;
    }

    /** The code of the method that answers the method with this code. */
    public static int responseTo(int code) {
        return code == SET.code ? GET_RESPONSE.code : code == TRAP.code ? TRAP_REPRESS.code : code | RESPONSE_BIT;
    }

    @Override
    public String toString() {
        String suffix = (code & RESPONSE_BIT) == 0 ? "" : "Resp";
        return switch (code & ~RESPONSE_BIT) {
            case 0x01 -> "Get" + suffix;
            case 0x02 -> "Set" + suffix;
            case 0x03 -> "Send" + suffix;
            case 0x05 -> "Trap" + suffix;
            case 0x06 -> "Report" + suffix;
            case 0x07 -> "TrapRepress" + suffix;
            case 0x12 -> "GetTable" + suffix;
            case 0x15 -> "Delete" + suffix;
            default -> "method " + Numbers.hex(code, 2);
        };
    }
}
