package io.ibmad.attribute;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;

/** How a field's value prints. */
public sealed interface Format {
    /** The formats that need no table of names. */
    enum Plain implements Format {
        /** An unsigned decimal number. */
        DECIMAL,
        /** {@code 0x} and two digits for each byte that the field needs. */
        HEX,
        /** A secret such as an M_Key: hidden in dumps unless asked for. */
        KEY,
        /** A 128-bit GID. */
        GID,
        /** UTF-8 text that ends at the first NUL or the end of the field. */
        TEXT,
        /** Bytes as hex digits, with no prefix. */
        BYTES
    }

    /**
     * A number that prints by a rule of its own, such as a code with a name.
     *
     * @param printer must print every value, known or not
     */
    record Coded(LongFunction<String> printer) implements Format {}

    /**
     * A mask that prints in hex, followed in a dump by a line for each bit that is set.
     *
     * @param names of the known bits that a value has
     */
    record Flags(LongFunction<List<String>> names) implements Format {}

    /** Prints the value that a field has in an attribute, keys included. */
    static <A extends Attribute<A>> String print(Attribute<A> attribute, Field<A> field) {
        return switch (field.format()) {
            case Plain.DECIMAL -> Long.toUnsignedString(attribute.get(field));
            case Plain.HEX, Plain.KEY ->
                "0x"
                        + (field.isNumber()
                                ? Numbers.hex(attribute.get(field), (field.width() + 7) / 8 * 2)
                                        .substring(2)
                                : HexFormat.of().formatHex(attribute.getBytes(field)));
            case Plain.GID -> attribute.getGid(field).toString();
            case Plain.TEXT -> Text.printable(attribute.getText(field));
            case Plain.BYTES -> HexFormat.of().formatHex(attribute.getBytes(field));
            case Flags _ -> Numbers.hex(attribute.get(field), 1);
            case Coded(LongFunction<String> printer) -> printer.apply(attribute.get(field));
        };
    }
}
