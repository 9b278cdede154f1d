package io.ibmad.internal.survey;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.pma.CounterJob;
import io.ibmad.internal.pma.PmaClient;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks many ports of a topology at once, at the addresses that the topology gives. It does not ask who answers. */
public final class PortReads {
    private final Engine engine;
    private final PmaClient client;
    private final Managers managers;
    private final Duration deadline;

    /** Gives each step of a call this deadline. */
    public PortReads(Surveyor surveyor, Duration deadline) {
        this.engine = surveyor.engine();
        this.client = surveyor.counters();
        this.managers = surveyor.managers();
        this.deadline = deadline;
    }

    /** Whether a request of this class goes to the port by directed route, which needs no subnet manager, or by LID. */
    public static boolean goesByRoute(ManagementClass managementClass, Port port) {
        return managementClass.isSubnetManagement() && port.route().isPresent();
    }

    /** Whether a node had its full time to answer, and did not. */
    public static boolean isSilence(IbmadException cause) {
        return cause instanceof MadTimeoutException && Outcome.Kind.of(cause) == Outcome.Kind.FAILED;
    }

    /** Reads the counters into a table, one row each. */
    public CounterTable counters(List<Port> ports) {
        CounterJob job = new CounterJob(client);
        for (Port port : ports) {
            // What is cached about a LID may have come from its previous owner.
            client.forget(port.lid());
            job.add(port.lid(), port.number());
        }
        CounterTable table = new CounterTable(ports.size());
        engine.run(job.into(table), deadline, null);
        return table;
    }

    /** Reads the counters of all ports at once, from the agents that offer that. */
    public Map<Port, Outcome<PerfCounters>> totals(List<Port> ports) {
        Map<Port, Outcome<PerfCounters>> totals = new HashMap<>();
        List<Port> asked = new ArrayList<>();
        CounterJob job = new CounterJob(client);
        PortCounters selection = PmaAttribute.selecting(PortCounters.TYPE, PmaAttribute.ALL_PORTS, 0);
        capabilities(ports)
                .forEach((port, agent) -> agent.failure()
                        .or(() -> PmaClient.lack(agent.orElseThrow(), Method.GET, selection, port.lid()))
                        .ifPresentOrElse(
                                obstacle -> totals.put(port, new Outcome.Failure<>(obstacle)), () -> asked.add(port)));
        asked.forEach(port -> job.add(port.lid(), PmaAttribute.ALL_PORTS));
        CounterTable table = new CounterTable(asked.size());
        engine.run(job.into(table), deadline, null);
        for (int row = 0; row < asked.size(); row++) {
            totals.put(asked.get(row), table.get(row));
        }
        return totals;
    }

    /** Gets an attribute of each port, once for each of its modifiers. */
    public <A extends AgentAttribute<A>> Map<Port, Outcome<List<A>>> get(
            AttributeType<A> type, List<Port> ports, Function<Port, Outcome<List<Integer>>> modifiers) {
        A blank = type.builder().build();
        Map<Port, IbmadException> obstacles = obstacles(blank, ports);
        return exchange(
                blank,
                ports,
                port -> obstacles.containsKey(port)
                        ? new Outcome.Failure<>(obstacles.get(port))
                        : modifiers.apply(port).map(all -> {
                            Target target = target(blank.managementClass(), port);
                            A request = blank.requestFor(port.number());
                            return all.stream()
                                    .<Query<? extends A>>map(
                                            modifier -> new AttributeQuery<>(target, Method.GET, request, modifier))
                                    .toList();
                        }));
    }

    /** Gets the one value that each port has of an attribute. */
    public <A extends AgentAttribute<A>> Map<Port, Outcome<A>> get(AttributeType<A> type, List<Port> ports) {
        A blank = type.builder().build();
        return convert(
                get(type, ports, port -> new Outcome.Success<>(List.of(blank.modifierFor(port.number())))),
                (_, values) -> values.getFirst());
    }

    /** Reads whole P_Key tables. Their sizes are asked only where the topology does not have them. */
    public Map<Port, Outcome<List<PKey>>> pKeys(List<Port> ports) {
        Predicate<Port> external = port -> !port.endPort().equals(port);
        Map<Port, Outcome<SwitchInfo>> switches =
                known(SwitchInfo.TYPE, ports.stream().filter(external), Node::switchInfo);
        Map<Port, Outcome<NodeInfo>> nodes =
                known(NodeInfo.TYPE, ports.stream().filter(external.negate()), Node::nodeInfo);
        Function<Port, Outcome<Integer>> size = port -> external.test(port)
                ? requireNonNull(switches.get(port.endPort())).map(SwitchInfo::partitionEnforcementCap)
                : requireNonNull(nodes.get(port)).map(NodeInfo::partitionCap);
        return convert(
                get(
                        PKeyBlock.TYPE,
                        ports,
                        port -> size.apply(port)
                                .map(entries -> IntStream.range(0, Math.ceilDiv(entries, PKeyBlock.ENTRIES))
                                        .mapToObj(block ->
                                                PKeyBlock.modifier(external.test(port) ? port.number() : 0, block))
                                        .toList())),
                (port, blocks) -> blocks.stream()
                        .flatMap(block -> block.keys().stream())
                        .limit(size.apply(port).orElseThrow())
                        .toList());
    }

    /** Asks each performance agent once what it offers. */
    public Map<Port, Outcome<ClassPortInfo>> capabilities(List<Port> ports) {
        Map<Port, Outcome<List<ClassPortInfo>>> agents = engine.callEach(
                ports.stream().map(Port::endPort).toList(),
                port -> new Outcome.Success<>(List.of(
                        new AttributeQuery<>(target(ManagementClass.PERFORMANCE, port), ClassPortInfo.TYPE, 0))),
                deadline);
        Map<Port, Outcome<ClassPortInfo>> offers = LinkedHashMap.newLinkedHashMap(ports.size());
        ports.forEach(port ->
                offers.put(port, requireNonNull(agents.get(port.endPort())).map(List::getFirst)));
        return offers;
    }

    /** Resets counters at the ports whose agents are known, and returns those of them that each port has. */
    public Map<Port, Outcome<Set<Counter>>> reset(Map<Port, Outcome<ClassPortInfo>> agents, Set<Counter> counters) {
        Map<Port, Outcome<List<Object>>> sets = engine.callEach(
                agents.keySet(),
                port -> requireNonNull(agents.get(port))
                        .map(agent -> client.resets(port.lid(), port.number(), counters, agent)),
                deadline);
        return convert(sets, (port, _) -> {
            ClassPortInfo agent = requireNonNull(agents.get(port)).orElseThrow();
            return counters.stream()
                    .filter(counter -> counter.isBasicOn(agent) || counter.isExtendedOn(agent))
                    .collect(Collectors.toUnmodifiableSet());
        });
    }

    /** Resets all counters of one attribute, and returns it as it then is. */
    public <A extends PmaAttribute<A>> Map<Port, Outcome<A>> reset(
            AttributeType<A> type, Map<Port, Outcome<ClassPortInfo>> agents) {
        Map<Port, Outcome<List<A>>> sets = exchange(
                type.builder().build(),
                List.copyOf(agents.keySet()),
                port -> requireNonNull(agents.get(port)).flatMap(agent -> {
                    A request = PmaClient.resetOfAll(type, port.number(), () -> agent);
                    return PmaClient.lack(agent, Method.SET, request, port.lid())
                            .<Outcome<List<Query<? extends A>>>>map(Outcome.Failure::new)
                            .orElseGet(() -> new Outcome.Success<>(List.of(new AttributeQuery<>(
                                    target(ManagementClass.PERFORMANCE, port), Method.SET, request, 0))));
                }));
        return convert(sets, (_, values) -> values.getFirst());
    }

    /** An agent that refuses an optional attribute as unknown has done nothing wrong. */
    private <A extends AgentAttribute<A>> Map<Port, Outcome<List<A>>> exchange(
            A blank, List<Port> ports, Function<Port, Outcome<List<Query<? extends A>>>> questions) {
        Map<Port, Outcome<List<A>>> answers = blank.managementClass().equals(GeneralInfo.CLASS)
                ? managers.askLast(ports, some -> engine.callEach(some, questions, deadline))
                : engine.callEach(ports, questions, deadline);
        answers.replaceAll((_, answer) -> !blank.isMandatory()
                        && answer instanceof Outcome.Failure<List<A>>(MadStatusException refusal)
                        && refusal.status().isUnsupported()
                ? new Outcome.Failure<>(
                        new NotSupportedException(refusal.operation(), refusal.target(), refusal.problem(), ""))
                : answer);
        return answers;
    }

    /** The ports that must not be asked for an attribute, because they lack it or their reply would be misread. */
    private Map<Port, IbmadException> obstacles(AgentAttribute<?> blank, List<Port> ports) {
        Map<Port, IbmadException> obstacles = new HashMap<>();
        for (Port port : ports) {
            if (blank.isOnlyOnSwitches() && !port.node().isSwitch()) {
                obstacles.put(
                        port,
                        new NotSupportedException(
                                "get " + blank.type() + " of", port.toString(), "it is not a switch", ""));
            }
        }
        if (blank instanceof PmaAttribute<?> counters
                && (PmaClient.needsCapability(counters) || PmaClient.dependsOnRsFec(counters))) {
            Map<Port, Outcome<ClassPortInfo>> agents = capabilities(ports);
            Map<Port, Outcome<Boolean>> rsFec = PmaClient.dependsOnRsFec(counters) ? usesRsFec(agents) : Map.of();
            agents.forEach((port, agent) -> {
                PmaAttribute<?> request = counters.requestFor(port.number());
                Outcome<Boolean> layout = rsFec.get(port);
                agent.failure()
                        .or(() -> PmaClient.lack(agent.orElseThrow(), Method.GET, request, port.lid()))
                        .or(() -> layout == null
                                ? Optional.empty()
                                : layout.failure()
                                        .or(() -> PmaClient.wrongLayout(request, layout.orElseThrow(), port.lid())))
                        .ifPresent(obstacle -> obstacles.put(port, obstacle));
            });
        }
        return obstacles;
    }

    private Map<Port, Outcome<Boolean>> usesRsFec(Map<Port, Outcome<ClassPortInfo>> agents) {
        List<Port> capable = agents.keySet().stream()
                .filter(port -> requireNonNull(agents.get(port))
                        .map(PmaCapability.RS_FEC_COUNTERS::isOfferedBy)
                        .orElse(false))
                .filter(port -> port.endPort()
                        .portInfo()
                        .map(info -> info.has(PortCapability.PORT_INFO_EXTENDED))
                        .orElse(true))
                .toList();
        Map<Port, Outcome<Boolean>> modes =
                convert(get(PortInfoExtended.TYPE, capable), (_, info) -> info.isRsFecActive());
        modes.values().removeIf(mode -> mode.kind() == Outcome.Kind.NOT_APPLICABLE);
        agents.keySet().forEach(port -> modes.putIfAbsent(port, new Outcome.Success<>(false)));
        return modes;
    }

    /** An attribute of the ports' nodes, by end port: from the topology if it has it, and else from the node. */
    private <A extends AgentAttribute<A>> Map<Port, Outcome<A>> known(
            AttributeType<A> type, Stream<Port> ports, Function<Node, Optional<A>> saved) {
        List<Port> endPorts = ports.map(Port::endPort).toList();
        Map<Port, Outcome<A>> values = get(
                type,
                endPorts.stream()
                        .filter(port -> saved.apply(port.node()).isEmpty())
                        .toList());
        endPorts.forEach(
                port -> saved.apply(port.node()).ifPresent(value -> values.put(port, new Outcome.Success<>(value))));
        return values;
    }

    private Target target(ManagementClass managementClass, Port port) {
        if (goesByRoute(managementClass, port)) {
            return engine.targets().subnet(port.route().orElseThrow());
        }
        return managementClass.isSubnetManagement()
                ? engine.targets().subnet(port.lid())
                : engine.targets().general(managementClass, port.lid());
    }

    private static <T, R> Map<Port, Outcome<R>> convert(
            Map<Port, Outcome<T>> outcomes, BiFunction<Port, T, R> conversion) {
        Map<Port, Outcome<R>> converted = LinkedHashMap.newLinkedHashMap(outcomes.size());
        outcomes.forEach((port, outcome) -> converted.put(port, outcome.map(value -> conversion.apply(port, value))));
        return converted;
    }
}
