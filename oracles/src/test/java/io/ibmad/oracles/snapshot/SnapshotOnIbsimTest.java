package io.ibmad.oracles.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each reading command prints from a snapshot of ibsim, with a real OpenSM, what it printed live. */
class SnapshotOnIbsimTest {
    private static final List<String> COMMANDS = List.of(
            "ibnetdiscover",
            "ibnetdiscover -f",
            "ibnetdiscover -p",
            "iblinkinfo",
            "ibhosts",
            "ibswitches",
            "ibnodes",
            "ibnetverify -f TOPOLOGY",
            "counters",
            "ibqueryerrors",
            "health --routes",
            "routes",
            "dump_fts",
            "dump_fts -M",
            "ibroute SWITCH",
            "ibtracert 1 HOST",
            "perfquery",
            "perfquery HOST 1",
            "perfquery -x SWITCH 2",
            "perfquery -a SWITCH",
            "perfquery -G GUID 1",
            "smpquery nodeinfo SWITCH",
            "smpquery nodeinfo -D 0,1,3",
            "smpquery nodedesc HOST",
            "smpquery portinfo HOST",
            "smpquery portinfo SWITCH 2",
            "smpquery switchinfo SWITCH",
            "smpquery pkeys HOST",
            "smpquery pkeys SWITCH 1",
            "smpdump SWITCH 0x11",
            "ibportstate HOST 1 query",
            "sminfo",
            "ibaddr",
            "ibaddr HOST",
            "ibaddr -G GUID",
            "saquery",
            "saquery -c",
            "saquery -s",
            "saquery -g",
            "saquery -S",
            "saquery NR HOST",
            "saquery LR",
            "saquery PIR HOST/1",
            "saquery SWIR",
            "saquery SMIR",
            "saquery --src-to-dst 1:HOST");

    /** Runs in one JVM on ibsim, and prints each command whose two outputs differ. */
    public static void main(String[] args) {
        run("ibnetdiscover fabric.topo");
        System.out.print(run("snapshot -t 100 fabric.snap"));
        Topology topology = Snapshot.readTopology(Path.of("fabric.snap"));
        Port host = topology.adapters().getLast().port(1);
        for (String command : COMMANDS) {
            String line = command.replace("TOPOLOGY", "fabric.topo")
                            .replace(
                                    "SWITCH",
                                    topology.switches().getLast().port(0).lid().toString())
                            .replace("HOST", host.lid().toString())
                            .replace("GUID", host.guid().orElseThrow().toString())
                    + " -t 100";
            String live = timeless(run(line));
            String offline = timeless(run("--from fabric.snap " + line));
            System.out.println(
                    live.equals(offline)
                            ? "same, " + live.lines().findFirst().orElseThrow() + ": " + command
                            : "DIFFERENT: " + line + "\n" + live + "\n" + offline);
        }
    }

    private static String run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(null, new PrintWriter(out), new PrintWriter(err), line.split(" ", -1));
        return "status " + status + "\n" + out + err;
    }

    /** Leaves out the source, and what ibsim counts with every MAD: traffic, and the manager's activity. */
    private static String timeless(String output) {
        return output.replaceAll("(?m)^(# |ibmad: )?Source: .*\n", "")
                .replaceAll("(?i)(Port\\w*(Data|Pkts):\\.+|activity count |ActCount\\.+)\\d+", "$1")
                .replaceAll("(?m)( +\\d+){4}( +(\\d+|-) +\\S+)$", "$2")
                .replaceAll(" +", " ");
    }

    @Test
    void everyReadingCommandPrintsTheSame() {
        try (Ibsim ibsim = Ibsim.start(Repository.fabric("8-hosts.topo"), Map.of())) {

            String output = ibsim.java(SnapshotOnIbsimTest.class).output();

            assertThat(output).contains("ibsim0 port 1", "simulated").doesNotContain("DIFFERENT");
            // ibsim has no vendor class, and cuts a table short after one MAD.
            assertThat(output.lines().filter(line -> line.startsWith("same") && !line.startsWith("same, status 0")))
                    .containsExactly(
                            "same, status 3: health --routes", "same, status 3: saquery", "same, status 3: saquery LR");
        }
    }
}
