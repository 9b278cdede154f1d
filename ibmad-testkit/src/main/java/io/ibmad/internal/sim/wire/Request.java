package io.ibmad.internal.sim.wire;

import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.Method;
import io.ibmad.transport.MadAddress;

/**
 * A request that has reached its node.
 *
 * @param mad its own copy of the bytes, which the agent may turn into the response
 * @param source the end port that sent it
 * @param to the address that it was sent to
 * @param arrival the physical port that it came in by
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Request(byte[] mad, Port source, MadAddress to, Port arrival) {
    public Node node() {
        return arrival.node;
    }

    /** The end port whose agent answers. */
    public Port target() {
        return arrival.endPort();
    }

    public int managementClass() {
        return (int) MadHeader.MANAGEMENT_CLASS.get(mad, 0);
    }

    public int method() {
        return (int) MadHeader.METHOD.get(mad, 0);
    }

    public boolean isSet() {
        return method() == Method.SET.code();
    }

    public int attributeId() {
        return (int) MadHeader.ATTRIBUTE_ID.get(mad, 0);
    }

    public int modifier() {
        return (int) MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0);
    }

    /** The port with this number, where 0 on an adapter means the one that the request came in by. */
    public Port port(int number) throws Refusal {
        if (number == 0 && !node().isSwitch()) {
            return arrival;
        }
        Refusal.unlessValid(node().hasPort(number));
        return node().port(number);
    }

    public void requireVersion(int classVersion) throws Refusal {
        if (MadHeader.BASE_VERSION.get(mad, 0) != 1 || MadHeader.CLASS_VERSION.get(mad, 0) != classVersion) {
            throw new Refusal(MadStatus.BAD_VERSION);
        }
    }

    public void requireGetOrSet(int classVersion) throws Refusal {
        requireVersion(classVersion);
        if (!isSet() && method() != Method.GET.code()) {
            throw new Refusal(MadStatus.UNSUPPORTED_METHOD);
        }
    }

    /** Refuses a Set as an unsupported attribute, and not as an unsupported method, since the class has Set. */
    public void requireGet(int classVersion) throws Refusal {
        Refusal.unlessSupported(!isSet());
        requireGetOrSet(classVersion);
    }

    /** Turns the bytes into the response, and returns them. */
    public byte[] respond(MadStatus status) {
        Headers.turnIntoResponse(mad, status);
        return mad;
    }
}
