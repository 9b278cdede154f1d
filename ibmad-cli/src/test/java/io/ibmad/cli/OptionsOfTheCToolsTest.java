package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.testkit.SimulatedFabric;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The C tools take any two of their options together. The lists have one of each kind from their parsers. */
class OptionsOfTheCToolsTest {
    private static final String COMMON = "-e -v -t 0x100 -P 0";

    private final SimulatedFabric sim = SimulatedFabric.fatTree(2);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ibnetdiscover      | -f,-s,-l,-g,-H,-S,-R,-p,-m,-o 0x10,-y 0
            iblinkinfo         | -S GUID,-G GUID,-D 0,-a,-n 1,-n 0,-d,-l,-p,-o 0,--switches-only,--cas-only
            ibroute LEAF 0 0   | -a,-n,-M,-L,-y 0
            dump_fts 0 0       | -a,-n,-M,-y 0
            ibtracert 1 2      | -f,-n,-m 0xc000,-L,-y 0
            ibaddr 1           | -g,-l,-L,-y 0
            smpquery ni 1 1    | -x,-K,-L,-y 0
            smpdump 1 0x11 0   | -s,-L,-y 0
            sminfo 1           | -s 3,-p 1,-a 7,-L,-y 0
            ibportstate LEAF 1 | -K,-L,-y 0
            ibping -c1 -f 2    | -o 0x1405,-L
            vendstat -N 2 1    | -L
            perfquery LEAF 1   | -x,-X,-D,-T,--rcvcc,-c,-a,-l,-r,-R,-L
            saquery            | -p,-N,-s,-g,-m,-x,-c,-D,-K,--src-to-dst 1:2,--slid 1,--mlid 0xc000
            """)
    void noPairIsRefused(String command, String own) {
        List<String> options = List.of((own + "," + COMMON).split(",", -1));
        List<String> refusals = new ArrayList<>();
        for (int first = 0; first < options.size(); first++) {
            for (String second : options.subList(first, options.size())) {
                String line = (command + " " + options.get(first) + " " + second)
                        .replace("LEAF", sim.switches().getFirst().lid().toString())
                        .replace("GUID", sim.node(2).port(1).guid().toString());
                Run run = Run.on(sim.host(), line.split(" ", -1));
                if (run.status() == 2 || run.err().contains("Internal error")) {
                    refusals.add(line + ": " + run.err());
                }
            }
        }
        assertThat(refusals).isEmpty();
    }
}
