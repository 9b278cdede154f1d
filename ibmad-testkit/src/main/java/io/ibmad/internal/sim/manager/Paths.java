package io.ibmad.internal.sim.manager;

import io.ibmad.address.Gid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.internal.sim.model.Forwarding;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.sa.Rate;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.Selector;
import io.ibmad.sa.record.PathRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Path records, found by following the forwarding tables. */
final class Paths {
    static final int PACKET_LIFETIME = 18;

    /** Every rate that has a code, fastest first. */
    private static final List<Rate> RATES = IntStream.range(0, 64)
            .mapToObj(Rate::of)
            .filter(rate -> rate.gbps().isPresent())
            .sorted(Comparator.comparingDouble(rate -> -rate.gbps().orElseThrow()))
            .toList();

    private final Manager manager;

    Paths(Manager manager) {

        this.manager = manager;
    }

    /** The fastest rate with a code that a link of this many Gb/s can carry. */
    static Rate rate(double gbps) {
        return RATES.stream()
                .filter(rate -> rate.gbps().orElseThrow() <= gbps)
                .findFirst()
                .orElse(RATES.getLast());
    }

    /** With {@code single}, as for a Get, each pair of ports has one path however many LIDs they own. */
    Stream<PathRecord> records(SaQuery<PathRecord> query, Port requester, boolean single) throws Refusal {
        long serviceIdBits = query.componentMask() & 3;
        if (serviceIdBits != 0 && serviceIdBits != 3) {
            throw new Refusal(SaStatus.INSUFFICIENT_COMPONENTS.status());
        }
        PathRecord wanted = query.template();
        int most = single ? 1 : query.has(PathRecord.NUMB_PATH) ? wanted.numbPath() : Integer.MAX_VALUE;
        List<Port> sources = ends(query, PathRecord.SGID, wanted.sgid(), PathRecord.SLID, requester);
        List<Port> destinations = ends(query, PathRecord.DGID, wanted.dgid(), PathRecord.DLID, requester);
        return sources.stream()
                .flatMap(source -> destinations.stream()
                        .flatMap(destination ->
                                between(source, destination, query).limit(most)));
    }

    private List<Port> ends(
            SaQuery<PathRecord> query,
            Field<PathRecord> gidField,
            Gid gid,
            Field<PathRecord> lidField,
            Port requester) {
        Stream<Port> ports = query.has(gidField)
                ? Stream.ofNullable(manager.port(gid))
                : query.has(lidField)
                        ? Stream.ofNullable(manager.owner((int) query.template().get(lidField)))
                        : manager.inService().stream();
        return ports.filter(requester::canTalkTo).toList();
    }

    private Stream<PathRecord> between(Port source, Port destination, SaQuery<PathRecord> query) {
        PathRecord wanted = query.template();
        Optional<PKey> key = source.pKeys().stream()
                .filter(own -> !query.has(PathRecord.P_KEY)
                        || own.partition() == wanted.pKey().partition())
                .filter(destination::accepts)
                .findFirst();
        int sourceLids = query.has(PathRecord.SLID) ? 1 : 1 << source.lmc();
        int destinationLids = query.has(PathRecord.DLID) ? 1 : 1 << destination.lmc();
        int firstSource = query.has(PathRecord.SLID) ? wanted.slid().value() : source.lid();
        int firstDestination = query.has(PathRecord.DLID) ? wanted.dlid().value() : destination.lid();
        return IntStream.range(0, key.isPresent() ? Math.max(sourceLids, destinationLids) : 0)
                .boxed()
                .flatMap(i -> Forwarding.exits(source, firstDestination + i % destinationLids).stream()
                        .map(exits -> path(source, exits)
                                .set(PathRecord.DLID, firstDestination + i % destinationLids)
                                .set(PathRecord.SERVICE_ID, query.has(PathRecord.SERVICE_ID) ? wanted.serviceId() : 0)
                                .set(PathRecord.SGID, source.gid())
                                .set(PathRecord.DGID, destination.gid())
                                .set(PathRecord.SLID, firstSource + i % sourceLids)
                                .set(PathRecord.P_KEY, key.orElseThrow().value())
                                .build()))
                .filter(SaMatching.of(query));
    }

    private static AttributeBuilder<PathRecord> path(Port source, List<Port> exits) {
        List<Port> crossed = exits.isEmpty() ? List.of(source) : exits;
        return PathRecord.TYPE
                .builder()
                .set(PathRecord.REVERSIBLE, true)
                .set(PathRecord.MTU_SELECTOR, Selector.EXACTLY.code())
                .set(
                        PathRecord.MTU,
                        crossed.stream().mapToInt(Port::mtuCode).min().orElseThrow())
                .set(PathRecord.RATE_SELECTOR, Selector.EXACTLY.code())
                .set(
                        PathRecord.RATE,
                        rate(crossed.stream()
                                        .mapToDouble(port -> port.mode().nominalGbps())
                                        .min()
                                        .orElseThrow())
                                .code())
                .set(PathRecord.PACKET_LIFETIME_SELECTOR, Selector.EXACTLY.code())
                .set(PathRecord.PACKET_LIFETIME, exits.isEmpty() ? 0 : PACKET_LIFETIME);
    }
}
