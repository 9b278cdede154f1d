package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.SwitchInfo;

/**
 * A switch as the subnet manager last saw it.
 *
 * <p>Source: IBA 15.2.5.5.
 */
public final class SwitchInfoRecord extends SaRecord<SwitchInfoRecord> {
    private static final Layout<SwitchInfoRecord> LAYOUT = new Layout<>();

    public static final Field<SwitchInfoRecord> LID = LAYOUT.decimal("LID", 0, 16);
    private static final Embedded<SwitchInfoRecord, SwitchInfo> SWITCH_INFO =
            new Embedded<>(LAYOUT, SwitchInfo.TYPE, 4);

    public static final AttributeType<SwitchInfoRecord> TYPE =
            LAYOUT.type("SwitchInfoRecord", 0x0014, 24, SwitchInfoRecord::new);

    private SwitchInfoRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static SwitchInfoRecord of(Lid lid, SwitchInfo switchInfo) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(SWITCH_INFO.whole(), switchInfo.encode())
                .build();
    }

    /** Where a field of the embedded {@link SwitchInfo} lies in this record, for a query to set. */
    public static Field<SwitchInfoRecord> field(Field<SwitchInfo> field) {
        return SWITCH_INFO.field(field);
    }

    @Override
    public AttributeType<SwitchInfoRecord> type() {
        return TYPE;
    }

    /** The switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The capacities and settings of the switch. */
    public SwitchInfo switchInfo() {
        return SWITCH_INFO.decode(this);
    }
}
