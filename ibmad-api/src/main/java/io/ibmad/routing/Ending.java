package io.ibmad.routing;

/** How a route ends. */
public enum Ending {
    /** The packet reaches its destination. */
    ARRIVED("arrived"),
    /** A switch's table has no port for the destination, or one that the switch lacks. */
    NO_ROUTE("no route"),
    /** The port to leave by is down, or not yet Active, so it carries no data. */
    LINK_DOWN("link not active"),
    /** The packet reaches an end port other than its destination. */
    MISDELIVERED("delivered to the wrong port"),
    /** The packet comes back to a switch that it has passed. */
    LOOP("routing loop"),
    /** The next node did not answer, so the rest of the route is not known. */
    SILENT("no answer"),
    /** The saved tables lack the entry, so the rest of the route is not known. */
    NOT_SAVED("table entry not available"),
    /** The next node is further from the local port than a directed route reaches. */
    TOO_FAR("beyond the reach of a directed route");

    private final String text;

    Ending(String text) {
        this.text = text;
    }

    /** Whether the packet is known to be lost, as opposed to arriving or meeting an unknown fate. */
    public boolean isLoss() {
        return this == NO_ROUTE || this == LINK_DOWN || this == MISDELIVERED || this == LOOP;
    }

    /** A few words, such as {@code no route}. */
    public String description() {
        return text;
    }
}
