package io.ibmad;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.survey.Addressee;
import io.ibmad.internal.survey.Identities;
import io.ibmad.internal.survey.Owners;
import io.ibmad.internal.survey.PortReads;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Reads many ports of a topology at once, and says who answered. From {@link Fabric#survey}. Thread-safe.
 *
 * {@snippet :
 * Survey survey = fabric.survey(fabric.discover());
 * survey.counters().answered().forEach((port, counters) -> System.out.println(port + " " + counters.xmitBytes()));
 * }
 *
 * <p>Each port gets one of the {@linkplain Outcome.Kind four answers}, and fails alone. A call throws only if the fabric
 * is closed, its adapter is removed or the thread is interrupted. To ask a node, give one of its {@linkplain
 * Node#endPorts() end ports}.
 *
 * <p>A reply does not say who sent it, so each address is then asked whose it is: by LID, by the stored directed route,
 * or of the subnet administrator, whichever works. A reading is dropped only if its address is shown to lead elsewhere.
 * If nothing answers, it is kept and marked {@linkplain Readings#unconfirmed() unconfirmed}.
 */
public final class Survey {
    /** After a pause this long, LIDs are also checked before they are used, in case one moves back just afterwards. */
    private static final long LONG_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

    private final Surveyor surveyor;
    private final Topology topology;
    private final Duration deadline;
    private final Duration timeout;
    private final PortReads reads;
    private volatile long lastUsedAt;

    Survey(Surveyor surveyor, Topology topology, Duration deadline) {
        this.surveyor = surveyor;
        this.topology = topology;
        this.deadline = deadline;
        this.timeout = surveyor.engine().settings().timeout();
        this.reads = new PortReads(surveyor, deadline);
        this.lastUsedAt = now();
    }

    /** The same survey with a deadline of its own for each step of a call. What is unread by then was not asked. */
    public Survey within(Duration limit) {
        return new Survey(surveyor, topology, Settings.checkDuration("deadline", limit));
    }

    /** Reads the counters of every port that is up. */
    public Readings<PerfCounters> counters() {
        return counters(topology.ports().stream().filter(Port::isUp).toList());
    }

    /** Reads the counters of chosen ports, each in the widest form that its agent offers. A switch answers for down ones. */
    public Readings<PerfCounters> counters(List<Port> ports) {
        Map<Port, Long> times = HashMap.newHashMap(ports.size());
        return read(ManagementClass.PERFORMANCE, ports, asked -> {
                    CounterTable table = reads.counters(asked);
                    Map<Port, Outcome<PerfCounters>> counters = HashMap.newHashMap(asked.size());
                    for (int row = 0; row < asked.size(); row++) {
                        counters.put(asked.get(row), table.get(row));
                        times.put(asked.get(row), table.readAt(row));
                    }
                    return counters;
                })
                .timed(port -> times.getOrDefault(port, 0L));
    }

    /** Reads the sums that these ports' agents keep over all their ports. Not every agent keeps them. */
    public Readings<PerfCounters> totals(List<Port> ports) {
        return read(ManagementClass.PERFORMANCE, ports, reads::totals);
    }

    /** Reads an attribute of any class, such as {@code get(PortRcvErrorDetails.TYPE, ports)}. Of a table, the first block. */
    public <A extends AgentAttribute<A>> Readings<A> get(AttributeType<A> type, List<Port> ports) {
        return read(type.builder().build().managementClass(), ports, asked -> reads.get(type, asked));
    }

    /** Reads a table whose blocks have these attribute modifiers at each port. A port has all its blocks, or fails. */
    public <A extends AgentAttribute<A>> Readings<List<A>> getBlocks(
            AttributeType<A> type, List<Port> ports, Function<Port, List<Integer>> modifiers) {
        return read(
                type.builder().build().managementClass(),
                ports,
                asked -> reads.get(type, asked, port -> new Outcome.Success<>(modifiers.apply(port))));
    }

    /** Reads whole P_Key tables, unused entries included. One is empty if a switch cannot enforce partitions. */
    public Readings<List<PKey>> pKeys(List<Port> ports) {
        return read(ManagementClass.SUBNET, ports, reads::pKeys);
    }

    /** Reads what each port's performance agent offers. {@link PmaCapability} interprets it. */
    public Readings<ClassPortInfo> capabilities(List<Port> ports) {
        return read(ManagementClass.PERFORMANCE, ports, reads::capabilities);
    }

    /** Reads bit error rates, modules and the rest of the physical state. Each result learns about the devices anew. */
    public Physics physics() {
        return new Physics(this, surveyor, topology, deadline);
    }

    /**
     * Sets the chosen counters of many ports to zero, in both their widths, and returns those that each port has. A
     * reset cannot be undone, so it is sent only to a LID that has just been shown to be the port's own.
     *
     * @throws ReadOnlyException unless the fabric {@linkplain FabricBuilder#allowWrites allows writes}
     */
    public Readings<Set<Counter>> reset(List<Port> ports, Set<Counter> counters) {
        return write(ports, agents -> reads.reset(agents, counters));
    }

    /** Sets all counters of one attribute to zero, as {@link #reset(List, Set)} does, and returns it as it then is. */
    public <A extends PmaAttribute<A>> Readings<A> reset(AttributeType<A> type, List<Port> ports) {
        return write(ports, agents -> reads.reset(type, agents));
    }

    private <T> Readings<T> write(
            List<Port> ports, Function<Map<Port, Outcome<ClassPortInfo>>, Map<Port, Outcome<T>>> work) {
        surveyor.engine().settings().requireWrites("reset the counters of", ports.size() + " ports");
        Readings<ClassPortInfo> read = capabilities(ports);
        Map<Port, Outcome<ClassPortInfo>> agents = new LinkedHashMap<>(read);
        read.unconfirmed()
                .forEach(port -> agents.put(
                        port, new Outcome.Failure<>(Addressee.of(topology, port).unconfirmed())));
        Map<Port, Outcome<T>> outcomes = whileConnected(agents.keySet(), () -> work.apply(agents));
        long end = now();
        return new Readings<>(outcomes, Set.of(), _ -> end);
    }

    /** Does the work. If the local port is down, that is the outcome for each of the ports. */
    private static <T> Map<Port, Outcome<T>> whileConnected(
            Collection<Port> ports, Supplier<Map<Port, Outcome<T>>> work) {
        try {
            return work.get();
        } catch (PortUnavailableException e) {
            if (e.reason() == PortUnavailableException.Reason.DEVICE_REMOVED) {
                throw e;
            }
            Map<Port, Outcome<T>> outcomes = new LinkedHashMap<>();
            ports.forEach(port -> outcomes.put(port, new Outcome.Failure<>(e)));
            return outcomes;
        }
    }

    <T> Readings<T> read(
            ManagementClass managementClass, List<Port> ports, Function<List<Port>, Map<Port, Outcome<T>>> work) {
        Identities identities = surveyor.identities();
        Call<T> call = new Call<>(managementClass, ports);
        Predicate<Port> byRoute = port -> PortReads.goesByRoute(managementClass, port);
        Predicate<Port> byLid = byRoute.negate();
        Owners before = now() - lastUsedAt < LONG_PAUSE_NANOS
                ? new Owners()
                : identities.glance(call.addressees(byLid), Duration.ofMillis(timeout.toMillis() / 4 + 1), timeout);
        call.ask(before, work);
        Owners owners = identities
                .ofLids(call.answering(byLid), call.silent(byLid), timeout, deadline)
                .keepingRefusalsOf(before);
        identities.ofRoutes(call.answering(byRoute), call.silent(byRoute), owners, timeout, deadline);
        lastUsedAt = now();
        return call.readings(owners);
    }

    private long now() {
        return surveyor.engine().clock().nanos();
    }

    /** The ports of one call, and what they have answered so far. */
    private final class Call<T> {
        private final List<Port> ports;
        private final Map<Port, Addressee> endPorts = new HashMap<>();
        private final Map<Port, Outcome<T>> outcomes = new HashMap<>();
        private final List<Port> addressable = new ArrayList<>();

        Call(ManagementClass managementClass, List<Port> chosen) {
            ports = List.copyOf(new LinkedHashSet<>(chosen));
            Optional<IbmadException> blocked = topology.withoutSmps().filter(_ -> managementClass.isSubnetManagement());
            for (Port port : ports) {
                if (blocked.isPresent()) {
                    outcomes.put(port, new Outcome.Failure<>(blocked.get()));
                } else if (port.lid().isUnicast() || PortReads.goesByRoute(managementClass, port)) {
                    addressable.add(port);
                } else {
                    outcomes.put(port, new Outcome.Failure<>(addressee(port).withoutLid()));
                }
            }
        }

        Addressee addressee(Port port) {
            return endPorts.computeIfAbsent(port.endPort(), end -> Addressee.of(topology, end));
        }

        Set<Addressee> addressees(Predicate<Port> chosen) {
            return addressable.stream()
                    .filter(chosen)
                    .map(Port::endPort)
                    .distinct()
                    .map(this::addressee)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }

        void ask(Owners owners, Function<List<Port>, Map<Port, Outcome<T>>> work) {
            List<Port> asked = addressable.stream()
                    .filter(port -> owners.refusal(addressee(port)) == null)
                    .toList();
            outcomes.putAll(whileConnected(asked, () -> work.apply(asked)));
        }

        Set<Addressee> answering(Predicate<Port> chosen) {
            return addressees(chosen.and(this::hasAnswered));
        }

        /** The end ports that were asked and answered for none of their ports. */
        Set<Addressee> silent(Predicate<Port> chosen) {
            Set<Addressee> silent = addressees(chosen.and(this::wasSilent));
            if (!silent.isEmpty()) {
                silent.removeAll(answering(chosen));
            }
            return silent;
        }

        private boolean hasAnswered(Port port) {
            Outcome<T> outcome = outcomes.get(port);
            return outcome != null && outcome.kind() != Outcome.Kind.NOT_ASKED && !wasSilent(port);
        }

        private boolean wasSilent(Port port) {
            return outcomes.get(port) instanceof Outcome.Failure<T>(IbmadException cause) && PortReads.isSilence(cause);
        }

        Readings<T> readings(Owners owners) {
            Map<Port, Outcome<T>> all = LinkedHashMap.newLinkedHashMap(ports.size());
            Set<Port> unconfirmed = new LinkedHashSet<>();
            for (Port port : ports) {
                IbmadException refusal = owners.refusal(addressee(port));
                Outcome<T> outcome =
                        refusal != null ? new Outcome.Failure<>(refusal) : requireNonNull(outcomes.get(port));
                all.put(port, outcome);
                if (outcome.isSuccess() && !owners.isConfirmed(addressee(port))) {
                    unconfirmed.add(port);
                }
            }
            long end = now();
            return new Readings<>(all, unconfirmed, _ -> end);
        }
    }
}
