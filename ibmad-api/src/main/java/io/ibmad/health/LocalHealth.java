package io.ibmad.health;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.internal.health.evidence.Background;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.PortChoice;
import io.ibmad.transport.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Checks every InfiniBand port of one machine and its cable, all at once and with no discovery. It is quick enough for
 * the prolog of a job.
 *
 * {@snippet :
 * boolean fit = new LocalHealth(Host.local()).run().isHealthy();
 * }
 */
public final class LocalHealth {
    private static final String STAGE = "port";

    private final Host host;
    private final Set<String> wanted = new LinkedHashSet<>();
    private Function<LocalPort, Fabric> opener;
    private UnaryOperator<Health> options = health -> health;

    /** Prepares to check all adapters of this machine. */
    public LocalHealth(Host host) {
        this.host = requireNonNull(host);
        opener = port -> Fabric.open(host.open(port.adapter(), port.number()));
    }

    /** Checks only these adapters, and finds a fault if one of them is not there. */
    public LocalHealth adapters(Collection<String> names) {
        wanted.addAll(names);
        return this;
    }

    /** Opens each port in this way, as for keys or timeouts. The fabric is closed after its check. */
    public LocalHealth opening(Function<LocalPort, Fabric> value) {
        opener = requireNonNull(value);
        return this;
    }

    /** Sets up each port's check, as with thresholds or samples. */
    public LocalHealth options(UnaryOperator<Health> value) {
        options = requireNonNull(value);
        return this;
    }

    /** Runs the checks. A port that cannot be used is reported as unchecked, and hides no other. */
    public LocalReport run() {
        List<Adapter> adapters = host.adapters();
        List<LocalPort> ports = PortChoice.all(host);
        Map<String, Supplier<HealthReport>> reports = new LinkedHashMap<>();
        List<Fabric> opened = new ArrayList<>();
        try {
            for (LocalPort port : ports) {
                if ((wanted.isEmpty() || wanted.stream().anyMatch(name -> belongsTo(name, port, adapters)))
                        && !isSpare(port, ports)) {
                    reports.put(port.name(), start(port, opened));
                }
            }
            for (Adapter adapter : adapters) {
                if (!adapter.problems().isEmpty() && (wanted.isEmpty() || wanted.contains(adapter.name()))) {
                    reports.put(adapter.name(), () -> unchecked(adapter.name(), String.join("; ", adapter.problems())));
                }
            }
            for (String name : wanted) {
                if (ports.stream().noneMatch(port -> belongsTo(name, port, adapters))) {
                    reports.putIfAbsent(
                            Text.printable(name), () -> absent(name, "No InfiniBand adapter is named " + name));
                }
            }
            if (reports.isEmpty()) {
                reports.put("any", () -> absent("any", "This machine has no InfiniBand adapter"));
            }
            Map<String, HealthReport> done = new LinkedHashMap<>();
            reports.forEach((name, report) -> done.put(name, report.get()));
            return new LocalReport(done);
        } finally {
            opened.forEach(Fabric::close);
        }
    }

    private Supplier<HealthReport> start(LocalPort port, List<Fabric> opened) {
        if (!port.state().isUp()) {
            return () -> down(port);
        }
        try {
            Fabric fabric = opener.apply(port);
            opened.add(fabric);
            Health health = options.apply(new Health(fabric));
            return new Background(fabric).start(() -> {
                try {
                    return health.runLocal();
                } catch (CallInterruptedException e) {
                    throw e;
                } catch (IbmadException e) {
                    return unchecked(port.name(), e.getMessage());
                }
            });
        } catch (PortUnavailableException e) {
            return () -> unchecked(port.name(), e.getMessage());
        }
    }

    /** The planes of a multi-plane adapter belong to a device of another name, but have the adapter's port GUID. */
    private static boolean belongsTo(String adapter, LocalPort port, List<Adapter> adapters) {
        return port.adapter().equals(adapter)
                || adapters.stream()
                        .filter(each -> each.name().equals(adapter))
                        .flatMap(each -> each.ports().stream())
                        .anyMatch(own -> own.guid().value() != 0 && own.guid().equals(port.guid()));
    }

    /** The second port of an adapter often has no cable. A plane has its siblings' GUID, and is never spare. */
    private static boolean isSpare(LocalPort port, List<LocalPort> ports) {
        return !port.state().isUp()
                && ports.stream()
                        .anyMatch(other -> other.adapter().equals(port.adapter())
                                && other.state().isUp()
                                && !other.guid().equals(port.guid()));
    }

    private HealthReport down(LocalPort port) {
        return report(
                port.name(),
                port.name() + " is down (" + port.physicalState() + ")",
                "Check its cable and the port at the far end. If it is unused, name the adapters to check.");
    }

    private HealthReport absent(String name, String summary) {
        return report(name, summary, "See whether lspci lists it, and look in dmesg for its driver.");
    }

    private HealthReport report(String name, String summary, String nextStep) {
        Finding finding = new Finding(Problem.LOCAL_PORT_DOWN, Severity.ERROR, summary, List.of(), List.of(), nextStep);
        return report(
                name,
                List.of(finding),
                new Stage(STAGE, Stage.Coverage.COMPLETE, "no link", Optional.of(Severity.ERROR)));
    }

    private HealthReport unchecked(String name, @Nullable String why) {
        return report(
                name,
                List.of(),
                new Stage(STAGE, Stage.Coverage.NOT_RUN, Text.printable(String.valueOf(why)), Optional.empty()));
    }

    private HealthReport report(String name, List<Finding> findings, Stage stage) {
        Instant now = Instant.now();
        boolean simulated = host.adapters().stream().map(Adapter::name).anyMatch(Source::isSimulator);
        return new HealthReport(
                new Source(Source.Kind.PORT, name, Optional.of(now), simulated),
                now,
                Topology.builder().build(),
                findings,
                List.of(stage));
    }
}
