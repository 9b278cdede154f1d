package io.ibmad.internal.survey;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.AttributeQuery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.pma.CounterJob;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.CounterTable;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks at addresses that no port of the present topology has. Nobody is expected there, so no identity is confirmed. */
public final class Probes {
    private final Surveyor surveyor;
    private final Engine engine;

    /** Asks through this surveyor, with its fabric's deadline. */
    public Probes(Surveyor surveyor) {
        this.surveyor = surveyor;
        this.engine = surveyor.engine();
    }

    /** Those of the discovered ports whose far end fails to give an attribute, when it is asked by directed route. */
    public <A extends SmpAttribute<A>> Set<Port> failingBeyond(AttributeType<A> type, List<Port> ports) {
        return failing(
                ports,
                port -> engine.targets().subnet(port.route().orElseThrow().then(port.number())),
                type);
    }

    /** Those of the nodes at whose LID the performance agent fails to give its ClassPortInfo. */
    public <K> Set<K> failingAtLid(List<K> nodes, Function<K, Lid> lidOf) {
        return failing(
                nodes,
                node -> engine.targets().general(ManagementClass.PERFORMANCE, lidOf.apply(node)),
                ClassPortInfo.TYPE);
    }

    private <K, A extends Attribute<A>> Set<K> failing(
            List<K> keys, Function<K, Target> target, AttributeType<A> type) {
        Map<K, Outcome<List<A>>> answers = engine.callEach(
                keys,
                key -> new Outcome.Success<>(List.of(new AttributeQuery<>(target.apply(key), type, 0))),
                engine.settings().deadline());
        answers.values().removeIf(answer -> answer.kind() != Outcome.Kind.FAILED);
        return answers.keySet();
    }

    /** The LIDs at which nothing answers. It asks for counters, since a fabric need not carry SMPs by LID. */
    public Set<Lid> silentLids(List<Lid> lids) {
        engine.targets().requireActive();
        CounterJob job = new CounterJob(surveyor.counters());
        lids.forEach(lid -> job.add(lid, 1));
        CounterTable answers = new CounterTable(lids.size());
        engine.run(job.into(answers), engine.settings().deadline(), null);
        return IntStream.range(0, lids.size())
                .filter(row -> answers.failure(row).filter(PortReads::isSilence).isPresent())
                .mapToObj(lids::get)
                .collect(Collectors.toSet());
    }
}
