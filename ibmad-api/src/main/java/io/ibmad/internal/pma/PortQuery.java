package io.ibmad.internal.pma;

import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Target;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;

/** A Get or Set of one port's performance attribute. */
final class PortQuery<A extends PmaAttribute<A>> extends AttributeQuery<A> {
    static final String OTHER_PORT = "the reply describes another port";

    private final int port;
    private final boolean optional;

    PortQuery(Target target, Method method, A selection) {
        super(target, method, selection, 0);
        this.port = selection.portSelect();
        this.optional = !(selection instanceof PortCounters);
    }

    /** Every performance attribute has PortSelect where PortCounters has it. */
    static boolean isAbout(int port, byte[] reply) {
        return PortCounters.PORT_SELECT.get(reply, ManagementClass.PERFORMANCE.dataOffset()) == port;
    }

    static String describe(String agent, int port) {
        return port == PmaAttribute.ALL_PORTS ? "all ports of " + agent : agent + " port " + port;
    }

    @Override
    protected String subject() {
        return describe(super.subject(), port);
    }

    @Override
    protected boolean isOptional() {
        return optional;
    }

    @Override
    protected A decode(byte[] mad, int length) {
        if (!isAbout(port, mad)) {
            throw malformed(OTHER_PORT);
        }
        return super.decode(mad, length);
    }
}
