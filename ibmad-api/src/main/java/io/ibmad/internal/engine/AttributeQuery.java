package io.ibmad.internal.engine;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Method;
import io.ibmad.pma.PmaAttribute;
import org.jspecify.annotations.Nullable;

/**
 * A Get or Set of one attribute, which the reply holds.
 *
 * @param <A> the attribute class
 */
public class AttributeQuery<A extends Attribute<A>> extends Query<A> {
    private final AttributeType<A> type;
    private final @Nullable A payload;

    /** A Get with no payload. */
    public AttributeQuery(Target target, AttributeType<A> type, int modifier) {
        super(target, Method.GET, type.id(), modifier);
        this.type = type;
        this.payload = null;
    }

    /** A Set, or a Get whose payload selects what to read. */
    public AttributeQuery(Target target, Method method, A payload, int modifier) {
        super(target, method, payload.type().id(), modifier);
        this.type = payload.type();
        this.payload = payload;
    }

    @Override
    protected String operation() {
        return (method.equals(Method.SET) ? "set " : "get ") + type + " of";
    }

    @Override
    protected String subject() {
        if (payload instanceof PmaAttribute<?> selection) {
            return describe(super.subject(), selection.portSelect());
        }
        return super.subject()
                + (modifier == 0 ? "" : " with modifier " + Numbers.hex(Integer.toUnsignedLong(modifier), 1));
    }

    /** Names what a performance request selects at an agent. */
    public static String describe(String agent, int portSelect) {
        return portSelect == PmaAttribute.ALL_PORTS ? "all ports of " + agent : agent + " port " + portSelect;
    }

    @Override
    protected boolean isOptional() {
        A blank = type.builder().build();
        return !(blank instanceof AgentAttribute<?> known ? known.isMandatory() : blank instanceof ClassPortInfo);
    }

    @Override
    protected void writePayload(byte[] mad) {
        if (payload != null) {
            payload.encode(mad, target.managementClass().dataOffset(attributeId));
        }
    }

    @Override
    protected A decode(byte[] mad, int length) {
        if (payload instanceof PmaAttribute<?> selection) {
            checkPortSelect(selection.portSelect(), mad);
        }
        return type.decode(mad, target.managementClass().dataOffset(attributeId));
    }
}
