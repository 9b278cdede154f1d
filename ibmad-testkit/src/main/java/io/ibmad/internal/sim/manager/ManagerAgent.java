package io.ibmad.internal.sim.manager;

import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.agent.SubnetAgent;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.smp.SmInfo;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes the SMPs that a port leaves to its subnet manager, if that is a built-in one: SMInfo and traps. */
public final class ManagerAgent implements Agent {
    private static final int DATA = ManagementClass.SUBNET.dataOffset();

    private final Subnet subnet;
    private final Manager manager;

    public ManagerAgent(Subnet subnet, Manager manager) {
        this.subnet = subnet;
        this.manager = manager;
    }

    @Override
    public boolean takes(Request request) {
        return SubnetAgent.isForManager(request) && manager.managers.runAt(request.target());
    }

    @Override
    public byte @Nullable [] answer(Request request) throws Refusal {
        if (request.method() == Method.TRAP.code()) {
            return trap(request);
        }
        request.requireGetOrSet(1);
        if (!SubnetAgent.passesKeyCheck(subnet, request)) {
            return null;
        }
        // A Set of SMInfo asks for a change of state, such as a handover, which only a test can order.
        Refusal.unlessValid(!request.isSet());
        SmInfo info = manager.managers.info(request.target());
        Arrays.fill(request.mad(), DATA, DATA + SmpHeader.DATA_SIZE, (byte) 0);
        info.encode(request.mad(), DATA);
        return request.respond(MadStatus.OK);
    }

    private byte @Nullable [] trap(Request request) {
        if (!request.target().equals(manager.master()) || request.attributeId() != Notice.TYPE.id()) {
            return null;
        }
        manager.report(request.source(), Notice.TYPE.decode(request.mad(), DATA));
        return request.respond(MadStatus.OK);
    }
}
