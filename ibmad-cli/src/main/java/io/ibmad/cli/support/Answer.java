package io.ibmad.cli.support;

import java.util.stream.Stream;

/** What a query found, as a JSON document and as pieces of text. A stream is read only if its form is printed. */
public record Answer(Object json, Stream<?> text) {
    /** An answer whose text is in one piece. */
    public static Answer of(Object json, String text) {
        return new Answer(json, Stream.of(text));
    }
}
