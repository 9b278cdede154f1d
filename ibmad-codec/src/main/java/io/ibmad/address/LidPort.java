package io.ibmad.address;

import io.ibmad.text.Numbers;

/**
 * One physical port, as a performance request addresses it.
 *
 * @param lid the port's own LID on an adapter; on a switch, the switch's LID for every port
 * @param port 0 to 254
 */
public record LidPort(Lid lid, int port) {
    /** The highest port number that a node can have. */
    public static final int MAX_PORT = 254;

    /** Refuses a LID that is not unicast, and a port number out of range. */
    public LidPort {
        Lid.unicast(lid.value());
        checkPort(port);
    }

    /** Names a port by plain numbers. */
    public static LidPort of(int lid, int port) {
        return new LidPort(Lid.unicast(lid), port);
    }

    /** Returns the port number, refusing one outside 0 to 254. */
    public static int checkPort(int port) {
        return Numbers.checkRange("port", port, 0, MAX_PORT);
    }

    @Override
    public String toString() {
        return "LID " + lid + " port " + port;
    }
}
