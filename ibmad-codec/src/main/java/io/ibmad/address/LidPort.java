package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;

/**
 * One physical port, as a performance request addresses it.
 *
 * @param lid the port's own LID on an adapter; on a switch, the switch's LID for every port
 * @param port 0 to 254
 */
public record LidPort(Lid lid, int port) {
    /** The highest port number that a node can have. */
    public static final int MAX_PORT = Numbers.MAX_PORT;

    /** Refuses a LID that is not unicast, and a port number out of range. */
    public LidPort {
        Lid.unicast(lid.value());
        Numbers.checkPort(port);
    }

    /** Names a port by plain numbers. */
    public static LidPort of(int lid, int port) {
        return new LidPort(Lid.unicast(lid), port);
    }

    @Override
    public String toString() {
        return "LID " + lid + " port " + port;
    }
}
