package io.ibmad.cli.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.topology.file.NodeNameMap;
import org.junit.jupiter.api.Test;

/** ibsim cannot deliver a whole ServiceRecord, so this one dump has no comparison with the C tool. */
class RecordTextTest {
    @Test
    void aServiceHidesItsKeyAndKeepsItsNameOnOneLine() {
        ServiceRecord service = ServiceRecord.TYPE
                .builder()
                .set(ServiceRecord.SERVICE_NAME, "two\nlines")
                .set(ServiceRecord.DATA_16.get(2), 0xbeef)
                .set(ServiceRecord.DATA_64.get(1), 0xab)
                .build();
        assertThat(new RecordText(NodeNameMap.EMPTY, false).service(service).toString())
                .hasLineCount(37)
                .contains("\t\tServiceKey..............<not displayed>\n\t\tServiceName.............two lines\n")
                .contains("\t\tServiceData16.3.........0xBEEF\n")
                .endsWith("\t\tServiceData64.2.........0x00000000000000ab\n");
    }
}
