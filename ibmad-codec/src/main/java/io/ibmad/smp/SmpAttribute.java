package io.ibmad.smp;

import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ManagementClass;

/**
 * An attribute that a subnet management packet carries, of at most 64 bytes. Where the attribute modifier is more than
 * a plain number, the attribute's class has a static {@code modifier} method and its inverses.
 *
 * @param <A> the attribute class itself
 */
public abstract class SmpAttribute<A extends SmpAttribute<A>> extends AgentAttribute<A> {
    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected SmpAttribute(byte[] bytes) {
        super(bytes);
    }

    @Override
    public final ManagementClass managementClass() {
        return ManagementClass.SUBNET;
    }
}
