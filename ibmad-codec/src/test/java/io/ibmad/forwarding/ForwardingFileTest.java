package io.ibmad.forwarding;

import static io.ibmad.forwarding.UnicastTable.NO_ROUTE;
import static io.ibmad.forwarding.UnicastTable.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForwardingFileTest {
    private static final Guid LEAF = new Guid(0xa1);
    private static final UnicastTable EXPECTED = UnicastTable.of(LEAF, new byte[] {-1, 10, 0, -1, (byte) 200});

    private static final String UNICAST = """
            Unicast lids [0x0-0x4] of switch Lid 2 guid 0x00000000000000a1 (leaf guid 0x00000000000000ff):
              Lid  Out   Destination
                   Port     Info
            0x0001 010 : (Channel Adapter portguid 0x0000000000000011: 'node1 # 3 valid lids dumped')
            0x0002 000 : (Switch portguid 0x00000000000000a1: 'leaf')
            0x0004 200 : (unknown node and type)
            3 valid lids dumped
            """;

    private static final String MULTICAST = """
            Multicast mlids [0xc000-0xc3ff] of switch Lid 2 guid 0x00000000000000a1 (leaf):
                        0                   1
                 Ports: 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8
             MLid
            0xc000      x   x                             x
            0xc001
            2 mlids dumped
            """;

    @Test
    void readsEveryUnicastForm() {
        String all = """
                Unicast lids [0x0-0x4] of switch DR path slid 0; dlid 0; 0,1,3 guid 0x00000000000000a1 (leaf):
                0x0000 255 : (illegal port)
                0x0001 010
                0x0002 000
                0x0003 255 : (path #0 - illegal port)
                0x0004 200 : (path #2 out of 4: portguid 0x0000000000000011)
                5 lids dumped
                """;
        String openSm = """
                Unicast lids [0-4] of switch Lid 2 guid 0x00000000000000a1 ('leaf'):
                0x0001 010 # Channel Adapter portguid 0x0000000000000011: 'node1'
                0x0002 000 # Switch portguid 0x00000000000000a1: 'leaf'
                0x0004 200 # unknown node and type
                4 lids dumped
                """;
        assertThat(read(UNICAST + all + openSm).unicast()).containsExactly(EXPECTED);
    }

    @Test
    void readsATableAsPeopleSaveIt() {
        String saved = "\ufeff$ ibroute 2\n"
                + UNICAST.replace("0x0002", "ibwarn: [7] mad_rpc: failed\n\n0x0002")
                        .toUpperCase(Locale.ROOT)
                        .replace(" ", " \t")
                        .indent(4)
                        .replace("\n", "\r\n")
                + "$ ";
        assertThat(read(saved).unicast()).containsExactly(EXPECTED);
    }

    @Test
    void readsBothMulticastForms() {
        String masks = """
                Multicast mlids [0xc000-0xc3ff] of switch Lid 2 guid 0x00000000000000a1 (leaf):
                 MLid       Port Mask
                0xc000      00050002
                1 valid mlids dumped
                """;
        MulticastTable table = read(MULTICAST + masks).multicast(LEAF).orElseThrow();
        assertThat(table.groups()).containsExactly(Lid.FIRST_MULTICAST);
        assertThat(table.exitPorts(Lid.FIRST_MULTICAST)).containsExactly(0, 2, 17);
        assertThat(table.exitPorts(new Lid(0xc001))).isEmpty();
    }

    @Test
    void tellsEntriesLeftOutFromLidsWithNoRoute() {
        UnicastTable table =
                read(UNICAST.replace("0x0-0x4", "0x1-0x40")).unicast(LEAF).orElseThrow();
        assertThat(table.exitPort(0)).as("below the range").isEqualTo(UNKNOWN);
        assertThat(table.exitPort(3)).isEqualTo(NO_ROUTE);
        assertThat(table.exitPort(64)).as("a top LID that the C tools skip").isEqualTo(UNKNOWN);
        assertThat(table.exitPort(65)).as("above the range").isEqualTo(UNKNOWN);
        assertThat(EXPECTED.exitPort(65)).as("above a switch's own top").isEqualTo(NO_ROUTE);
    }

    @Test
    void readsAFolderOfFiles(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> ForwardingFile.read(folder)).hasMessageContaining("empty");
        Files.writeString(folder.resolve("a"), UNICAST);
        Files.writeString(folder.resolve("b"), MULTICAST + UNICAST.replace("a1", "a2"));
        Files.writeString(folder.resolve(".hidden"), "no table");
        assertThat(ForwardingFile.read(folder)).hasToString("2 unicast and 1 multicast tables");
    }

    @Test
    void refusesDamageWithItsLine() {
        assertRefused("nothing here", 0, "no forwarding table");
        assertRefused(UNICAST.substring(0, UNICAST.indexOf("0x0004")), 1, "cut short");
        assertRefused(UNICAST.substring(0, UNICAST.indexOf("0x0004")) + UNICAST, 6, "cut short");
        assertRefused(UNICAST.substring(10), 4, "no heading");
        assertRefused(UNICAST.replace("0x0002 ", "# "), 7, "has 2 entries, not 3");
        assertRefused(UNICAST.replace("0x0002 ", "0x0001 "), 5, "listed twice");
        assertRefused(UNICAST.replace("0x0002 ", "0x0009 "), 5, "out of range");
        assertRefused(UNICAST.replace("0x0002 ", "0x00g2 "), 5, "not a number");
        assertRefused(UNICAST.replace("0x0002 ", "x0002 "), 5, "not an entry");
        assertRefused(UNICAST.replace(" 200 ", " 300 "), 6, "out of range");
        assertRefused(UNICAST.replace(" 200 ", " 2o0 "), 6, "port number");
        assertRefused(UNICAST + UNICAST.replace(" 200 ", " 201 "), 14, "differs");
        assertRefused("SubnGet(LFT) failed on switch 'leaf'\n" + UNICAST, 1, "may be wrong");
        assertRefused(MULTICAST.replaceAll(" +", " "), 5, "spacing");
    }

    @Test
    void refusesMoreEntriesThanTheLimit() {
        String empty = "Unicast lids [0x0-0xbfff] of switch Lid 2 guid 0x00000000000000a1 ():\n0 valid lids dumped\n";
        assertThatThrownBy(() -> read(empty.repeat(5_500))).hasMessageContaining("exceed the limit");
    }

    private static void assertRefused(String text, int line, String problem) {
        assertThatThrownBy(() -> read(text))
                .hasMessageContaining(problem)
                .isInstanceOfSatisfying(
                        FileFormatException.class, e -> assertThat(e.line()).isEqualTo(line));
    }

    private static ForwardingTables read(String text) {
        return ForwardingFile.read(TextFile.of("tables", text));
    }

    /** A file is read a piece at a time. */
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsALongFileAsPeopleSaveIt(String ending, @TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("\ufeff");
        for (int guid = 1; guid <= 3000; guid++) {
            text.append(UNICAST.replace("0x00000000000000a1", new Guid(guid).toString())
                    .replace("0x0002 ", "\033[1m0x0002\033[0m\u00a0")
                    .replace("\n", ending));
        }
        Path file = folder.resolve("tables");
        Files.writeString(file, text);
        ForwardingTables tables = ForwardingFile.read(file);

        assertThat(tables.unicast())
                .hasSize(3000)
                .allMatch(table -> table.exitPort(2) == 0 && table.exitPort(4) == 200);
        Files.writeString(file, text + "0x0001 001");
        assertThatThrownBy(() -> ForwardingFile.read(file))
                .hasMessageContaining("line 21001: '0x0001 001' belongs to a table with no heading");
    }

    @Test
    void aLineEndingBetweenTwoPiecesCountsOnce(@TempDir Path folder) throws IOException {
        for (String start : List.of("", " ")) {
            Path file = Files.writeString(folder.resolve("tables"), start + "\r\n".repeat(140_000) + "0x0001 001");
            assertThatThrownBy(() -> ForwardingFile.read(file)).hasMessageContaining("line 140001:");
        }
    }

    @Test
    void refusesALineOrAFilePastItsLimit(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("tables");
        for (int length : new int[] {TextFile.MAX_LINE_LENGTH + 1, 1 << 20}) {
            Files.writeString(file, UNICAST + "x".repeat(length) + "\n");
            assertThatThrownBy(() -> ForwardingFile.read(file)).hasMessageContaining("line 8: the line is longer");
        }
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((16L << 30) + 1);
        }
        assertThatThrownBy(() -> ForwardingFile.read(file)).hasMessageContaining("limit of 16 GiB");
    }
}
