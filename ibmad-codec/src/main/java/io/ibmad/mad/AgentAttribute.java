package io.ibmad.mad;

import io.ibmad.attribute.Attribute;

/**
 * An attribute that a node's agent keeps for the node or for each port. It knows how it is asked for, so a survey can
 * read it from a whole fabric. To add a management class, extend this once and declare the class's layouts.
 *
 * <p>The answers of these methods are the same for all values of one attribute class.
 *
 * @param <A> the attribute class itself
 */
public abstract class AgentAttribute<A extends AgentAttribute<A>> extends Attribute<A> {
    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected AgentAttribute(byte[] bytes) {
        super(bytes);
    }

    /** The class of the agent that keeps the attribute. It also decides which key guards it. */
    public abstract ManagementClass managementClass();

    /** Whether every agent of the class must answer for it. Silence on any other does not show that an agent is dead. */
    public boolean isMandatory() {
        return false;
    }

    /** Whether adapters and routers lack the attribute. */
    public boolean isOnlyOnSwitches() {
        return false;
    }

    /** The attribute modifier that asks about a port. It is 0 unless the modifier selects the port. */
    public int modifierFor(int port) {
        return 0;
    }

    /** The data of a Get that asks about a port. It is all zero unless a field selects the port. */
    public A requestFor(int port) {
        return type().builder().build();
    }
}
