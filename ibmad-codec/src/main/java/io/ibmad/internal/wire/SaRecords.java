package io.ibmad.internal.wire;

import io.ibmad.attribute.AttributeType;
import io.ibmad.sa.SaRecord;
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
import java.util.List;

/** Lists the records of the subnet administrator. */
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
