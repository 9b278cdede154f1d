package io.ibmad.failure;

import io.ibmad.internal.codec.Numbers;
import java.io.Serializable;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The status field of a reply, without the direction bit of a directed route. There is one instance for each code, so
 * {@code ==} compares them.
 */
public final class MadStatus implements Serializable {
    private static final long serialVersionUID = 1;

    /** Filled as codes are met, since few of the 65,536 ever occur. */
    private static final Map<Integer, MadStatus> SEEN = new ConcurrentHashMap<>();

    /** Success. */
    public static final MadStatus OK = of(0);

    /** The agent cannot answer now; ask again later. */
    public static final MadStatus BUSY = of(0x0001);

    /** Ask at the address in the ClassPortInfo that the reply holds. */
    public static final MadStatus REDIRECT = of(0x0002);

    /** The agent does not know this version of the class. */
    public static final MadStatus BAD_VERSION = of(0x0004);

    /** The agent does not know the method. */
    public static final MadStatus UNSUPPORTED_METHOD = of(0x0008);

    /** The agent does not offer this attribute with this method. */
    public static final MadStatus UNSUPPORTED_ATTRIBUTE = of(0x000c);

    /** A field or the attribute modifier is invalid, such as a port that does not exist. */
    public static final MadStatus INVALID_FIELD = of(0x001c);

    /** Bits 2 to 4 are one code, not three flags. */
    private static final int ERROR_CODE = 0x001c;

    /** The field's value. */
    private final int code;

    private MadStatus(int code) {
        this.code = code;
    }

    /** Returns the instance for a code, and refuses one that does not fit 16 bits. */
    public static MadStatus of(int code) {
        return SEEN.computeIfAbsent(Numbers.checkRange("MAD status", code, 0, 0xffff), MadStatus::new);
    }

    /** The 16 bits on the wire; the upper eight belong to the management class. */
    public int code() {
        return code;
    }

    /** Whether the busy bit is set. */
    public boolean isBusy() {
        return (code & BUSY.code) != 0;
    }

    /** Whether the redirect bit is set. */
    public boolean isRedirect() {
        return (code & REDIRECT.code) != 0;
    }

    /** Whether the agent lacks the class version, the method or the attribute. */
    public boolean isUnsupported() {
        int error = code & ERROR_CODE;
        return error == BAD_VERSION.code || error == UNSUPPORTED_METHOD.code || error == UNSUPPORTED_ATTRIBUTE.code;
    }

    /** Whether the agent refused a field or the attribute modifier. */
    public boolean isInvalidField() {
        return (code & ERROR_CODE) == INVALID_FIELD.code;
    }

    /** The upper eight bits, whose meaning depends on the management class. */
    public int classSpecific() {
        return code >>> 8;
    }

    private Object readResolve() {
        return of(code);
    }

    /** Prints the code and its meaning, such as {@code 0x000c (attribute not supported)}. */
    @Override
    public String toString() {
        StringJoiner meaning = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (isBusy()) {
            meaning.add("busy");
        }
        if (isRedirect()) {
            meaning.add("redirect");
        }
        switch (code & ERROR_CODE) {
            case 0x04 -> meaning.add("class version not supported");
            case 0x08 -> meaning.add("method not supported");
            case 0x0c -> meaning.add("attribute not supported");
            case 0x1c -> meaning.add("invalid field or modifier");
            default -> {}
        }
        return Numbers.hex(code, 4) + meaning;
    }
}
