package io.ibmad.internal.engine;

import io.ibmad.attribute.AttributeType;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.NodeInfo;
import java.time.Duration;

/**
 * One harmless Get to an agent that has just answered. A window full of unanswered requests can mean dead agents or a
 * stalled fabric. If this Get is answered, the fabric works, so the slots of those requests can go to others at once.
 */
final class Canary extends Job {
    final Request request;

    Canary(Target target, Duration timeout) {
        AttributeType<?> type = target.managementClass().isSubnetManagement() ? NodeInfo.TYPE : ClassPortInfo.TYPE;
        request = new AttributeQuery<>(target, type, 0);
        request.tryOnce(timeout);
    }

    /** Whether the agent has an attribute that is safe to ask for, and its answer would have to cross the fabric. */
    static boolean canAsk(Target target) {
        ManagementClass managementClass = target.managementClass();
        return !target.isLocal()
                && (managementClass.isSubnetManagement()
                        || managementClass.code() == ManagementClass.PERFORMANCE.code());
    }

    @Override
    protected void start() {
        submit(request);
    }
}
