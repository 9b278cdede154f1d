package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A path given as the port to leave each node by. It needs no LIDs and so no subnet manager. Only switches forward it,
 * and its first hop must be the local port that was opened.
 */
public final class DirectedRoute implements NodeAddress {
    /** The most hops that fit in a MAD. */
    public static final int MAX_HOPS = 63;

    /** The route with no hops, which reaches the local node. */
    public static final DirectedRoute LOCAL = new DirectedRoute(null, new byte[0]);

    private final @Nullable Lid start;
    private final byte[] exitPorts;

    private DirectedRoute(@Nullable Lid start, byte[] exitPorts) {
        this.start = start;
        this.exitPorts = exitPorts;
    }

    /** The route from the local node through these exit ports: {@code of(1, 5)} is {@code 0,1,5}. */
    public static DirectedRoute of(int... exitPorts) {
        byte[] ports = new byte[Numbers.checkRange("hop count", exitPorts.length, 0, MAX_HOPS)];
        for (int i = 0; i < ports.length; i++) {
            ports[i] = (byte) Numbers.checkRange("port", exitPorts[i], 1, LidPort.MAX_PORT);
        }
        return new DirectedRoute(null, ports);
    }

    /** Reads the C tools' form, such as {@code 0,1,5}, where the leading 0 stands for the starting node. */
    public static DirectedRoute parse(String text) {
        String[] parts = text.split(",", -1);
        if (!parts[0].strip().equals("0")) {
            throw new IllegalArgumentException("directed route '" + Text.excerpt(text)
                    + "' must start with 0, which stands for the local node, as in 0,1,5");
        }
        return of(Arrays.stream(parts, 1, parts.length)
                .mapToInt(part -> Numbers.parse("port", part.strip(), 1, LidPort.MAX_PORT))
                .toArray());
    }

    /** This route with one more hop, leaving its last node by {@code exitPort}. */
    public DirectedRoute then(int exitPort) {
        Numbers.checkRange("hop count", exitPorts.length + 1, 0, MAX_HOPS);
        byte[] longer = Arrays.copyOf(exitPorts, exitPorts.length + 1);
        longer[exitPorts.length] = (byte) Numbers.checkRange("port", exitPort, 1, LidPort.MAX_PORT);
        return new DirectedRoute(start, longer);
    }

    /** The same hops, taken from the switch at {@code lid}, which the request reaches by LID routing. */
    public DirectedRoute startingAt(Lid lid) {
        return new DirectedRoute(Lid.unicast(lid.value()), exitPorts);
    }

    /** The switch where the hops begin; empty if they begin at the local node. */
    public Optional<Lid> start() {
        return Optional.ofNullable(start);
    }

    /** The number of cables that the directed part crosses. */
    public int hopCount() {
        return exitPorts.length;
    }

    /** The port that hop number {@code hop} leaves by, counting from 1. */
    public int exitPort(int hop) {
        return Byte.toUnsignedInt(exitPorts[hop - 1]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DirectedRoute route
                && Arrays.equals(exitPorts, route.exitPorts)
                && start().equals(route.start());
    }

    @Override
    public int hashCode() {
        // The factor 257 exceeds every port number. With the usual 31, many routes through a large switch would
        // collide.
        int hash = start == null ? 0 : start.value();
        for (byte port : exitPorts) {
            hash = hash * 257 + Byte.toUnsignedInt(port);
        }
        return hash;
    }

    /** Prints {@code 0,1,5}, followed by {@code from LID 7} if it starts at a LID. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("0");
        for (byte port : exitPorts) {
            text.append(',').append(Byte.toUnsignedInt(port));
        }
        return start == null ? text.toString() : text + " from LID " + start;
    }
}
