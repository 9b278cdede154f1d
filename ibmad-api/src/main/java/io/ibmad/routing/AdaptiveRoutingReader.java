package io.ibmad.routing;

import io.ibmad.Fabric;
import io.ibmad.Survey;
import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.MellanoxCapabilities;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Asks switches whether they have adaptive routing on: first whether they have it at all, and then whether it is on.
 * Only Mellanox's are asked, because another vendor could mean something else by the attributes' IDs.
 */
final class AdaptiveRoutingReader {

    private final Fabric fabric;

    /** The switches that ignored the question on an earlier trace, by node GUID. */
    private final Map<Guid, IbmadException> ignoring = new ConcurrentHashMap<>();

    AdaptiveRoutingReader(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Asks switches of a topology. */
    AdaptiveRouting inTopology(Topology topology, List<Node> switches) {
        Survey survey = fabric.survey(topology);
        List<Port> asked = switches.stream()
                .filter(node -> node.isSwitch() && node.vendorId() == Vendors.MELLANOX)
                .map(node -> node.port(0))
                .toList();
        return conclude(
                survey.get(MellanoxCapabilities.TYPE, asked),
                capable -> survey.get(AdaptiveRoutingInfo.TYPE, capable),
                port -> port.node().guid());
    }

    /**
     * Asks the switches that a trace has passed. They have just answered other questions, so silence most likely means
     * that they ignore this one, as those of ibsim do. It is therefore sent only once.
     */
    AdaptiveRouting onTrace(List<LiveNode> passed) {
        List<LiveNode> switches = passed.stream()
                .filter(at -> at.node().isSwitch() && at.node().vendorId() == Vendors.MELLANOX)
                .toList();
        Engine engine = Surveyor.of(fabric).engine();
        Map<LiveNode, Outcome<MellanoxCapabilities>> capabilities = ask(engine, switches, at -> {
            IbmadException earlier = ignoring.get(at.node().nodeGuid());
            if (earlier != null) {
                return new Outcome.Failure<>(earlier);
            }
            Query<MellanoxCapabilities> query = new AttributeQuery<>(
                    engine.targets().subnet(at.route()), MellanoxCapabilities.TYPE, MellanoxCapabilities.MODIFIER);
            query.tryOnce(engine.settings().timeout());
            return new Outcome.Success<>(query);
        });
        capabilities.forEach((at, answer) -> {
            if (answer.kind() == Outcome.Kind.FAILED
                    && answer instanceof Outcome.Failure<?>(MadTimeoutException silence)) {
                ignoring.put(at.node().nodeGuid(), silence);
            }
        });
        return conclude(
                capabilities,
                capable -> ask(
                        engine,
                        capable,
                        at -> new Outcome.Success<>(new AttributeQuery<>(
                                engine.targets().subnet(at.route()), AdaptiveRoutingInfo.TYPE, 0))),
                at -> at.node().nodeGuid());
    }

    private static <A> Map<LiveNode, Outcome<A>> ask(
            Engine engine, List<LiveNode> switches, Function<LiveNode, Outcome<Query<A>>> question) {
        Map<LiveNode, Outcome<A>> answers = new LinkedHashMap<>();
        engine.<LiveNode, A>callEach(
                        switches,
                        at -> question.apply(at).map(List::of),
                        engine.settings().deadline())
                .forEach((at, answer) -> answers.put(at, answer.map(List::getFirst)));
        return answers;
    }

    /** Asks the second question of those that have adaptive routing. Switches are named by values of type S. */
    private static <S> AdaptiveRouting conclude(
            Map<S, Outcome<MellanoxCapabilities>> capabilities,
            Function<List<S>, Map<S, Outcome<AdaptiveRoutingInfo>>> askCapable,
            Function<S, Guid> guid) {
        Map<S, Outcome<AdaptiveRoutingInfo>> settings =
                askCapable.apply(where(capabilities, MellanoxCapabilities::hasAdaptiveRouting));
        SortedMap<Guid, IbmadException> unknown = new TreeMap<>();
        for (Map<S, ? extends Outcome<?>> answers : List.of(capabilities, settings)) {
            Outcomes.unread(answers).forEach((node, cause) -> {
                if (!(cause instanceof MadStatusException refusal
                        && refusal.status().isUnsupported())) {
                    unknown.put(guid.apply(node), cause);
                }
            });
        }
        List<Guid> enabled =
                where(settings, AdaptiveRoutingInfo::enabled).stream().map(guid).toList();
        return new AdaptiveRouting(new TreeSet<>(enabled), unknown);
    }

    private static <S, A> List<S> where(Map<S, Outcome<A>> answers, Predicate<A> test) {
        return answers.entrySet().stream()
                .filter(answer -> answer.getValue().map(test::test).orElse(false))
                .map(Map.Entry::getKey)
                .toList();
    }
}
