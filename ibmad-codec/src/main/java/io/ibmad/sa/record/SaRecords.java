package io.ibmad.sa.record;

import io.ibmad.attribute.AttributeType;
import io.ibmad.sa.SaRecord;
import java.util.List;

/** The records of this package as a whole. */
public final class SaRecords {
    private SaRecords() {}

    /** Every kind of record that this library knows. */
    public static List<AttributeType<? extends SaRecord<?>>> types() {
        return List.of(
                NodeRecord.TYPE,
                PortInfoRecord.TYPE,
                SlToVlRecord.TYPE,
                SwitchInfoRecord.TYPE,
                LftRecord.TYPE,
                MftRecord.TYPE,
                SmInfoRecord.TYPE,
                LinkRecord.TYPE,
                GuidInfoRecord.TYPE,
                ServiceRecord.TYPE,
                PKeyTableRecord.TYPE,
                PathRecord.TYPE,
                VlArbitrationRecord.TYPE,
                McMemberRecord.TYPE,
                InformInfoRecord.TYPE);
    }
}
