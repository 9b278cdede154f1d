package io.ibmad.internal.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Target;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.GuidInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import java.util.Set;

/** A Get that knows whether silence means that the agent is dead, or only that it lacks the attribute. */
final class SmpGet<A extends SmpAttribute<A>> extends AttributeQuery<A> {
    private static final Set<Integer> MANDATORY = Set.of(
            NodeDescription.TYPE.id(),
            NodeInfo.TYPE.id(),
            SwitchInfo.TYPE.id(),
            GuidInfo.TYPE.id(),
            PortInfo.TYPE.id(),
            PKeyBlock.TYPE.id(),
            LinearForwardingBlock.TYPE.id(),
            MulticastForwardingBlock.TYPE.id());

    private final boolean optional;
    private final int modifier;

    SmpGet(Target target, AttributeType<A> type, int modifier) {
        super(target, type, modifier);
        optional = !MANDATORY.contains(type.id());
        this.modifier = modifier;
    }

    @Override
    protected String subject() {
        return modifier == 0
                ? super.subject()
                : super.subject() + " with modifier " + Numbers.hex(Integer.toUnsignedLong(modifier), 1);
    }

    @Override
    protected boolean isOptional() {
        return optional;
    }
}
