package io.ibmad.cli.sa;

import io.ibmad.address.Gid;
import io.ibmad.attribute.Field;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.PathRecord;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of saquery that each set a field of a PathRecord or an MCMemberRecord. */
final class RecordFilters {
    private record Filter(
            String names,
            @Nullable Field<PathRecord> path,
            @Nullable Field<McMemberRecord> member) {
        Field<?> field() {
            return Objects.requireNonNull(path != null ? path : member);
        }
    }

    private static final List<Filter> FILTERS = List.of(
            new Filter("--slid", PathRecord.SLID, null),
            new Filter("--dlid", PathRecord.DLID, null),
            new Filter("--sgid", PathRecord.SGID, null),
            new Filter("--dgid", PathRecord.DGID, null),
            new Filter("--service_id", PathRecord.SERVICE_ID, null),
            new Filter("-r --reversible", PathRecord.REVERSIBLE, null),
            new Filter("-n --numb_path", PathRecord.NUMB_PATH, null),
            new Filter("-Q --qos_class", PathRecord.QOS_CLASS, null),
            new Filter("--pkey", PathRecord.P_KEY, McMemberRecord.P_KEY),
            new Filter("--sl", PathRecord.SERVICE_LEVEL, McMemberRecord.SERVICE_LEVEL),
            new Filter("-M --mtu", PathRecord.MTU, McMemberRecord.MTU),
            new Filter("-R --rate", PathRecord.RATE, McMemberRecord.RATE),
            new Filter("--pkt_lifetime", PathRecord.PACKET_LIFETIME, McMemberRecord.PACKET_LIFETIME),
            new Filter("-T --tclass", PathRecord.TRAFFIC_CLASS, McMemberRecord.TRAFFIC_CLASS),
            new Filter("-F --flow_label", PathRecord.FLOW_LABEL, McMemberRecord.FLOW_LABEL),
            new Filter("-H --hop_limit", PathRecord.HOP_LIMIT, McMemberRecord.HOP_LIMIT),
            new Filter("--mlid", null, McMemberRecord.MLID),
            new Filter("--mgid", null, McMemberRecord.MGID),
            new Filter("--gid", null, McMemberRecord.PORT_GID),
            new Filter("-q --qkey", null, McMemberRecord.Q_KEY),
            new Filter("--scope", null, McMemberRecord.SCOPE),
            new Filter("-J --join_state", null, McMemberRecord.JOIN_STATE),
            new Filter("-X --proxy_join", null, McMemberRecord.PROXY_JOIN));

    /** The bits of an MTU, rate or lifetime. As in the C tool, its option also sets the two-bit selector before it. */
    private static final int SELECTED_WIDTH = 6;

    private final Map<OptionSpec, Filter> options = new LinkedHashMap<>();

    private final Set<OptionSpec> used = new HashSet<>();

    /** Adds the options to the command. */
    void declare(CommandSpec command) {
        for (Filter filter : FILTERS) {
            Field<?> field = filter.field();
            String records = filter.member == null
                    ? "paths"
                    : filter.path == null ? "multicast records" : "paths or multicast records";
            OptionSpec option = OptionSpec.builder(filter.names.split(" ", -1))
                    .type(String.class)
                    .paramLabel(field.isNumber() ? "N" : "GID")
                    .description(field + " of " + records
                            + (field.width() == SELECTED_WIDTH
                                    ? ", plus 0x40 for less or 0x80 for exactly; alone, for greater."
                                    : "."))
                    .build();
            command.addOption(option);
            options.put(option, filter);
        }
    }

    SaQuery<PathRecord> paths() {
        return apply(SaQuery.of(PathRecord.TYPE), Filter::path);
    }

    SaQuery<McMemberRecord> members() {
        return apply(SaQuery.of(McMemberRecord.TYPE), Filter::member);
    }

    /** The names of the options that were given, and that the query made no use of. */
    Stream<String> unused() {
        return options.keySet().stream()
                .filter(option -> option.getValue() != null && !used.contains(option))
                .map(OptionSpec::longestName);
    }

    private <R extends SaRecord<R>> SaQuery<R> apply(SaQuery<R> all, Function<Filter, @Nullable Field<R>> fieldOf) {
        SaQuery<R> query = all;
        for (Map.Entry<OptionSpec, Filter> entry : options.entrySet()) {
            OptionSpec option = entry.getKey();
            String text = option.getValue();
            Field<R> field = fieldOf.apply(entry.getValue());
            if (text != null && field != null) {
                used.add(option);
                query = where(query, field, text);
            }
        }
        return query;
    }

    /** Sets a field from its text on the command line. */
    static <R extends SaRecord<R>> SaQuery<R> where(SaQuery<R> query, Field<R> field, String text) {
        if (!field.isNumber()) {
            return query.where(field, Gid.parse(text));
        }
        if (field.width() != SELECTED_WIDTH) {
            return query.where(field, Numbers.parse(field.name(), text));
        }
        int both = Numbers.parse(field.name(), text, 0, 0xff);
        List<Field<R>> fields = query.type().fields();
        Field<R> selector = fields.get(fields.indexOf(field) - 1);
        return query.where(selector, both >>> SELECTED_WIDTH).where(field, both & field.max());
    }
}
