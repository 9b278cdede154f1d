package io.ibmad.cli.json;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the parts of a document that have no {@link Shape}. {@link JsonWriter} says what their values may be. */
public final class Json {
    private Json() {}

    /** An object from alternating names and values, in that order. More can be put into it. */
    public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return object;
    }

    /** An unsigned 64-bit number. */
    public static Number unsigned(long value) {
        return value >= 0 ? Long.valueOf(value) : new BigInteger(Long.toUnsignedString(value));
    }

    /** Fields by their names in the specification: counts and masks as numbers, and all else as it prints. */
    public static <A extends Attribute<A>> Map<String, @Nullable Object> fields(
            Attribute<A> attribute, List<Field<A>> fields, boolean showKeys) {
        Map<String, @Nullable Object> object = object();
        for (Field<A> field : fields) {
            boolean hex = field.format() == Format.Plain.HEX || field.format() == Format.Plain.COUNTER_SELECT;
            // GUIDs stay text, since most readers of JSON round numbers past 53 bits.
            boolean number = field.format() == Format.Plain.DECIMAL
                    || field.format() == Format.Plain.COUNTER
                    || field.format() instanceof Format.Flags
                    || (hex && field.width() <= Integer.SIZE);
            object.put(field.name(), number ? unsigned(attribute.get(field)) : attribute.print(field, showKeys));
        }
        return object;
    }
}
