package io.ibmad.cli.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.failure.IbmadException;
import io.ibmad.pma.CounterValue;
import io.ibmad.transport.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON output. A document is made of maps, collections, streams, optionals, numbers, strings and the library's values.
 * Of those, a LID is a number; an attribute, counter value or failure is an object; and any other is its text.
 */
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

    /** Writes a document on one line. */
    public static void write(Object document, PrintWriter out) {
        // Escaping all but ASCII keeps a remote node's text from steering a terminal.
        JsonFactory factory = new JsonFactoryBuilder()
                .characterEscapes(new AlsoDelete())
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try {
            JSON.builder(factory)
                    .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
                    .register(new Values())
                    .build()
                    .write(document, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private static @Nullable Object plain(Object value) {
        return switch (value) {
            case Optional<?> optional -> optional.orElse(null);
            case Stream<?> stream ->
                (Iterable<Object>) () -> stream.<Object>map(item -> item).iterator();
            case Lid lid -> lid.value();
            case Source source ->
                object(
                        "kind",
                        source.kind(),
                        "name",
                        source.name(),
                        "time",
                        source.time(),
                        "simulated",
                        source.simulated());
            case Attribute<?> attribute -> allFields(attribute);
            case CounterValue.Exact(long count) -> object("value", unsigned(count), "saturated", false);
            case CounterValue.Saturated(long count) -> object("value", unsigned(count), "saturated", true);
            case CounterValue.Unsupported _ -> null;
            case IbmadException failure ->
                object("type", failure.getClass().getSimpleName(), "message", failure.getMessage());
            default -> value.toString();
        };
    }

    private static <A extends Attribute<A>> Object allFields(Attribute<A> attribute) {
        return fields(attribute, attribute.type().fields(), false);
    }

    /** JSON allows a raw DEL, the one control character that Jackson does not escape by itself. */
    private static final class AlsoDelete extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] escapes = standardAsciiEscapesForJSON();
            escapes[0x7f] = ESCAPE_STANDARD;
            return escapes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }

    /** Has Jackson write through {@link #plain} whatever it would otherwise take for a bean. */
    private static final class Values extends JacksonJrExtension implements ValueWriter {
        @Override
        protected void register(ExtensionContext context) {
            context.insertProvider(new ReaderWriterProvider() {
                @Override
                public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
                    boolean ours = type.getName().startsWith("io.ibmad.") && !Iterable.class.isAssignableFrom(type);
                    boolean other = type == Optional.class
                            || Stream.class.isAssignableFrom(type)
                            || type.getName().startsWith("java.time.");
                    return ours || other ? Values.this : null;
                }
            });
        }

        @Override
        public void writeValue(JSONWriter writer, JsonGenerator generator, Object value) throws IOException {
            writer.writeValue(plain(value));
        }

        @Override
        public Class<?> valueType() {
            return Object.class;
        }
    }
}
