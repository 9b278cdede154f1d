package io.ibmad.internal.smp;

import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.engine.Target;
import io.ibmad.link.PhysicalState;
import io.ibmad.mad.Method;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmpAttribute;

/**
 * A Set of a subnet management attribute. A timeout does not tell whether the request or only its reply was lost, so a
 * Set that would do harm if it applied twice is sent only once.
 */
final class SmpSet<A extends SmpAttribute<A>> extends AttributeQuery<A> {
    private final boolean repeatable;

    SmpSet(Target target, A attribute, int modifier) {
        super(target, Method.SET, attribute, modifier);
        repeatable = isRepeatable(attribute);
    }

    /** Most attributes are settings. These ask for an action: a handover, or a step in a port's life. */
    static boolean isRepeatable(SmpAttribute<?> attribute) {
        return switch (attribute) {
            case SmInfo _ -> false;
            case PortInfo port ->
                port.get(PortInfo.PORT_STATE) == 0
                        && port.get(PortInfo.CLIENT_REREGISTER) == 0
                        && !port.physicalState().equals(PhysicalState.POLLING);
            default -> true;
        };
    }

    @Override
    protected int attempts(Settings settings) {
        return repeatable ? super.attempts(settings) : 1;
    }
}
