package io.ibmad.internal.engine;

import static io.ibmad.failure.PortUnavailableException.Reason.NO_SUBNET_MANAGER;
import static io.ibmad.failure.PortUnavailableException.Reason.PORT_DOWN;
import static java.util.Objects.requireNonNullElse;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Addresses agents from the local port. Each method throws {@link PortUnavailableException} if the port's state cannot
 * carry that kind of request, which would otherwise show only as a timeout.
 */
public final class Targets {
    private static final MadAddress DIRECTED = MadAddress.subnetManagement(Lid.PERMISSIVE);

    private final MadTransport transport;
    private final Settings settings;
    private volatile LocalPort localPort;

    Targets(MadTransport transport, Settings settings) {
        this.transport = transport;
        this.settings = settings;
        this.localPort = transport.localPort();
    }

    /** The local port as last read: on opening, after each job with a timeout, and whenever it seemed unfit. */
    public LocalPort localPort() {
        return localPort;
    }

    /** Reads the local port anew. */
    public LocalPort refresh() {
        LocalPort current = transport.localPort();
        localPort = current;
        return current;
    }

    /** The subnet management agent at a LID. */
    public Target subnet(Lid lid) {
        MadAddress address = MadAddress.subnetManagement(Lid.unicast(lid.value()));
        return new Target(
                ManagementClass.SUBNET, address, null, require(Targets::hasLid).lid());
    }

    /** The subnet management agent at the end of a directed route. */
    public Target subnet(DirectedRoute route) {
        if (route.start().isPresent()) {
            MadAddress start = MadAddress.subnetManagement(route.start().get());
            return new Target(
                    ManagementClass.SUBNET_DIRECTED,
                    start,
                    route,
                    require(Targets::hasLid).lid());
        }
        if (route.hopCount() > 0) {
            LocalPort port = require(candidate -> candidate.state().isUp());
            // On a switch the open port is port 0, from which a route may leave by any port.
            int exit = port.smpPortNumber();
            if (exit != 0 && route.exitPort(1) != exit) {
                throw new IllegalArgumentException("directed route " + route + " must leave by " + port.name()
                        + ", the port that is open: start it with 0," + exit);
            }
        }
        return new Target(ManagementClass.SUBNET_DIRECTED, DIRECTED, route, Lid.NONE);
    }

    /** The agent of a general services class (performance, vendor) at a LID. */
    public Target general(ManagementClass managementClass, Lid lid) {
        MadAddress address =
                MadAddress.generalServices(Lid.unicast(lid.value()), settings.serviceLevel(), settings.pKey());
        return new Target(managementClass, address, null, requireActive().lid());
    }

    /** The subnet administrator: where the user says, or else where the local port last saw it. */
    public Target administrator() {
        LocalPort port = require(
                candidate -> isActive(candidate) && administratorLid(candidate).isUnicast());
        MadAddress address = MadAddress.generalServices(administratorLid(port), port.smServiceLevel(), settings.pKey());
        return new Target(ManagementClass.ADMINISTRATION, address, null, port.lid());
    }

    /** The LID that requests for the subnet administrator go to from a port. */
    public Lid administratorLid(LocalPort port) {
        return requireNonNullElse(settings.administrator(), port.smLid());
    }

    /** Checks that the port can carry general services, for a job that reuses its targets. */
    public LocalPort requireActive() {
        return require(Targets::isActive);
    }

    /** Why a port in this state cannot carry a request to the target, or null if it can. */
    static @Nullable PortUnavailableException obstacle(LocalPort port, Target target) {
        DirectedRoute route = target.route();
        boolean fit = (route != null && route.start().isEmpty())
                ? (route.hopCount() == 0 || port.state().isUp())
                : target.managementClass().isSubnetManagement() ? hasLid(port) : isActive(port);
        return fit ? null : unfit(port);
    }

    private LocalPort require(Predicate<LocalPort> fit) {
        LocalPort port = localPort;
        if (fit.test(port)) {
            return port;
        }
        port = refresh();
        if (fit.test(port)) {
            return port;
        }
        throw unfit(port);
    }

    private static PortUnavailableException unfit(LocalPort port) {
        if (!port.state().isUp()) {
            return new PortUnavailableException(
                    PORT_DOWN,
                    "send from",
                    port.name(),
                    "the port is down (" + port.physicalState() + ")",
                    "Check its cable and the switch port, or open another port");
        }
        return new PortUnavailableException(
                NO_SUBNET_MANAGER,
                "send from",
                port.name(),
                "the link is up, but no subnet manager has configured it yet (state " + port.state() + ")",
                "Start one, such as opensm; until then only directed routes work");
    }

    private static boolean hasLid(LocalPort port) {
        return port.state().isUp() && port.lid().isUnicast();
    }

    private static boolean isActive(LocalPort port) {
        return port.state().isActive();
    }
}
