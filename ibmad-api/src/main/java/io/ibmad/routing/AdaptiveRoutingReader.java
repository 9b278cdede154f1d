package io.ibmad.routing;

import io.ibmad.SubnetManagement;
import io.ibmad.Survey;
import io.ibmad.address.Guid;
import io.ibmad.address.SmpTarget;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.smp.AdaptiveRoutingInfo;
import io.ibmad.smp.MellanoxCapabilities;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks switches whether they have adaptive routing on. */
final class AdaptiveRoutingReader {

    /** Gets an attribute from each of several switches, which are named by values of type S. */
    private interface Source<S> {
        <A extends SmpAttribute<A>> Map<S, Outcome<A>> get(AttributeType<A> type, List<S> switches);
    }

    private AdaptiveRoutingReader() {}

    /** Asks switches of a topology. */
    static AdaptiveRouting read(Survey survey, List<Node> switches) {
        List<Port> asked = switches.stream()
                // Only this vendor's switches are asked, because another could mean something else by the attributes'
                // IDs.
                .filter(node -> node.vendorId() == Vendors.MELLANOX)
                .map(node -> node.port(0))
                .toList();
        return read(asked, port -> port.node().guid(), survey::get);
    }

    /** Asks the switches among the places of a trace. */
    static AdaptiveRouting read(SubnetManagement subnet, List<LivePlace> places) {
        List<LivePlace> asked = places.stream()
                .filter(place -> place.node().isSwitch() && place.node().vendorId() == Vendors.MELLANOX)
                .toList();
        return read(asked, place -> place.node().nodeGuid(), new Source<>() {
            @Override
            public <A extends SmpAttribute<A>> Map<LivePlace, Outcome<A>> get(
                    AttributeType<A> type, List<LivePlace> switches) {
                int modifier = type.builder().build().modifierFor(0);
                List<Outcome<A>> answers = subnet.getAll(
                        type,
                        switches.stream()
                                .map(place -> new SmpTarget(place.route(), modifier))
                                .toList());
                return IntStream.range(0, switches.size())
                        .boxed()
                        .collect(Collectors.toMap(switches::get, answers::get));
            }
        });
    }

    private static <S> AdaptiveRouting read(List<S> switches, Function<S, Guid> guid, Source<S> source) {
        SortedMap<Guid, IbmadException> unknown = new TreeMap<>();
        BiConsumer<S, IbmadException> unanswered = (node, cause) -> unknown.put(guid.apply(node), cause);
        List<S> capable = where(
                source.get(MellanoxCapabilities.TYPE, switches), MellanoxCapabilities::hasAdaptiveRouting, unanswered);
        List<S> enabled =
                where(source.get(AdaptiveRoutingInfo.TYPE, capable), AdaptiveRoutingInfo::enabled, unanswered);
        return new AdaptiveRouting(new TreeSet<>(enabled.stream().map(guid).toList()), unknown);
    }

    /** The switches whose answer passes the test. A switch that lacks the attribute does not count as unanswered. */
    private static <S, A> List<S> where(
            Map<S, Outcome<A>> answers, Predicate<A> test, BiConsumer<S, IbmadException> unanswered) {
        answers.forEach((node, answer) ->
                answer.failure().filter(cause -> !isLack(cause)).ifPresent(cause -> unanswered.accept(node, cause)));
        return answers.entrySet().stream()
                .filter(answer -> answer.getValue().map(test::test).orElse(false))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean isLack(IbmadException cause) {
        return cause instanceof NotSupportedException
                || (cause instanceof MadStatusException refusal
                        && refusal.status().isUnsupported());
    }
}
