package io.ibmad.capture;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.sa.SaHeader;
import java.util.Arrays;

/** Zeroes the secrets of a message, in its headers and in each attribute that it carries. */
final class Keys {
    private static final int BAD_M_KEY_TRAP = 256;
    private static final Field<Notice> OFFENDING_KEY = new Field<>("MKEY", "MKEY", 192, 64, Format.Plain.KEY);

    private Keys() {}

    static void blank(byte[] mad) {
        int code = (int) MadHeader.MANAGEMENT_CLASS.get(mad, 0);
        if (code == ManagementClass.ADMINISTRATION.code()) {
            blank(mad, 0, SaHeader.SM_KEY);
        } else if (hasKeyAfterHeader(code)) {
            blank(mad, 0, SmpHeader.M_KEY);
        }
        Catalogue.typeOf(ManagementClass.of(mad), MadHeader.ATTRIBUTE_ID.get(mad, 0))
                .ifPresent(type -> {
                    for (int offset : Catalogue.offsets(type, mad)) {
                        blankAttribute(mad, offset, type);
                    }
                });
    }

    /** Subnet, performance, baseboard, Mellanox's and congestion management all keep their key in the same place. */
    private static boolean hasKeyAfterHeader(int code) {
        return switch (code) {
            case 0x01, 0x81, 0x04, 0x05, 0x0a, 0x21 -> true;
            default -> false;
        };
    }

    private static void blankAttribute(byte[] mad, int offset, AttributeType<?> type) {
        if (type.id() == Notice.TYPE.id()) {
            // The only secret that a notice's details can hold is the offending key of a bad M_Key trap.
            if (offset + Long.BYTES <= mad.length && Notice.TRAP_NUMBER.get(mad, offset) == BAD_M_KEY_TRAP) {
                blank(mad, offset, OFFENDING_KEY);
            }
            return;
        }
        for (Field<?> field : type.fields()) {
            if (field.format() == Format.Plain.KEY) {
                blank(mad, offset, field);
            }
        }
    }

    private static void blank(byte[] mad, int base, Field<?> field) {
        int start = Math.min(mad.length, base + field.offset() / Byte.SIZE);
        Arrays.fill(mad, start, Math.min(mad.length, start + field.width() / Byte.SIZE), (byte) 0);
    }
}
