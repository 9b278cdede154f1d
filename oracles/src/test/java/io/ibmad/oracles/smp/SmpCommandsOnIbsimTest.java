package io.ibmad.oracles.smp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.SideBySide;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** smpquery, smpdump, sminfo and ibportstate beside their C namesakes. */
class SmpCommandsOnIbsimTest {
    // The switch is a model with Mellanox's attribute. OpenSM keeps the LIDs given here.
    private static final String TOPOLOGY = """
            caguid=0x1000
            Ca 1 "here"
            [1](1001) "leaf"[1] # lid 1 lmc 0 "leaf" lid 2 4xEDR

            vendid=0x2c9
            devid=0xc738
            switchguid=0x2000
            Switch 6 "leaf" # "leaf" enhanced port 0 lid 2 lmc 0
            [1] "here"[1] # "here" lid 1 4xEDR
            [2] "there"[2] # "there" lid 3 4xFDR10
            [3] "spine"[4] # "spine" lid 4 2xHDR

            vendid=0x2c9
            devid=0x1003
            caguid=0x3000
            Ca 2 "there"
            [2](3002) "leaf"[2] # lid 3 lmc 0 "leaf" lid 2 4xFDR10

            vendid=0x0
            devid=0x0
            switchguid=0x4000
            Switch 4 "spine" # "spine" base port 0 lid 4 lmc 0
            [4] "leaf"[3] # "leaf" lid 2 2xHDR
            """;

    private static final List<String> OPERATIONS =
            List.of("nodeinfo", "ND", "PortInfo", "pkeys", "sl2vl", "vlarb", "gi", "mepi");

    @Test
    void queriesPrintTheSame() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String operation : OPERATIONS) {
            for (String node : List.of("1", "2", "2 3", "3 2", "4", "-D 0", "-D 0,1,3 4", "-G 0x3002")) {
                lines.add("smpquery " + operation + " " + node);
            }
        }
        lines.addAll(List.of(
                "smpquery si 2",
                "smpquery -D switchinfo 0,1,3",
                "smpquery -K -x -y 0 pi 2 0",
                "smpquery pi 2 5",
                "smpquery --node-name-map names nd 2",
                "smpdump 2 0x15 2",
                "smpdump -D 0,1,2 0x11",
                "smpdump -s 3 16",
                "smpdump -s -D 0,1 16",
                "sminfo",
                "sminfo 1",
                "sminfo -G 0x1001",
                "sminfo -D 0",
                "ibportstate 1 1",
                "ibportstate -K 2 0 query",
                "ibportstate 2 5",
                "ibportstate -G 0x3002 2",
                "ibportstate -D 0,1 2",
                "ibportstate -D 0,1 3"));
        try (Ibsim ibsim = Ibsim.ofText(TOPOLOGY, Map.of())) {
            Files.writeString(
                    ibsim.directory().resolve("names"), "0x2000 \"a name longer than thirty-two characters\"\n");
            assertSame(SideBySide.ours(ibsim, lines), SideBySide.theirs(ibsim, lines));

            List<String> refused = List.of(
                    "smpquery pi 2 7", "smpquery pkeys 2 7", "smpquery si 1", "smpquery pie 2 1", "smpquery ni 9");
            assertThat(SideBySide.ours(ibsim, refused)).allMatch(run -> run.status() != 0);
            assertThat(SideBySide.theirs(ibsim, refused)).allMatch(run -> run.status() != 0);
        }
    }

    /** No subnet manager runs, so only directed routes work, and nothing undoes the changes. */
    @Test
    void changesPrintAndDoTheSame() throws IOException {
        List<String> lines = List.of(
                "smpquery -D ni 0,1,2",
                "smpquery -D pkeys 0,1 2",
                "ibportstate -D 0,1 3 width 1 speed 1 espeed 2",
                "ibportstate -D 0,1 2 fdr10 1",
                "ibportstate -D 0 1 lid 0x77 smlid 5 lmc 1 vls 2 arm",
                "ibportstate -D 0,1 3 disable",
                "smpquery -D pi 0,1 3",
                "ibportstate -D 0,1 3 enable",
                "ibportstate -D 0,1 2 on",
                "ibportstate -D 0,1 2 down",
                "ibportstate -D 0,1 2 reset",
                "smpquery -D pi 0,1 2",
                "smpquery -D pi 0 1");
        try (Ibsim one = Ibsim.ofText(TOPOLOGY, Ibsim.NO_SUBNET_MANAGER);
                Ibsim other = Ibsim.ofText(TOPOLOGY, Ibsim.NO_SUBNET_MANAGER)) {
            assertSame(SideBySide.ours(one, lines), SideBySide.theirs(other, lines));
        }
    }

    private static void assertSame(List<SideBySide.Run> ours, List<SideBySide.Run> theirs) {
        for (int i = 0; i < ours.size(); i++) {
            assertThat(comparable(ours.get(i).output()))
                    .as(ours.get(i).line())
                    .isNotBlank()
                    .isEqualTo(comparable(theirs.get(i).output()));
        }
    }

    /** The activity count rises by itself, and infiniband-diags before XDR lacks that speed's three fields. */
    private static String comparable(String output) {
        return output.replaceAll("activity count \\d+", "activity count N").replaceAll("LinkSpeedExt\\w+2:.*\n", "");
    }
}
