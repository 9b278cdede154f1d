package io.ibmad.internal.sim.manager;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.GuidInfoRecord;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.LftRecord;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.MftRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.sa.record.SlToVlRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.sa.record.VlArbitrationRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subnet administrator, on the master's port. Where the specification leaves a choice, it follows OpenSM. */
public final class Administrator implements Agent {
    /** Larger tables are refused for lack of resources, rather than filling the heap. */
    private static final int MAX_RECORDS = 2_000_000;

    private static final Field<?> FIRST_LID = NodeRecord.LID;

    private final Manager manager;
    private final Paths paths;
    private final Map<Integer, Table> tables = new HashMap<>();

    private interface Table {
        Stream<? extends SaRecord<?>> select(Request request) throws Refusal;
    }

    public Administrator(Manager manager) {
        this.manager = manager;
        paths = new Paths(manager);
        byPort(NodeRecord.TYPE, (port, _) -> port.node());
        byPort(PortInfoRecord.TYPE, PortRecords::portInfos);
        byPort(SwitchInfoRecord.TYPE, (port, _) -> port.switchInfo());
        byPort(SmInfoRecord.TYPE, (port, trusted) -> port.smInfo(manager.managers, trusted ? manager.key() : 0));
        byPort(GuidInfoRecord.TYPE, (port, _) -> port.guidInfo());
        byPort(LinkRecord.TYPE, (port, _) -> port.links());
        byPort(PKeyTableRecord.TYPE, (port, _) -> port.pKeyTables());
        byPort(SlToVlRecord.TYPE, (port, _) -> port.slToVlTables());
        byPort(VlArbitrationRecord.TYPE, (port, _) -> port.arbitrationTables());
        byPort(LftRecord.TYPE, (port, _) -> port.linearTable());
        byPort(MftRecord.TYPE, (port, _) -> port.multicastTable());
        tables.put(
                PathRecord.TYPE.id(),
                request -> paths.records(
                        query(PathRecord.TYPE, request), request.source(), request.method() == Method.GET.code()));
        tables.put(
                McMemberRecord.TYPE.id(),
                request -> manager.groups.records(
                        query(McMemberRecord.TYPE, request), request.source(), isTrusted(request)));
        tables.put(
                InformInfoRecord.TYPE.id(),
                request -> manager.subscriptions
                        .records(isTrusted(request))
                        .filter(SaMatching.of(query(InformInfoRecord.TYPE, request))));
        tables.put(
                ServiceRecord.TYPE.id(),
                request -> manager.services.stream()
                        .filter(SaMatching.of(query(ServiceRecord.TYPE, request)))
                        .map(service -> isTrusted(request)
                                ? service
                                : service.toBuilder()
                                        .set(ServiceRecord.SERVICE_KEY, new byte[0])
                                        .build()));
    }

    /** A standby has the class too, and ignores what it gets. A Report is for whoever subscribed on this port. */
    @Override
    public boolean takes(Request request) {
        return manager.managers.runAt(request.target()) && request.method() != Method.REPORT.code();
    }

    @Override
    public byte @Nullable [] answer(Request request) {
        boolean wrongKey = isTrusted(request) && SaHeader.SM_KEY.get(request.mad(), 0) != manager.key();
        if (wrongKey || !request.target().equals(manager.master())) {
            return null;
        }
        try {
            request.requireVersion(ManagementClass.ADMINISTRATION.version());
            if (request.method() == Method.GET_TABLE.code()) {
                return SaTable.encode(request.mad(), select(request, MAX_RECORDS, SaStatus.NO_RESOURCES));
            }
            Attribute<?> result = single(request);
            Arrays.fill(request.mad(), SaHeader.SIZE, MadHeader.MAD_SIZE, (byte) 0);
            result.encode(request.mad(), SaHeader.SIZE);
            SaHeader.ATTRIBUTE_OFFSET.set(
                    request.mad(), 0, Math.ceilDiv(result.type().size(), Long.BYTES));
            return respond(request, MadStatus.OK);
        } catch (Refusal refusal) {
            return respond(request, refusal.status());
        }
    }

    private Attribute<?> single(Request request) throws Refusal {
        int attribute = request.attributeId();
        if (request.method() == Method.GET.code()) {
            if (attribute == ClassPortInfo.TYPE.id()) {
                return classPortInfo();
            }
            return select(request, 1, SaStatus.TOO_MANY_RECORDS).stream()
                    .findFirst()
                    .orElseThrow(() -> new Refusal(SaStatus.NO_RECORDS.status()));
        }
        if (!request.isSet() && request.method() != Method.DELETE.code()) {
            throw new Refusal(MadStatus.UNSUPPORTED_METHOD);
        }
        if (attribute == McMemberRecord.TYPE.id()) {
            SaQuery<McMemberRecord> query = query(McMemberRecord.TYPE, request);
            return request.isSet() ? manager.groups.join(query) : manager.groups.leave(query);
        }
        if (attribute == ServiceRecord.TYPE.id()) {
            return register(query(ServiceRecord.TYPE, request).template(), request.isSet());
        }
        if (attribute == InformInfo.TYPE.id() && request.isSet()) {
            InformInfo info = InformInfo.TYPE.decode(request.mad(), SaHeader.SIZE);
            manager.subscriptions.set(request.source(), info, isTrusted(request));
            return info;
        }
        throw new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE);
    }

    private List<? extends SaRecord<?>> select(Request request, int most, SaStatus ifMore) throws Refusal {
        Table table = tables.get(request.attributeId());
        if (table == null) {
            throw new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE);
        }
        if (request.attributeId() == PKeyTableRecord.TYPE.id() && !isTrusted(request)) {
            throw new Refusal(SaStatus.INVALID_REQUEST.status());
        }
        List<? extends SaRecord<?>> records =
                table.select(request).limit(most + 1L).toList();
        if (records.size() > most) {
            throw new Refusal(ifMore.status());
        }
        return records;
    }

    private ServiceRecord register(ServiceRecord service, boolean keep) throws Refusal {
        boolean known = manager.services.removeIf(other -> other.serviceId() == service.serviceId()
                && other.serviceGid().equals(service.serviceGid())
                && other.servicePKey().equals(service.servicePKey()));
        if (keep) {
            manager.services.add(service);
        } else if (!known) {
            throw new Refusal(SaStatus.NO_RECORDS.status());
        }
        return service;
    }

    /** Declares a table whose first field, and first mask bit, is any of the LIDs of an end port. */
    private <R extends SaRecord<R>> void byPort(
            AttributeType<R> type, BiFunction<PortRecords, Boolean, Stream<R>> records) {
        tables.put(type.id(), request -> {
            byte[] mad = request.mad().clone();
            long mask = SaHeader.COMPONENT_MASK.get(mad, 0);
            Stream<Port> ports = (mask & 1) == 0
                    ? manager.inService().stream()
                    : Stream.ofNullable(manager.owner((int) FIRST_LID.get(mad, SaHeader.SIZE)));
            // The LID (bit 0) has been dealt with, and PortInfoRecord's Options (bit 2) select nothing.
            SaHeader.COMPONENT_MASK.set(mad, 0, mask & (type.id() == PortInfoRecord.TYPE.id() ? ~5L : ~1L));
            return ports.filter(request.source()::canTalkTo)
                    .flatMap(port -> records.apply(new PortRecords(port), isTrusted(request)))
                    .filter(SaMatching.of(SaRequests.decode(type, mad)));
        });
    }

    private static ClassPortInfo classPortInfo() {
        return Attributes.classPortInfo(ManagementClass.ADMINISTRATION.version())
                .set(ClassPortInfo.CAPABILITY_MASK, 0x2202) // notices, multicast, matching of capabilities
                .set(ClassPortInfo.RESP_TIME_VALUE, 16)
                .build();
    }

    private static <R extends SaRecord<R>> SaQuery<R> query(AttributeType<R> type, Request request) {
        return SaRequests.decode(type, request.mad());
    }

    private static boolean isTrusted(Request request) {
        return SaHeader.SM_KEY.get(request.mad(), 0) != 0;
    }

    private static byte[] respond(Request request, MadStatus status) {
        SaHeader.SM_KEY.set(request.mad(), 0, 0);
        return request.respond(status);
    }
}
