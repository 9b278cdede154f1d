package io.ibmad.topology.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.LidPort;
import io.ibmad.file.TextFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortsFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "26 1\n7 2",
                "####\n#3 1\nExported 2026-05-01 10:00\n26;1\n7;2",
                "\ufeffPorts of rack 4\r\n\r\nLID\tPORT\r\n0X1A\t1 # uplink\r\n 7,2\r\n26 1\r\n"
            })
    void readsPortsAsPeopleSaveThem(String text) {
        assertThat(PortsFile.read(TextFile.of("ports", text))).containsExactly(LidPort.of(26, 1), LidPort.of(7, 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#\nOx1a 1\n7 1",
                "#\nPORT LID\n1 7",
                "7 1\n8",
                "7 1\n8 1 2",
                "7 1\n0 1",
                "7 1\n8 255",
                "7 1\nend",
                "\n#N/A,1\n7,1",
                "7,1\n#REF!;1",
                "7,1\n####,1",
                "\nca. 2,1\n7,1",
                "\n2.0,1.0\n7,1",
                "\nlid 2 port 1\n7 1",
                "LID,PORT\nn/a,n/a\n7,1"
            })
    void aDoubtfulLineIsNamed(String text) {
        assertThatThrownBy(() -> PortsFile.read(TextFile.of("ports", text))).hasMessageContaining("ports, line 2");
    }
}
