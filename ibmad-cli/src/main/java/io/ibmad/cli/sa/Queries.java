package io.ibmad.cli.sa;

import io.ibmad.SubnetAdministration;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.Answer;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.GuidInfoRecord;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.LftRecord;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.MftRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.sa.record.SlToVlRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.sa.record.VlArbitrationRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortCapability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the subnet administrator what a command line of saquery means. */
final class Queries {
    /** In ClassPortInfo:CapabilityMask2: SwitchInfoRecords include MulticastFDBTop. */
    private static final int MULTICAST_TOP_SUPPORTED = 1 << 3;

    private final SubnetAdministration administration;
    private final Consumer<Runnable> attempt;
    private final Arguments arguments;
    private final RecordFilters filters;
    private final PathEnds ends;
    private final boolean showKeys;
    private final RecordText text;

    /** Takes in {@code attempt} a way to run a part that the rest of the answer can do without. */
    Queries(Arguments arguments, RecordFilters filters, PathEnds ends, boolean showKeys, Consumer<Runnable> attempt) {
        this.administration = arguments.administration();
        this.attempt = attempt;
        this.arguments = arguments;
        this.filters = filters;
        this.ends = ends;
        this.showKeys = showKeys;
        this.text = new RecordText(arguments.names(), showKeys);
    }

    Answer ask(QueryName query) {
        return switch (query) {
            case NR -> table(NodeRecord.TYPE, text::node, List.of(NodeRecord.LID));
            case PIR ->
                table(
                        PortInfoRecord.TYPE,
                        text::port,
                        List.of(PortInfoRecord.END_PORT_LID, PortInfoRecord.PORT_NUM, PortInfoRecord.OPTIONS));
            case SL2VL ->
                table(
                        SlToVlRecord.TYPE,
                        TableText::lanes,
                        List.of(SlToVlRecord.LID, SlToVlRecord.INPUT_PORT, SlToVlRecord.OUTPUT_PORT));
            case PKTR ->
                table(
                        PKeyTableRecord.TYPE,
                        TableText::partitions,
                        List.of(PKeyTableRecord.LID, PKeyTableRecord.PORT_NUM, PKeyTableRecord.BLOCK_NUM));
            case VLAR ->
                table(
                        VlArbitrationRecord.TYPE,
                        TableText::arbitration,
                        List.of(
                                VlArbitrationRecord.LID,
                                VlArbitrationRecord.OUTPUT_PORT,
                                VlArbitrationRecord.BLOCK_NUM));
            case LFTR -> table(LftRecord.TYPE, TableText::unicast, List.of(LftRecord.LID, LftRecord.BLOCK_NUM));
            case MFTR ->
                table(
                        MftRecord.TYPE,
                        TableText::multicast,
                        List.of(MftRecord.LID, MftRecord.POSITION, MftRecord.BLOCK_NUM));
            case GIR ->
                table(GuidInfoRecord.TYPE, TableText::guids, List.of(GuidInfoRecord.LID, GuidInfoRecord.BLOCK_NUM));
            case SMIR -> table(SmInfoRecord.TYPE, text::manager, List.of(SmInfoRecord.LID));
            case IIR -> table(InformInfoRecord.TYPE, text::subscription, List.of(InformInfoRecord.SUBSCRIBER_GID));
            case SR -> table(SaQuery.of(ServiceRecord.TYPE), 0, text::service);
            case PR -> table(ends.select(filters.paths(), arguments), 0, RecordText::path);
            case MCMR -> table(filters.members(), 0, MulticastText::whole);
            case GROUPS -> table(filters.members(), 0, MulticastText::group);
            case MEMBERS -> members();
            case LR -> links();
            case SWIR -> switches();
            case CPI -> classPortInfo();
            case MANAGERS -> managers();
            case ADAPTER_LIST -> adapters();
            case NODES ->
                answer(arguments.words().isEmpty() ? administration.getTable(NodeRecord.TYPE) : named(), text::node);
            case LIDS_OF_NAME -> answer(named(), node -> node.lid() + "\n");
            case LID_OF_NAME -> answer(List.of(arguments.unique(arguments.only("name"))), node -> node.lid() + "\n");
            case GUIDS_OF_NAME -> answer(named(), node -> node.nodeInfo().portGuid() + "\n");
            case NAME_OF_LID ->
                nameOf(NodeRecord.LID, Numbers.parse("LID", arguments.only("LID"), 1, Lid.LAST_UNICAST.value()));
            case NAME_OF_GUID ->
                nameOf(
                        NodeRecord.field(NodeInfo.PORT_GUID),
                        Guid.parse(arguments.only("port GUID")).value());
        };
    }

    private List<NodeRecord> named() {
        return arguments.named(arguments.only("name"));
    }

    private Answer nameOf(Field<NodeRecord> field, long value) {
        return answer(
                List.of(administration.get(SaQuery.of(NodeRecord.TYPE).where(field, value))),
                node -> text.name(node) + "\n");
    }

    private Answer adapters() {
        Answer adapters = table(
                SaQuery.of(NodeRecord.TYPE)
                        .where(NodeRecord.field(NodeInfo.NODE_TYPE), NodeType.CHANNEL_ADAPTER.code()),
                0,
                node -> "%6s  \"%s\"\n".formatted(node.lid(), text.name(node)));
        return new Answer(
                adapters.json(), Stream.concat(Stream.of("   LID \"name\"\n================\n"), adapters.text()));
    }

    private Answer links() {
        SaQuery<LinkRecord> from =
                arguments.select(SaQuery.of(LinkRecord.TYPE), 0, List.of(LinkRecord.FROM_LID, LinkRecord.FROM_PORT));
        return table(arguments.select(from, 1, List.of(LinkRecord.TO_LID, LinkRecord.TO_PORT)), 2, RecordText::link);
    }

    private Answer switches() {
        boolean hasTop = (administration.classPortInfo().capabilityMask2() & MULTICAST_TOP_SUPPORTED) != 0;
        return table(
                SwitchInfoRecord.TYPE, record -> RecordText.switchInfo(record, hasTop), List.of(SwitchInfoRecord.LID));
    }

    private Answer classPortInfo() {
        arguments.atMost(0);
        ClassPortInfo info = administration.classPortInfo();
        return new Answer(info, Stream.of(RecordText.classPortInfo(info)));
    }

    private Answer managers() {
        Answer running = table(PortInfoRecord.withCapability(PortCapability.SM), 0, RecordText::portBriefly);
        Map<String, @Nullable Object> json = Json.object("IsSM", running.json(), "IsSMdisabled", null);
        List<Stream<?>> parts = new ArrayList<>(List.of(Stream.of("IsSM ports\n"), running.text()));
        attempt.accept(() -> {
            Answer disabled = answer(
                    administration.getTable(PortInfoRecord.withCapability(PortCapability.SM_DISABLED)),
                    RecordText::portBriefly);
            json.put("IsSMdisabled", disabled.json());
            parts.add(Stream.concat(Stream.of("\nIsSMdisabled ports\n"), disabled.text()));
        });
        return new Answer(json, parts.stream().flatMap(part -> part));
    }

    private Answer members() {
        boolean oneGroup = !arguments.words().isEmpty();
        List<McMemberRecord> members = administration.getTable(
                oneGroup
                        ? RecordFilters.where(filters.members(), McMemberRecord.MLID, arguments.only("MLID"))
                        : filters.members());
        Map<Guid, String> names = new HashMap<>();
        // Without the SM_Key the members are blanked, and there is nobody to name.
        if (members.stream().anyMatch(member -> member.portGid().interfaceId() != 0)) {
            attempt.accept(() -> administration
                    .getTable(NodeRecord.TYPE)
                    .forEach(node -> names.put(node.nodeInfo().portGuid(), text.name(node))));
        }
        Function<McMemberRecord, String> name =
                member -> names.getOrDefault(member.portGid().guid(), "<unknown>");
        return new Answer(
                members.stream().map(member -> json(member, name.apply(member))),
                members.stream()
                        .map(member -> oneGroup
                                ? MulticastText.portGid(member, name.apply(member))
                                : MulticastText.member(member, name.apply(member))));
    }

    private <R extends SaRecord<R>> Answer table(
            AttributeType<R> type, Function<R, Object> printer, List<Field<R>> selectedBy) {
        return table(arguments.select(SaQuery.of(type), 0, selectedBy), 1, printer);
    }

    private <R extends SaRecord<R>> Answer table(SaQuery<R> query, int wordsUsed, Function<R, Object> printer) {
        arguments.atMost(wordsUsed);
        return answer(administration.getTable(query), printer);
    }

    private <R extends SaRecord<R>> Answer answer(List<R> records, Function<R, Object> printer) {
        return new Answer(
                records.stream()
                        .map(record -> json(record, record instanceof NodeRecord node ? text.name(node) : null)),
                records.stream().map(printer));
    }

    private <R extends SaRecord<R>> Object json(R record, @Nullable String name) {
        Map<String, @Nullable Object> fields = Json.fields(record, record.type().fields(), showKeys);
        if (name != null) {
            fields.put("name", name);
        }
        return fields;
    }
}
