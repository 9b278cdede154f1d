package io.ibmad;

import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.Resolver;

/** Subnet administration: the subnet manager's records. */
public final class SubnetAdministration {
    final Engine engine;
    final Resolver resolver;

    SubnetAdministration(Engine engine, Resolver resolver) {
        this.engine = engine;
        this.resolver = resolver;
    }
}
