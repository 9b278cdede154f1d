package io.ibmad.cli.json;

import static io.ibmad.cli.json.Json.object;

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
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Code;
import io.ibmad.failure.IbmadException;
import io.ibmad.transport.Source;
import io.ibmad.vendor.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document of maps, collections, streams, optionals, numbers, strings, {@link Shape}s and the library's values
 * that {@link #plain} lists. Any other value is a bug, so that no class decides the format by accident.
 */
public final class JsonWriter {
    private JsonWriter() {}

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
            case Shape shape -> shape.members();
            case Lid lid -> lid.value();
            case Enum<?> constant -> constant.name();
            // Each of these has a notation of its own in InfiniBand's tools or in ISO 8601.
            case Guid _, Gid _, PKey _, DirectedRoute _, Code _, Version _, Instant _ -> value.toString();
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
            case IbmadException failure ->
                object("type", failure.getClass().getSimpleName(), "message", failure.getMessage());
            default -> throw new IllegalStateException(value.getClass() + " has no form in JSON");
        };
    }

    private static <A extends Attribute<A>> Object allFields(Attribute<A> attribute) {
        return Json.fields(attribute, attribute.type().fields(), false);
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

    /** Has Jackson write through {@link #plain} whatever is not one of JSON's own types. */
    private static final class Values extends JacksonJrExtension implements ValueWriter {
        @Override
        protected void register(ExtensionContext context) {
            context.insertProvider(new ReaderWriterProvider() {
                @Override
                public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
                    boolean builtIn = Stream.of(Map.class, Iterable.class, String.class, Number.class, Boolean.class)
                            .anyMatch(known -> known.isAssignableFrom(type));
                    return builtIn ? null : Values.this;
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
