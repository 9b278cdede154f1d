package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The physical errors of a link at FDR or above, while it does not use Reed-Solomon error correction.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortExtendedSpeedsCounters extends PmaAttribute<PortExtendedSpeedsCounters> {
    private static final Layout<PortExtendedSpeedsCounters> LAYOUT = new Layout<>();

    public static final Field<PortExtendedSpeedsCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortExtendedSpeedsCounters> COUNTER_SELECT =
            LAYOUT.counterSelect("CounterSelect", 64, 64);
    public static final Field<PortExtendedSpeedsCounters> SYNC_HEADER_ERRORS =
            LAYOUT.counter("SyncHeaderErrorCounter", 128, 16);
    public static final Field<PortExtendedSpeedsCounters> UNKNOWN_BLOCKS =
            LAYOUT.counter("UnknownBlockCounter", 144, 16);
    public static final List<Field<PortExtendedSpeedsCounters>> DETECTED_ERRORS =
            LAYOUT.entries("ErrorDetectionCounterLane", 160, 16, 12, Format.Plain.COUNTER);
    public static final List<Field<PortExtendedSpeedsCounters>> CORRECTABLE_BLOCKS =
            LAYOUT.entries("FECCorrectableBlockCtrLane", 352, 32, 12, Format.Plain.COUNTER);
    public static final List<Field<PortExtendedSpeedsCounters>> UNCORRECTABLE_BLOCKS =
            LAYOUT.entries("FECUncorrectableBlockCtrLane", 736, 32, 12, Format.Plain.COUNTER);

    public static final AttributeType<PortExtendedSpeedsCounters> TYPE =
            LAYOUT.type("PortExtendedSpeedsCounters", 0x001f, 140, PortExtendedSpeedsCounters::new);

    private PortExtendedSpeedsCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortExtendedSpeedsCounters> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public long counterSelect() {
        return get(COUNTER_SELECT);
    }

    /** Blocks with an invalid synchronisation header. */
    public int syncHeaderErrors() {
        return getInt(SYNC_HEADER_ERRORS);
    }

    /** Blocks of an unknown type. */
    public int unknownBlocks() {
        return getInt(UNKNOWN_BLOCKS);
    }

    /** Errors detected on a lane, from 0 to 11. */
    public int detectedErrors(int lane) {
        return getInt(DETECTED_ERRORS.get(lane));
    }

    /** Blocks corrected on a lane, from 0 to 11. */
    public long correctableBlocks(int lane) {
        return get(CORRECTABLE_BLOCKS.get(lane));
    }

    /** Blocks beyond correction on a lane, from 0 to 11. */
    public long uncorrectableBlocks(int lane) {
        return get(UNCORRECTABLE_BLOCKS.get(lane));
    }
}
