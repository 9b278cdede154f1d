package io.ibmad.transport;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.capture.CapturePoint;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;

/**
 * A port of this host, as it was when read.
 *
 * @param adapter the adapter's name, such as {@code mlx5_0}
 * @param number from 1 on an adapter; 0 on a switch
 * @param linkLayer what the port speaks
 * @param state the logical state
 * @param physicalState the physical state
 * @param rate as Linux words it, such as {@code 200 Gb/sec (4X HDR)}; empty if the driver cannot tell
 * @param lid the base LID; 0 until a subnet manager assigns one
 * @param lmc the port owns two to this power LIDs
 * @param smLid the master subnet manager; 0 until there is one
 * @param smServiceLevel the service level that reaches the subnet manager
 * @param gid the subnet prefix and the port GUID
 * @param capabilityMask PortInfo:CapabilityMask
 * @param plane the plane that SMPs leave by, from 1, if this is an open port of a multi-plane adapter; otherwise 0
 */
public record LocalPort(
        String adapter,
        int number,
        LinkLayer linkLayer,
        PortState state,
        PhysicalState physicalState,
        String rate,
        Lid lid,
        int lmc,
        Lid smLid,
        int smServiceLevel,
        Gid gid,
        int capabilityMask,
        int plane) {

    /** A port without planes. */
    public LocalPort(
            String adapter,
            int number,
            LinkLayer linkLayer,
            PortState state,
            PhysicalState physicalState,
            String rate,
            Lid lid,
            int lmc,
            Lid smLid,
            int smServiceLevel,
            Gid gid,
            int capabilityMask) {
        this(
                adapter,
                number,
                linkLayer,
                state,
                physicalState,
                rate,
                lid,
                lmc,
                smLid,
                smServiceLevel,
                gid,
                capabilityMask,
                0);
    }

    /** The port at which a capture was made, as far as the capture describes it. */
    public static LocalPort of(CapturePoint point) {
        PortState state = point.lid().isUnicast() ? PortState.ACTIVE : PortState.INIT;
        return new LocalPort(
                point.adapter(),
                point.port(),
                LinkLayer.INFINIBAND,
                state,
                PhysicalState.LINK_UP,
                "",
                point.lid(),
                0,
                point.smLid(),
                0,
                point.gid(),
                0);
    }

    /** What a port speaks. Only InfiniBand has subnet management, LIDs and performance agents. */
    public enum LinkLayer {
        INFINIBAND,
        /** RoCE. */
        ETHERNET,
        IWARP,
        OMNI_PATH,
        UNKNOWN
    }

    /** The port GUID. */
    public Guid guid() {
        return gid.guid();
    }

    /** This port with its SMPs on another plane. */
    public LocalPort onPlane(int value) {
        return new LocalPort(
                adapter,
                number,
                linkLayer,
                state,
                physicalState,
                rate,
                lid,
                lmc,
                smLid,
                smServiceLevel,
                gid,
                capabilityMask,
                value);
    }

    /** The port's number as SMPs see it, with which a directed route must start: its plane, if it has one. */
    public int smpPortNumber() {
        return plane == 0 ? number : plane;
    }

    /** Names the port for people, such as {@code mlx5_0 port 1} or {@code mlx5_0 port 1 plane 2}. */
    public String name() {
        return adapter + " port " + number + (plane == 0 ? "" : " plane " + plane);
    }
}
