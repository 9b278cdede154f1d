package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The layout of {@link PortExtendedSpeedsCounters} while the link uses Reed-Solomon error correction.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortRsFecCounters extends PmaAttribute<PortRsFecCounters> {
    private static final Layout<PortRsFecCounters> LAYOUT = new Layout<>();

    public static final Field<PortRsFecCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortRsFecCounters> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 64, 64);
    public static final Field<PortRsFecCounters> SYNC_HEADER_ERRORS = LAYOUT.counter("SyncHeaderErrorCounter", 128, 16);
    public static final Field<PortRsFecCounters> UNKNOWN_BLOCKS = LAYOUT.counter("UnknownBlockCounter", 144, 16);
    public static final List<Field<PortRsFecCounters>> CORRECTABLE_SYMBOLS =
            LAYOUT.entries("FECCorrectableSymbolCtrLane", 352, 32, 12, Format.Plain.COUNTER);
    public static final Field<PortRsFecCounters> CORRECTABLE_BLOCKS =
            LAYOUT.counter("PortFECCorrectableBlockCtr", 1120, 32);
    public static final Field<PortRsFecCounters> UNCORRECTABLE_BLOCKS =
            LAYOUT.counter("PortFECUncorrectableBlockCtr", 1152, 32);
    public static final Field<PortRsFecCounters> CORRECTED_SYMBOLS =
            LAYOUT.counter("PortFECCorrectedSymbolCtr", 1184, 32);

    public static final AttributeType<PortRsFecCounters> TYPE =
            LAYOUT.type("PortExtendedSpeedsCounters with RS-FEC Active", 0x001f, 152, PortRsFecCounters::new);

    private PortRsFecCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortRsFecCounters> type() {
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

    /** Symbols corrected on a lane, from 0 to 11. */
    public long correctableSymbols(int lane) {
        return get(CORRECTABLE_SYMBOLS.get(lane));
    }

    /** Blocks corrected on all lanes. */
    public long correctableBlocks() {
        return get(CORRECTABLE_BLOCKS);
    }

    /** Blocks beyond correction on all lanes. */
    public long uncorrectableBlocks() {
        return get(UNCORRECTABLE_BLOCKS);
    }

    /** Symbols corrected on all lanes. */
    public long correctedSymbols() {
        return get(CORRECTED_SYMBOLS);
    }
}
