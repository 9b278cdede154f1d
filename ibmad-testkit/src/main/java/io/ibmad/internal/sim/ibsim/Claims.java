package io.ibmad.internal.sim.ibsim;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.agent.LocalChanges;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.MadTransport;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The requests that one program takes at its port. The protocol does not say which classes a program has registered,
 * and a request of any other class crashes it. So it gets those that its kind of program is known to want.
 */
final class Claims {
    private static final int OPEN_IB_OUI = 0x1405;
    private static final ManagementClass PING = new ManagementClass(0x32, 1, OPEN_IB_OUI);
    private static final ManagementClass SYSSTAT = new ManagementClass(0x33, 1, OPEN_IB_OUI);
    private static final Method GET_TRACE_TABLE = Method.of(0x13);
    private static final Method GET_MULTI = Method.of(0x14);

    private final Simulation simulation;
    private final Port port;
    private final MadTransport transport;
    private final List<Runnable> resignation = new ArrayList<>();

    Claims(Simulation simulation, Port port, MadTransport transport) {
        this.simulation = simulation;
        this.port = port;
        this.transport = transport;
    }

    /** Takes what the servers of ibping and ibsysstat answer, and the Reports of traps, until the port is closed. */
    void serve() {
        transport.claim(PING, Set.of(Method.GET));
        transport.claim(SYSSTAT, Set.of(Method.GET));
        transport.claim(ManagementClass.ADMINISTRATION, Set.of(Method.REPORT));
    }

    /** Sets the port's IsSM bit, and takes SMInfo, traps and the administrator's requests. */
    void manage() {
        if (!resignation.isEmpty()) {
            return;
        }
        claim(ManagementClass.SUBNET, Method.GET, Method.SET, Method.TRAP);
        claim(ManagementClass.SUBNET_DIRECTED, Method.GET, Method.SET);
        claim(
                ManagementClass.ADMINISTRATION,
                Method.GET,
                Method.SET,
                Method.GET_TABLE,
                GET_TRACE_TABLE,
                GET_MULTI,
                Method.DELETE);
        Runnable announce = () -> LocalChanges.reportCapabilities(simulation.subnet, port);
        simulation.scheduler.run(() -> {
            if (simulation.manager.managers.runAt(port)) {
                Server.LOG.log(
                        Level.WARNING,
                        "The built-in subnet manager already runs on this port, and takes its traps and queries: leave it out with --no-sm");
            }
            resignation.add(port.hostManager());
            resignation.add(announce);
            announce.run();
        });
    }

    /** Undoes {@link #manage}. */
    void resign() {
        simulation.scheduler.run(() -> resignation.forEach(Runnable::run));
        resignation.clear();
    }

    private void claim(ManagementClass managementClass, Method... methods) {
        resignation.add(transport.claim(managementClass, Set.of(methods))::close);
    }
}
