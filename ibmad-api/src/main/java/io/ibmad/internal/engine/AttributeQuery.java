package io.ibmad.internal.engine;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.mad.Method;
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
    protected void writePayload(byte[] mad) {
        if (payload != null) {
            payload.encode(mad, dataOffset());
        }
    }

    @Override
    protected A decode(byte[] mad, int length) {
        return type.decode(mad, dataOffset());
    }
}
