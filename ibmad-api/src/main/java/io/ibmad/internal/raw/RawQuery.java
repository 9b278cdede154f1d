package io.ibmad.internal.raw;

import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.Method;

/** A request that the user built, whose response comes back as it is. */
public final class RawQuery extends Query<Mad> {
    private final Mad request;
    private final boolean retry;

    /** Takes a {@linkplain #check checked} request, and whether silence has it sent again. */
    public RawQuery(Target target, Mad request, boolean retry) {
        super(target, request.header().method(), request.header().attributeId(), (int)
                request.header().attributeModifier());
        this.request = request;
        this.retry = retry;
    }

    /** Refuses what is not a request of one whole MAD. */
    public static void check(Mad request) {
        int length = request.bytes().length;
        if (length != MadHeader.MAD_SIZE) {
            throw new IllegalArgumentException("a request must have " + MadHeader.MAD_SIZE + " bytes, not " + length);
        }
        if (Method.isResponse(request.header().method().code())) {
            throw new IllegalArgumentException(request + " is a response, which nothing would answer");
        }
    }

    @Override
    protected String operation() {
        return "send " + request + " to";
    }

    @Override
    protected void writePayload(byte[] mad) {
        if (request.managementClass().isSubnetManagement()) {
            byte[] data = request.data();
            System.arraycopy(data, 0, mad, dataOffset(), data.length);
        } else {
            MadHeader.CLASS_SPECIFIC.set(mad, 0, request.header().classSpecific());
            System.arraycopy(request.bytes(), MadHeader.SIZE, mad, MadHeader.SIZE, mad.length - MadHeader.SIZE);
        }
    }

    @Override
    protected Mad decode(byte[] mad, int length) {
        return Mad.of(mad, length);
    }

    @Override
    protected boolean takesAnyStatus() {
        return true;
    }

    @Override
    protected boolean isOptional() {
        return true;
    }

    @Override
    protected int attempts(Settings settings) {
        return retry ? super.attempts(settings) : 1;
    }
}
