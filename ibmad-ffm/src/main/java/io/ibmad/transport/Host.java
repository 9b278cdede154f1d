package io.ibmad.transport;

import io.ibmad.address.PKey;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.linux.Platform;
import io.ibmad.internal.umad.LinuxHost;
import java.util.List;

/** A machine with RDMA adapters: this one, or a simulated one. */
public interface Host {
    /**
     * The machine that this process runs on. The first call links the C library, and none touches an adapter.
     *
     * @throws PortUnavailableException unless this is Linux on x86_64, aarch64 or ppc64le, and the JVM allows native
     *     access
     */
    static Host local() {
        return new LinuxHost(Platform.systemCalls());
    }

    /** Lists every RDMA device in order of name. A broken one is listed with its problems, and hides no other. */
    List<Adapter> adapters();

    /** A port's P_Key table, unused entries included. Empty if the port is unknown or the host cannot tell. */
    default List<PKey> pKeys(String adapter, int port) {
        return List.of();
    }

    /**
     * Opens a port as it is, whatever its link layer and state. To have a fit port chosen, use {@link PortChoice}.
     *
     * @throws PortUnavailableException if the port does not exist or cannot be opened
     */
    MadTransport open(String adapter, int port);
}
