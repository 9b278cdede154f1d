package io.ibmad;

import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.Resolver;

/** Subnet management: the attributes of nodes and ports. */
public final class SubnetManagement {
    final Engine engine;
    final Resolver resolver;

    SubnetManagement(Engine engine, Resolver resolver) {
        this.engine = engine;
        this.resolver = resolver;
    }
}
