package io.ibmad.transport;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.internal.umad.LinuxHost;
import io.ibmad.internal.umad.NaturalOrder;
import io.ibmad.internal.umad.PortRoles;
import io.ibmad.transport.LocalPort.LinkLayer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Opens the InfiniBand port of a host that best fits what the user named.
 *
 * <p>Active ports come before those that merely have a link, then those that can send SMPs, and then names decide, in
 * natural order ({@code mlx5_2} before {@code mlx5_10}). A port that cannot be opened is passed over. A port without a
 * subnet manager opens, since directed routes need none. A port that is down opens only if the user can have meant no
 * other.
 *
 * <p>A port that manages the host's NVLink switches is not on the cluster's fabric, and opens only if its adapter is
 * named.
 *
 * <p>Every method throws {@link PortUnavailableException}, with the reason and a remedy, if no port will do.
 */
public final class PortChoice {
    private final Host host;
    private final @Nullable String adapter;
    private final @Nullable Integer number;
    private final List<Adapter> adapters;

    private PortChoice(Host host, @Nullable String adapter, @Nullable Integer number) {
        this.host = host;
        this.adapter = adapter;
        this.number = number;
        adapters = new ArrayList<>(host.adapters());
        if (adapters.size() > 1) {
            adapters.sort(Comparator.comparing(Adapter::name, new NaturalOrder()));
        }
    }

    /** Opens the best port of any adapter. */
    public static MadTransport open(Host host) {
        return new PortChoice(host, null, null).open();
    }

    /** Opens the best port of one adapter, such as {@code mlx5_0}. If it has only one, that opens even if it is down. */
    public static MadTransport open(Host host, String adapter) {
        return new PortChoice(host, adapter, null).open();
    }

    /** Opens the port with this number on the best adapter. */
    public static MadTransport open(Host host, int port) {
        return new PortChoice(host, null, port).open();
    }

    /** Opens exactly this port, even if it is down. */
    public static MadTransport open(Host host, String adapter, int port) {
        return new PortChoice(host, adapter, port).open();
    }

    /**
     * Lists the host's InfiniBand ports that may lead to the cluster's fabric, up or not. A multi-plane adapter is listed
     * by its planes. Nothing is opened.
     */
    public static List<LocalPort> all(Host host) {
        PortChoice choice = new PortChoice(host, null, null);
        return choice.allPorts().stream()
                .filter(port -> isInfiniBand(port)
                        && !choice.managesNvlink(port)
                        && !PortRoles.hasPlanes(port, choice.adapters))
                .toList();
    }

    private MadTransport open() {
        List<LocalPort> named = new ArrayList<>();
        for (LocalPort port : allPorts()) {
            if (isNamed(port.adapter()) && (number == null || number == port.number())) {
                named.add(port);
            }
        }
        boolean exact = adapter != null && named.size() == 1;
        List<LocalPort> fit = new ArrayList<>();
        for (LocalPort port : named) {
            if (isInfiniBand(port) && (exact || isWorking(port)) && (adapter != null || !managesNvlink(port))) {
                fit.add(port);
            }
        }
        if (fit.isEmpty()) {
            throw named.isEmpty() ? noSuchPort() : noFitPort(named);
        }
        if (fit.size() > 1) {
            fit.sort(Comparator.comparing((LocalPort port) -> !port.state().isActive())
                    .thenComparing(port -> !PortRoles.sendsSmps(port, adapters)));
        }
        return openFirst(fit);
    }

    private boolean isNamed(String name) {
        return adapter == null || adapter.equals(name);
    }

    private static boolean isInfiniBand(LocalPort port) {
        return port.linkLayer() == LinkLayer.INFINIBAND;
    }

    private boolean managesNvlink(LocalPort port) {
        for (Adapter each : adapters) {
            if (each.name().equals(port.adapter())) {
                return host instanceof LinuxHost linux && linux.managesNvlink(each, adapters);
            }
        }
        return false;
    }

    private static boolean isWorking(LocalPort port) {
        return port.state().isUp() && port.guid().value() != 0;
    }

    private MadTransport openFirst(List<LocalPort> ports) {
        List<PortUnavailableException> refusals = new ArrayList<>();
        for (LocalPort port : ports) {
            try {
                return host.open(port.adapter(), port.number());
            } catch (PortUnavailableException e) {
                System.getLogger("io.ibmad").log(System.Logger.Level.DEBUG, e.getMessage());
                refusals.add(e);
            }
        }
        PortUnavailableException first = refusals.getFirst();
        if (refusals.size() == 1) {
            throw first;
        }
        StringJoiner problems = new StringJoiner("; ");
        refusals.forEach(refusal -> problems.add(refusal.target() + ": " + refusal.problem()));
        throw failure(first.reason(), problems.toString(), first.remedy());
    }

    private PortUnavailableException noSuchPort() {
        if (adapters.isEmpty()) {
            return failure(
                    Reason.NO_ADAPTER,
                    "this host has no RDMA adapter",
                    "Load the adapter's driver, such as mlx5_ib; a container also needs /sys/class/infiniband");
        }
        List<String> problems = unreadable();
        if (!problems.isEmpty()) {
            return failure(Reason.NO_ADAPTER, String.join("; ", problems), alternatives("Check the driver with dmesg"));
        }
        List<String> existing = allPorts().stream().map(LocalPort::name).toList();
        boolean knownAdapter = adapters.stream().anyMatch(each -> isNamed(each.name()));
        return failure(
                Reason.UNKNOWN_PORT,
                "there is no such " + (knownAdapter ? "port" : "adapter"),
                "This host has " + (existing.isEmpty() ? "no readable port" : String.join(", ", existing)));
    }

    private PortUnavailableException noFitPort(List<LocalPort> named) {
        List<String> problems = new ArrayList<>();
        named.forEach(port -> problems.add(port.name() + " " + unfitness(port)));
        problems.addAll(unreadable());
        String problem = String.join("; ", problems);
        if (named.stream().anyMatch(port -> isInfiniBand(port) && !isWorking(port))) {
            return failure(Reason.PORT_DOWN, problem, alternatives("Check the cable and the port at its far end"));
        }
        return failure(
                Reason.NOT_INFINIBAND,
                allPorts().size() == 1 && adapter == null
                        ? "the only port, " + problem.replace(" is ", ", is ")
                        : problem,
                alternatives(
                        named.stream().anyMatch(PortChoice::isInfiniBand)
                                ? "To manage NVLink, name its adapter"
                                : "Management datagrams need a port in InfiniBand mode"));
    }

    private static String unfitness(LocalPort port) {
        return switch (port.linkLayer()) {
            case INFINIBAND -> {
                if (!port.state().isUp()) {
                    yield "is down (" + port.physicalState() + ")";
                }
                yield isWorking(port) ? "manages NVLink" : "has no GUID";
            }
            case ETHERNET -> "is Ethernet (RoCE)";
            case IWARP -> "is iWARP";
            case OMNI_PATH -> "is Omni-Path";
            case UNKNOWN -> "is of an unknown link layer";
        };
    }

    private List<String> unreadable() {
        return adapters.stream()
                .filter(each -> isNamed(each.name()))
                .flatMap(each -> each.problems().stream())
                .toList();
    }

    /** Adds the ports that would work to a remedy. */
    private String alternatives(String remedy) {
        List<String> usable = allPorts().stream()
                .filter(port -> isInfiniBand(port) && isWorking(port) && !managesNvlink(port))
                .map(LocalPort::name)
                .toList();
        return usable.isEmpty() ? remedy : remedy + "; or use " + String.join(" or ", usable);
    }

    private List<LocalPort> allPorts() {
        List<LocalPort> ports = new ArrayList<>();
        for (Adapter each : adapters) {
            ports.addAll(each.ports());
        }
        return ports;
    }

    private PortUnavailableException failure(Reason reason, String problem, String remedy) {
        String target = adapter == null
                ? (number == null ? "an InfiniBand port" : "port " + number + " of any adapter")
                : (number == null ? adapter : adapter + " port " + number);
        return new PortUnavailableException(reason, "open", target, problem, remedy);
    }
}
