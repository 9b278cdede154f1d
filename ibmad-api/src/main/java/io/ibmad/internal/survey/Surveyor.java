package io.ibmad.internal.survey;

import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.pma.PmaClient;
import java.util.function.Function;

/** What reads a fabric in bulk. Each open fabric has one, which its surveys and monitors share. */
public record Surveyor(Engine engine, PmaClient counters, Identities identities, Managers managers) {
    private static volatile Function<Object, Surveyor> lookup = _ -> {
        throw new IllegalStateException("no fabric has been opened");
    };

    /** A surveyor that has not yet asked anything. */
    public Surveyor(Engine engine, PmaClient counters, Identities identities) {
        this(engine, counters, identities, new Managers(engine));
    }

    /** The surveyor of a {@code Fabric}, for the library's other packages. It is no part of that class's public face. */
    public static Surveyor of(Object fabric) {
        return lookup.apply(fabric);
    }

    /** Tells {@link #of} where a {@code Fabric} keeps its surveyor. */
    public static void findWith(Function<Object, Surveyor> accessor) {
        lookup = accessor;
    }
}
