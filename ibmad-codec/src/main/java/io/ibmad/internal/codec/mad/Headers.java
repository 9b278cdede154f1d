package io.ibmad.internal.codec.mad;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.RmppHeader;
import io.ibmad.mad.SmpHeader;
import io.ibmad.mad.VendorHeader;

/** Reads and writes the headers of a whole MAD in place, and allocates nothing. */
public final class Headers {
    private static final int DIRECTION_BIT = 0x8000;
    private static final int RMPP_TYPE_DATA = 1;

    private Headers() {}

    /**
     * Writes a request's header, and its OUI if the class has one, into a zeroed MAD.
     *
     * @param modifier all 32 bits, unsigned
     */
    public static void write(
            byte[] mad, ManagementClass managementClass, Method method, int attributeId, int modifier) {
        MadHeader.BASE_VERSION.set(mad, 0, 1);
        MadHeader.MANAGEMENT_CLASS.set(mad, 0, managementClass.code());
        MadHeader.CLASS_VERSION.set(mad, 0, managementClass.version());
        MadHeader.METHOD.set(mad, 0, method.code());
        MadHeader.ATTRIBUTE_ID.set(mad, 0, attributeId);
        MadHeader.ATTRIBUTE_MODIFIER.set(mad, 0, Integer.toUnsignedLong(modifier));
        if (managementClass.hasOui()) {
            VendorHeader.OUI.set(mad, 0, managementClass.oui());
        }
    }

    /** Turns a request into its response: sets the method, the status and a directed route's direction bit. */
    public static void turnIntoResponse(byte[] mad, MadStatus status) {
        MadHeader.METHOD.set(mad, 0, Method.responseTo((int) MadHeader.METHOD.get(mad, 0)));
        MadHeader.STATUS.set(mad, 0, isDirected(mad) ? status.code() | DIRECTION_BIT : status.code());
    }

    /** The status code of a MAD, without a directed route's direction bit. */
    public static int statusCode(byte[] mad) {
        int code = (int) MadHeader.STATUS.get(mad, 0);
        return isDirected(mad) ? code & ~DIRECTION_BIT : code;
    }

    /**
     * Writes an outgoing directed route into a zeroed MAD.
     *
     * @param source the sender's LID, where the response returns to if the route starts at a LID
     */
    public static void writeRoute(byte[] mad, DirectedRoute route, Lid source) {
        SmpHeader.HOP_COUNT.set(mad, 0, route.hopCount());
        SmpHeader.DR_SLID.set(mad, 0, (route.start().isPresent() ? source : Lid.PERMISSIVE).value());
        SmpHeader.DR_DLID.set(mad, 0, Lid.PERMISSIVE.value());
        for (int hop = 1; hop <= route.hopCount(); hop++) {
            mad[SmpHeader.INITIAL_PATH.offset() / 8 + hop] = (byte) route.exitPort(hop);
        }
    }

    /** Marks a message as RMPP data, so that it may have any length from its class's headers upward. */
    public static void activateRmpp(byte[] mad) {
        RmppHeader.VERSION.set(mad, 0, 1);
        RmppHeader.PACKET_TYPE.set(mad, 0, RMPP_TYPE_DATA);
        RmppHeader.ACTIVE.set(mad, 0, 1);
    }

    private static boolean isDirected(byte[] mad) {
        return MadHeader.MANAGEMENT_CLASS.get(mad, 0) == ManagementClass.SUBNET_DIRECTED.code();
    }
}
