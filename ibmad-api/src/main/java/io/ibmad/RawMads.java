package io.ibmad;

import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.Resolver;

/** MADs of any class. */
public final class RawMads {
    final Engine engine;
    final Resolver resolver;

    RawMads(Engine engine, Resolver resolver) {
        this.engine = engine;
        this.resolver = resolver;
    }
}
