package io.ibmad.internal.phy;

import io.ibmad.attribute.Attribute;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.register.Access;
import io.ibmad.mad.Method;

/**
 * A Get of the first block of a register.
 *
 * @param <R> the register
 */
final class RegisterQuery<R extends Attribute<R>> extends Query<R> {
    private final Access<R> register;
    private final int[] index;

    RegisterQuery(Target target, Access<R> register, int... index) {
        super(target, Method.GET, Access.ATTRIBUTE_ID, register.type().id());
        this.register = register;
        this.index = index;
    }

    @Override
    protected String operation() {
        return "get " + register.type() + " of";
    }

    @Override
    protected String subject() {
        return super.subject()
                + (index.length == 0 ? "" : " " + register.index().getFirst() + " " + index[0]);
    }

    @Override
    protected boolean isOptional() {
        return true;
    }

    @Override
    protected void writePayload(byte[] mad) {
        register.writeRequest(mad, index);
    }

    @Override
    protected R decode(byte[] mad, int length) {
        if (!register.isSelectedBy(mad)
                || (index.length > 0 && register.index().getFirst().get(mad, Access.OFFSET) != index[0])) {
            throw malformed("the reply describes another register or port");
        }
        return register.type().decode(mad, Access.OFFSET);
    }
}
