package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.SmInfo;

/**
 * A subnet manager that the master knows of, itself included.
 *
 * <p>Source: IBA 15.2.5.10.
 */
public final class SmInfoRecord extends SaRecord<SmInfoRecord> {
    private static final Layout<SmInfoRecord> LAYOUT = new Layout<>();

    public static final Field<SmInfoRecord> LID = LAYOUT.decimal("LID", 0, 16);
    private static final Embedded<SmInfoRecord, SmInfo> SM_INFO = new Embedded<>(LAYOUT, SmInfo.TYPE, 4);

    public static final AttributeType<SmInfoRecord> TYPE = LAYOUT.type("SMInfoRecord", 0x0018, 25, SmInfoRecord::new);

    private SmInfoRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static SmInfoRecord of(Lid lid, SmInfo smInfo) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(SM_INFO.whole(), smInfo.encode())
                .build();
    }

    /** Where a field of the embedded {@link SmInfo} lies in this record, for a query to set. */
    public static Field<SmInfoRecord> field(Field<SmInfo> field) {
        return SM_INFO.field(field);
    }

    @Override
    public AttributeType<SmInfoRecord> type() {
        return TYPE;
    }

    /** The port on which the subnet manager runs. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** Its state and priority. */
    public SmInfo smInfo() {
        return SM_INFO.decode(this);
    }
}
