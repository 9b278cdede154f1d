package io.ibmad.internal.snapshot;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.transport.LocalPort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a query from a whole table that was saved, by the rules by which the subnet administrator would match it. */
public final class AdministratorTables {
    private final Contents contents;
    private final Map<AttributeType<?>, Table> tables = new HashMap<>();

    /** A survey asks for the path to each of thousands of LIDs, which must not scan the table each time. */
    private @Nullable Map<Object, List<PathRecord>> pathsByEnd;

    /**
     * The saved records of one type.
     *
     * @param failure why they are not the whole table, if that was asked for
     */
    private record Table(List<? extends SaRecord<?>> records, boolean isWhole, Optional<Answer> failure) {}

    AdministratorTables(Contents contents) {
        this.contents = contents;
    }

    /** The tables that a snapshot saves. Of all paths, whose number is a square, it saves those from the local port. */
    public static List<SaQuery<?>> queries(LocalPort local) {
        return List.of(
                SaQuery.of(McMemberRecord.TYPE),
                SaQuery.of(SmInfoRecord.TYPE),
                SaQuery.of(NodeRecord.TYPE),
                SaQuery.of(PortInfoRecord.TYPE).where(PortInfoRecord.OPTIONS, PortInfoRecord.EXTENDED_SPEEDS),
                SaQuery.of(SwitchInfoRecord.TYPE),
                SaQuery.of(LinkRecord.TYPE),
                SaQuery.of(ServiceRecord.TYPE),
                SaQuery.of(PathRecord.TYPE).where(PathRecord.SGID, local.gid()).where(PathRecord.NUMB_PATH, 1));
    }

    /** The answer to a Get or GetTable, unless the saved records are not sure to be all that it asks for. */
    Optional<Answer> answer(byte[] request) {
        return queries(contents.port()).stream()
                .filter(whole -> whole.type().id() == MadHeader.ATTRIBUTE_ID.get(request, 0))
                .findAny()
                .flatMap(whole -> answer(whole, request));
    }

    private <R extends SaRecord<R>> Optional<Answer> answer(SaQuery<R> whole, byte[] request) {
        SaQuery<R> query = withBaseLids(SaRequests.decode(whole.type(), request));
        Table table = tables.computeIfAbsent(whole.type(), _ -> load(whole));
        if (!covers(table.records, query)) {
            return Optional.empty();
        }
        @SuppressWarnings("unchecked") // the table was decoded as this type
        List<R> candidates = (List<R>) candidates(table.records, query);
        List<R> matches = candidates.stream().filter(SaMatching.of(query)).toList();
        boolean isAll = table.isWhole || (matches.size() == 1 && namesOnePort(query));
        return isAll ? Optional.of(encode(request, matches)) : table.failure;
    }

    private <R extends SaRecord<R>> Table load(SaQuery<R> whole) {
        byte[] request = new byte[MadHeader.MAD_SIZE];
        Headers.write(
                request,
                ManagementClass.ADMINISTRATION,
                Method.GET_TABLE,
                whole.type().id(),
                0);
        SaRequests.encode(whole, request);
        Answer saved = contents.answers().find(Address.ADMINISTRATOR, Question.of(Question.ONCE, request, 0));
        if (saved instanceof Answer.Reply reply && reply.status() == 0) {
            try {
                return new Table(SaTable.decode(whole.type(), reply.to(request)), true, Optional.empty());
            } catch (MalformedMadException e) {
                saved = Answer.of(reply.micros(), e);
            }
        }
        List<R> singles = contents.answers().at(Address.ADMINISTRATOR).entrySet().stream()
                .filter(get -> get.getKey().method() == Method.GET.code()
                        && get.getKey().attribute() == whole.type().id())
                .flatMap(get -> get.getValue() instanceof Answer.Reply reply && reply.status() == 0
                        ? Stream.of(reply.to(request))
                        : Stream.empty())
                .map(reply -> whole.type().decode(Arrays.copyOf(reply, MadHeader.MAD_SIZE), SaHeader.SIZE))
                .distinct()
                .toList();
        return new Table(singles, false, Optional.ofNullable(saved));
    }

    private static <R extends SaRecord<R>> boolean namesOnePort(SaQuery<R> query) {
        List<Field<?>> given =
                List.copyOf(query.type().fields().stream().filter(query::has).toList());
        SaRecord<?> kind = query.template();
        return switch (kind) {
            case NodeRecord _ -> given.contains(NodeRecord.LID) || given.contains(NodeRecord.field(NodeInfo.PORT_GUID));
            case PortInfoRecord _ -> given.containsAll(List.of(PortInfoRecord.END_PORT_LID, PortInfoRecord.PORT_NUM));
            case PathRecord _ -> given.contains(PathRecord.DLID) || given.contains(PathRecord.DGID);
            default -> false;
        };
    }

    /** A record has a port's base LID, and is found by any of its LIDs. */
    private <R extends SaRecord<R>> SaQuery<R> withBaseLids(SaQuery<R> query) {
        Field<R> first = query.type().fields().getFirst();
        if (!query.has(first) || !first.name().endsWith("LID")) {
            return query;
        }
        return contents.topology()
                .port(new Lid((int) query.template().get(first)))
                .map(port -> query.where(first, port.lid()))
                .orElse(query);
    }

    private boolean covers(List<? extends SaRecord<?>> table, SaQuery<?> query) {
        return switch (query.template()) {
            case PathRecord _ -> coversPaths(SaQuery.of((PathRecord) query.template(), query.componentMask()));
            // An administrator that does not trust us lists each group once, and hides its members.
            case McMemberRecord wanted ->
                (wanted.portGid().guid().value() == 0 && wanted.joinState() == 0)
                        || table.stream().anyMatch(member -> ((McMemberRecord) member).joinState() != 0);
            default -> true;
        };
    }

    /** Any other field of a query, such as the partition, makes the administrator work out other paths. */
    private boolean coversPaths(SaQuery<PathRecord> query) {
        LocalPort local = contents.port();
        PathRecord wanted = query.template();
        List<Field<PathRecord>> plain =
                List.of(PathRecord.SGID, PathRecord.DGID, PathRecord.SLID, PathRecord.DLID, PathRecord.NUMB_PATH);
        boolean fromHere = query.has(PathRecord.SGID)
                ? wanted.sgid().equals(local.gid())
                : wanted.slid().equals(local.lid());
        boolean onePath = local.lmc() == 0 || (wanted.numbPath() == 1 && !query.has(PathRecord.DLID));
        return fromHere
                && onePath
                && PathRecord.TYPE.fields().stream().filter(query::has).allMatch(plain::contains);
    }

    private List<? extends SaRecord<?>> candidates(List<? extends SaRecord<?>> table, SaQuery<?> query) {
        if (!(query.template() instanceof PathRecord wanted)
                || (wanted.dlid().value() == 0 && wanted.dgid().guid().value() == 0)) {
            return table;
        }
        if (pathsByEnd == null) {
            Map<Object, List<PathRecord>> index = new HashMap<>();
            table.stream()
                    .map(PathRecord.class::cast)
                    .forEach(path -> Stream.of(path.dlid(), path.dgid())
                            .forEach(end -> index.computeIfAbsent(end, _ -> new ArrayList<>(1))
                                    .add(path)));
            pathsByEnd = index;
        }
        return pathsByEnd.getOrDefault(wanted.dlid().value() == 0 ? wanted.dgid() : wanted.dlid(), List.of());
    }

    private static Answer encode(byte[] request, List<? extends SaRecord<?>> records) {
        byte[] reply = replyWith(records, request);
        return new Answer.Reply(0, Headers.statusCode(reply), reply.length, Bodies.of(reply, reply.length));
    }

    private static byte[] replyWith(List<? extends SaRecord<?>> records, byte[] request) {
        if (MadHeader.METHOD.get(request, 0) == Method.GET_TABLE.code()) {
            return SaTable.encode(request, records);
        }
        byte[] reply = request.clone();
        if (records.size() == 1) {
            records.getFirst().encode(reply, SaHeader.SIZE);
        }
        SaStatus refusal = records.isEmpty() ? SaStatus.NO_RECORDS : SaStatus.TOO_MANY_RECORDS;
        Headers.turnIntoResponse(reply, records.size() == 1 ? MadStatus.OK : refusal.status());
        return reply;
    }
}
