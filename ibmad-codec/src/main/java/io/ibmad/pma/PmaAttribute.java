package io.ibmad.pma;

import io.ibmad.attribute.Attribute;

/**
 * An attribute that a performance management agent keeps for each of its ports. Each has PortSelect in its second
 * byte.
 *
 * @param <A> the attribute class itself
 */
public abstract class PmaAttribute<A extends PmaAttribute<A>> extends Attribute<A> {
    /** The PortSelect that sums, or resets, all ports of an agent with {@link PmaCapability#ALL_PORT_SELECT}. */
    public static final int ALL_PORTS = 0xff;

    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected PmaAttribute(byte[] bytes) {
        super(bytes);
    }

    /** The port that the attribute describes, or {@link #ALL_PORTS}. */
    public abstract int portSelect();
}
