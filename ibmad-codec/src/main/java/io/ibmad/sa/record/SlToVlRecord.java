package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.SlToVlTable;
import java.util.BitSet;

/**
 * The virtual lane of each service level, for the packets from one port to another.
 *
 * <p>Source: IBA 15.2.5.4.
 */
public final class SlToVlRecord extends SaRecord<SlToVlRecord> {
    private static final Layout<SlToVlRecord> LAYOUT = new Layout<>();

    public static final Field<SlToVlRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<SlToVlRecord> INPUT_PORT = LAYOUT.decimal("InputPortNum", 16, 8);
    public static final Field<SlToVlRecord> OUTPUT_PORT = LAYOUT.decimal("OutputPortNum", 24, 8);
    private static final Embedded<SlToVlRecord, SlToVlTable> TABLE = new Embedded<>(LAYOUT, SlToVlTable.TYPE, 8);

    public static final AttributeType<SlToVlRecord> TYPE =
            LAYOUT.type("SLtoVLMappingTableRecord", 0x0013, 16, SlToVlRecord::new);

    private SlToVlRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static SlToVlRecord of(Lid lid, int inputPort, int outputPort, SlToVlTable table) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(INPUT_PORT, inputPort)
                .set(OUTPUT_PORT, outputPort)
                .set(TABLE.whole(), table.encode())
                .build();
    }

    @Override
    public AttributeType<SlToVlRecord> type() {
        return TYPE;
    }

    /** The end port or switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The port of a switch that the packets enter by. */
    public int inputPort() {
        return getInt(INPUT_PORT);
    }

    /** The port that the packets leave by. */
    public int outputPort() {
        return getInt(OUTPUT_PORT);
    }

    /** The lanes. */
    public SlToVlTable table() {
        return TABLE.decode(this);
    }

    @Override
    protected void adjustComponents(BitSet starts) {
        TABLE.makeOneComponent(starts);
    }
}
