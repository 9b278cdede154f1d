package io.ibmad.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.Health;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbCsvTest {
    private static final Path SMALL = Path.of("src/test/resources/io/ibmad/snapshot/small.db_csv");

    @TempDir
    Path folder;

    @Test
    void itGivesWhatItHolds() {
        try (Fabric fabric = Fabric.open(SMALL)) {
            assertThat(fabric.source().toString()).endsWith("small.db_csv, 2026-02-03 03:05:06 UTC");
            Topology topology = fabric.discover();
            assertThat(topology.switches().getFirst().description()).isEqualTo("leaf, rack 1");
            assertThat(topology.links())
                    .extracting(link -> link.speed().orElseThrow() + " " + link.isDegraded())
                    .containsExactly("HDR false", "EDR true");
            assertThat(fabric.subnet().smInfo().priority()).isEqualTo(12);
            assertThat(fabric.subnet().smInfo().get(SmInfo.SM_KEY)).isZero();
            assertThat(fabric.subnet()
                            .get(PortInfo.TYPE, DirectedRoute.of(1, 2))
                            .mKey())
                    .isZero();
            assertThat(fabric.subnet().pKeys(new Lid(1), 1))
                    .hasSize(128)
                    .startsWith(new PKey(0xffff), new PKey(0))
                    .element(34)
                    .isEqualTo(new PKey(0x42));
            assertThat(fabric.perfCounters(2, 1).get(Counter.XMIT_DATA_WORDS).exact())
                    .hasValue(5_000_000_000L);
            assertThat(fabric.perfCounters(2, 2).get(Counter.SYMBOL_ERRORS).exact())
                    .hasValue(70_000);
        }
    }

    @Test
    void whatItLacksIsNeverZero() {
        try (Fabric fabric = Fabric.open(SMALL)) {
            assertThat(fabric.perfCounters(1, 1).get(Counter.XMIT_DATA_WORDS).exact())
                    .hasValue(10);
            assertThat(fabric.perfCounters(1, 1).get(Counter.XMIT_WAIT)).isInstanceOf(CounterValue.Unsupported.class);
            assertThatThrownBy(() -> fabric.raw().generalInfo(new Lid(1))).isInstanceOf(NotSupportedException.class);
            assertThat(fabric.perfCounters(fabric.discover()).failures(Outcome.Kind.NOT_ASKED))
                    .hasSize(1);
        }
    }

    @Test
    void aFileAsASpreadsheetSavesItIsTheSame() throws IOException {
        String saved = "\ufeffThe fabric on Tuesday\r\n"
                + Files.readString(SMALL).replace("\n", ",,\r\n").replace("START_LINKS", "start_links");
        assertThat(TopologyText.full(read(saved))).isEqualTo(TopologyText.full(Snapshot.readTopology(SMALL)));
    }

    @Test
    void aColumnIsFoundThoughItsLeadingSpaceIsQuoted() throws IOException {
        String quoted = Files.readString(SMALL).replace(" PortUniCastXmitPkts", "\" PortUniCastXmitPkts\"");
        try (Fabric fabric = Fabric.open(Files.writeString(folder.resolve("quoted"), quoted))) {
            assertThat(fabric.perfCounters(2, 1)
                            .get(Counter.UNICAST_XMIT_PACKETS)
                            .exact())
                    .hasValue(7);
        }
    }

    @Test
    void withoutOneWideColumnTheNarrowCountersAreUsed() throws IOException {
        String text = Files.readString(SMALL).replace("PortRcvDataExtended", "Other");
        try (Fabric fabric = Fabric.open(Files.writeString(folder.resolve("renamed"), text))) {
            assertThat(fabric.perfCounters(2, 1).get(Counter.XMIT_DATA_WORDS))
                    .isEqualTo(new CounterValue.Saturated(0xffff_ffffL));
        }
    }

    @Test
    void healthDoesNotBlameTheDevicesForWhatTheFileLacks() {
        try (Fabric fabric = Fabric.open(SMALL)) {
            assertThat(new Health(fabric).only("phy").run().stages())
                    .noneMatch(stage -> stage.summary().contains("no device"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0x10,2,0x30,1     | 0x10,2,0x40,1 | line 27: there is no node with GUID 0x0000000000000040
            5000000000        | 5E+09         | line 38: PortXmitDataExtended '5e+09' is not a whole number
            rack 1"           | rack 1        | line 11: a quote is not closed
            0x10,1,0x20,1     | 0x10,1,0x20   | line 26: the row has 3 cells
            END_PORTS         | ''            | line 24: the table PORTS has not ended
            NodeGuid1         | From          | line 26: the table LINKS has no column NodeGuid1
            VL15Dropped       | Other         | line 37: the table PM_INFO has no column VL15Dropped
            END_INDEX_TABLE   | ''            | cut short, within the table INDEX_TABLE
            _INDEX_TABLE      | _OTHER        | cut short, before its index
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(Files.readString(SMALL).replace(right, wrong)))
                .isInstanceOf(FileFormatException.class)
                .hasMessageContaining(message);
    }

    private Topology read(String text) throws IOException {
        return Snapshot.readTopology(Files.writeString(folder.resolve("changed"), text));
    }
}
