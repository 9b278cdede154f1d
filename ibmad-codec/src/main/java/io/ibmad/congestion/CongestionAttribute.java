package io.ibmad.congestion;

import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ManagementClass;

/**
 * An attribute of a congestion control agent. The whole class is optional.
 *
 * @param <A> the attribute class itself
 */
public abstract class CongestionAttribute<A extends CongestionAttribute<A>> extends AgentAttribute<A> {
    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected CongestionAttribute(byte[] bytes) {
        super(bytes);
    }

    @Override
    public final ManagementClass managementClass() {
        return ManagementClass.CONGESTION_CONTROL;
    }
}
