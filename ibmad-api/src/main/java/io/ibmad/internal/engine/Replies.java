package io.ibmad.internal.engine;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.RmppHeader;
import io.ibmad.mad.SmpHeader;

/** Checks that a reply answers its request. The kernel compares only the transaction ID and the class. */
final class Replies {
    /** Agents differ in echoing this bit, by which a sender says that it knows extended speeds. */
    private static final long SENDER_FLAG = 1L << 31;

    private Replies() {}

    /** Throws the request's {@code MalformedMadException} unless the header fits. */
    static void check(Request request, byte[] mad, int length) {
        ManagementClass asked = request.target.managementClass();
        if (length < MadHeader.SIZE) {
            throw tooShort(request, length);
        }
        expect(request, "base version", 1, MadHeader.BASE_VERSION.get(mad, 0));
        expect(request, "class", asked.code(), MadHeader.MANAGEMENT_CLASS.get(mad, 0));
        expect(request, "attribute", request.attributeId, MadHeader.ATTRIBUTE_ID.get(mad, 0));
        if (request.target.route() != null) {
            expect(request, "direction bit", 1, SmpHeader.DIRECTION.get(mad, 0));
        }
        long method = MadHeader.METHOD.get(mad, 0);
        boolean refused = Headers.statusCode(mad) != 0;
        // An agent that does not know a method refuses it with GetResp.
        if (!refused || method != Method.GET_RESPONSE.code()) {
            expect(request, "method", Method.responseTo(request.method.code()), method);
        }
        if (refused) {
            return;
        }
        expect(request, "class version", asked.version(), MadHeader.CLASS_VERSION.get(mad, 0));
        if (asked.isSubnetManagement() || asked.code() == ManagementClass.PERFORMANCE.code()) {
            long modifier = Integer.toUnsignedLong(request.modifier) & ~SENDER_FLAG;
            expect(request, "modifier", modifier, MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0) & ~SENDER_FLAG);
        }
        boolean anyLength = request.isTable() || (asked.hasOui() && RmppHeader.ACTIVE.get(mad, 0) == 1);
        if (length < (anyLength ? asked.dataOffset() : MadHeader.MAD_SIZE)) {
            throw tooShort(request, length);
        }
    }

    private static void expect(Request request, String field, long expected, long actual) {
        if (actual != expected) {
            throw request.malformed("the reply has " + field + " " + Numbers.hex(actual, 1) + " instead of "
                    + Numbers.hex(expected, 1));
        }
    }

    private static RuntimeException tooShort(Request request, int length) {
        return request.malformed("the reply ends after " + length + " bytes");
    }
}
