package io.ibmad.link;

/**
 * One port's view of its link.
 *
 * @param state the logical state
 * @param physicalState the physical state
 * @param width what the link trained to; {@link LinkWidth#NONE} on a port that is down
 * @param speed what the link trained to; {@link LinkSpeed#NONE} on a port that is down, or if it could not be read
 * @param supported what the port is capable of
 * @param enabled what the port may train to
 */
public record LinkStatus(
        PortState state,
        PhysicalState physicalState,
        LinkWidth width,
        LinkSpeed speed,
        LinkModes supported,
        LinkModes enabled) {

    /** Drops the width and speed of a port that is down: devices leave stale values there. */
    public LinkStatus {
        if (!isUp(state, physicalState)) {
            width = LinkWidth.NONE;
            speed = LinkSpeed.NONE;
        }
    }

    /** An active link of which only the width and speed are known. */
    public static LinkStatus active(LinkWidth width, LinkSpeed speed) {
        return new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, width, speed, LinkModes.NONE, LinkModes.NONE);
    }

    /** This status with {@link LinkSpeed#NONE}, for a link whose speed could not be read. */
    public LinkStatus withUnknownSpeed() {
        return new LinkStatus(state, physicalState, width, LinkSpeed.NONE, supported, enabled);
    }

    /** Whether the port has a link, configured or not, by the rule of {@link #isUp(PortState, PhysicalState)}. */
    public boolean isUp() {
        return isUp(state, physicalState);
    }

    /**
     * Whether a port in these states has a link. The physical state decides where it can: LinkUp means yes, and Sleep,
     * Polling and Disabled mean no. In any other, as while a link recovers from an error, the logical state decides.
     */
    public static boolean isUp(PortState state, PhysicalState physicalState) {
        boolean idle = physicalState.equals(PhysicalState.SLEEP)
                || physicalState.equals(PhysicalState.POLLING)
                || physicalState.equals(PhysicalState.DISABLED);
        return physicalState.equals(PhysicalState.LINK_UP) || (state.isUp() && !idle);
    }

    /** The widths and speeds that this port may train to with a peer. Some devices enable more than they support. */
    public LinkModes enabledWith(LinkStatus peer) {
        return enabled.commonWith(supported).commonWith(peer.enabled).commonWith(peer.supported);
    }

    /** The bits of data that the link carries each way in a second; 0 if it is down, or its width or speed unknown. */
    public long dataBitsPerSecond() {
        return width.lanes() * speed.dataBitsPerSecond();
    }

    /** Prints {@code 4x EDR Active/LinkUp} or {@code Down/Polling}. */
    @Override
    public String toString() {
        return (isUp() ? width + " " + speed + " " : "") + state + "/" + physicalState;
    }
}
