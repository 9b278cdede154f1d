package io.ibmad.internal.wire;

import io.ibmad.address.PKey;
import io.ibmad.attribute.Field;
import io.ibmad.notice.InformInfo;
import io.ibmad.sa.Rate;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.Selector;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rules by which a subnet administrator decides whether a record meets a query. */
public final class SaMatching {
    private static final List<Field<PortInfoRecord>> CAPABILITY_MASKS = Stream.of(
                    PortInfo.CAPABILITY_MASK, PortInfo.CAPABILITY_MASK_2)
            .map(PortInfoRecord::field)
            .toList();

    private static final List<Field<PortInfoRecord>> IGNORED_PORT_FIELDS = Stream.of(
                    PortInfo.INIT_TYPE_REPLY,
                    PortInfo.CLIENT_REREGISTER,
                    PortInfo.MULTICAST_P_KEY_TRAP_SUPPRESSION,
                    PortInfo.MAX_CREDIT_HINT,
                    PortInfo.LINK_ROUND_TRIP_LATENCY)
            .map(PortInfoRecord::field)
            .toList();

    private SaMatching() {}

    /** Accepts the records that meet the query. */
    public static <R extends SaRecord<R>> Predicate<R> of(SaQuery<R> query) {
        Predicate<R> all = _ -> true;
        for (Iterator<Field<R>> fields = query.type().fields().iterator(); fields.hasNext(); ) {
            Field<R> field = fields.next();
            if (field.holds(Selector.class)) {
                // The value follows its selector, and neither counts without the other.
                Field<R> value = fields.next();
                if (query.has(field) && query.has(value)) {
                    all = all.and(record -> compares(record, query.template(), field, value));
                }
            } else if (query.has(field)) {
                all = all.and(record -> satisfies(record, query, field));
            }
        }
        return all;
    }

    /**
     * Checks only the fields that OpenSM ignores in a query, although its replies show their true values. A client must
     * trust the subnet administrator with the others, since a correct reply can differ in them from the query: a key is
     * blanked, and a port that was asked for by any of its LIDs comes back with its base LID.
     */
    public static <R extends SaRecord<R>> Predicate<R> leftToClient(SaQuery<R> query) {
        List<Field<R>> ignored = query.type().fields().stream()
                .filter(field -> query.has(field) && isIgnoredByOpenSm(query.template(), field))
                .toList();
        return record -> ignored.stream().allMatch(field -> satisfies(record, query, field));
    }

    private static boolean isIgnoredByOpenSm(SaRecord<?> template, Field<?> field) {
        return switch (template) {
            case InformInfoRecord _ ->
                field.offset() > InformInfoRecord.SUBSCRIBER_ENUM.offset()
                        && !field.equals(InformInfoRecord.field(InformInfo.QPN));
            case PortInfoRecord _ -> IGNORED_PORT_FIELDS.contains(field);
            case SmInfoRecord _ -> field.equals(SmInfoRecord.field(SmInfo.ACT_COUNT));
            case SwitchInfoRecord _ -> !field.equals(SwitchInfoRecord.LID);
            default -> false;
        };
    }

    /**
     * Whether a record meets the query in one field. Most fields must equal the query's, and the exceptions are listed
     * here.
     */
    private static <R extends SaRecord<R>> boolean satisfies(R record, SaQuery<R> query, Field<R> field) {
        if (!field.isNumber()) {
            return Arrays.equals(record.getBytes(field), query.template().getBytes(field));
        }
        long actual = record.get(field);
        long wanted = query.template().get(field);
        boolean hasAllBits = (wanted & ~actual) == 0;
        SaRecord<?> kind = record;
        return switch (kind) {
            case McMemberRecord _ when field.equals(McMemberRecord.JOIN_STATE) -> hasAllBits;
            case PathRecord _ when field.equals(PathRecord.REVERSIBLE) -> hasAllBits;
            case PathRecord _ when field.equals(PathRecord.NUMB_PATH) || field.equals(PathRecord.SERVICE_ID) -> true;
            case PathRecord path
            when field.equals(PathRecord.P_KEY) -> path.pKey().partition() == new PKey((int) wanted).partition();
            case PortInfoRecord _ when field.equals(PortInfoRecord.OPTIONS) -> true;
            case PortInfoRecord _
            when CAPABILITY_MASKS.contains(field)
                    && (query.modifier() & PortInfoRecord.AT_LEAST_THESE_CAPABILITIES) != 0 -> hasAllBits;
            default -> actual == wanted;
        };
    }

    private static <R extends SaRecord<R>> boolean compares(R record, R template, Field<R> selector, Field<R> value) {
        int order = Double.compare(magnitude(record, value), magnitude(template, value));
        return switch (Selector.of((int) template.get(selector))) {
            case GREATER_THAN -> order > 0;
            case LESS_THAN -> order < 0;
            case EXACTLY -> order == 0;
            case BEST -> true;
        };
    }

    /** Orders the values of a field. A rate newer than this library counts as faster than all that it knows. */
    private static <R extends SaRecord<R>> double magnitude(R record, Field<R> field) {
        int code = (int) record.get(field);
        return field.holds(Rate.class) ? Rate.of(code).gbps().orElse(code < 2 ? 0 : code * 1e6) : code;
    }
}
