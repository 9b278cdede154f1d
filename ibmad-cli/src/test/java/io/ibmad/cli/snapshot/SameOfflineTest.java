package io.ibmad.cli.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.failure.MadStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each reading command prints from a snapshot what it prints live, whatever is wrong with the fabric. */
class SameOfflineTest {
    private static final List<String> OF_THE_FABRIC = List.of(
            "ibnetdiscover",
            "ibnetdiscover -f",
            "ibnetdiscover --json",
            "iblinkinfo",
            "ibnodes",
            "counters",
            "ibqueryerrors --details",
            "health --routes --phy",
            "routes",
            "phy --cables",
            "dump_fts",
            "dump_fts -M",
            "sminfo",
            "saquery",
            "saquery LR",
            "saquery -g",
            "saquery -s");

    private static final List<String> OF_A_NODE = List.of(
            "perfquery LID 1",
            "perfquery -x LID 1",
            "smpquery nodeinfo LID",
            "smpquery nodedesc LID",
            "smpquery portinfo LID 1",
            "smpquery pkeys LID",
            "ibportstate LID 1 query",
            "saquery NR LID",
            "ibtracert 1 LID",
            "ibaddr LID",
            "vendstat -N LID");

    private static final List<String> OF_A_SWITCH =
            List.of("perfquery -a LID", "smpquery switchinfo LID", "ibroute LID");

    @Property(tries = 8, seed = "14", shrinking = ShrinkingMode.OFF)
    void withFaults(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
        for (int faults = random.nextInt(4); faults >= 0; faults--) {
            plant(sim, random);
        }
        sim.advance(Duration.ofSeconds(30));
        Path file = Files.createTempFile("ibmad", ".snap");
        try {
            Run.on(sim.host(), "snapshot", file.toString());
            for (String line : commands(Snapshot.readTopology(file), random)) {
                Run live = Run.on(sim.host(), line.split(" ", -1));
                Run offline = Run.of(("--from " + file + " " + line).split(" ", -1));
                assertThat(offline.out() + offline.err()).as(line).contains("Source: snapshot " + file, "simulated");
                assertThat(timeless(offline))
                        .as("%s with %s", line, sim.faults())
                        .isEqualTo(timeless(live));
            }
        } finally {
            Files.delete(file);
        }
    }

    private static List<String> commands(Topology topology, Random random) {
        List<String> lines = new ArrayList<>(OF_THE_FABRIC);
        List<Port> ends = topology.nodes().stream()
                .map(node -> node.endPorts().getFirst())
                .filter(port -> topology.port(port.lid()).isPresent())
                .toList();
        for (int i = 0; i < 2; i++) {
            Port port = oneOf(ends, random);
            Stream.concat(OF_A_NODE.stream(), port.node().isSwitch() ? OF_A_SWITCH.stream() : Stream.empty())
                    .forEach(line -> lines.add(line.replace("LID", port.lid().toString())));
        }
        return lines;
    }

    /** Time passes between the snapshot and the live run, and these two values count it. */
    private static String timeless(Run run) {
        return run.withoutSource().toString().replaceAll("(activity count|hw_uptime:) +\\w+", "$1");
    }

    private static void plant(SimulatedFabric sim, Random random) {
        SimulatedNode local = sim.localPort().node();
        SimulatedNode node = oneOf(
                sim.nodes().stream()
                        .filter(other -> !other.equals(local)
                                && !other.equals(
                                        local.port(1).peer().orElseThrow().node()))
                        .toList(),
                random);
        SimulatedNode host = oneOf(sim.adapters().subList(2, 8), random);
        SimulatedPort port = node.port(1);
        switch (random.nextInt(12)) {
            case 0 -> sim.set(NodeFault.silent(node));
            case 1 -> sim.set(NodeFault.switchedOff(node));
            case 2 -> sim.set(NodeFault.mKeyProtected(node, 7, 2));
            case 3 -> sim.set(CableFault.pulled(port));
            case 4 -> sim.set(CableFault.degraded(port, LinkWidth.X1));
            case 5 -> sim.set(CableFault.stuck(port, PortState.INIT));
            case 6 -> sim.set(MadFault.lost().at(node).in(ManagementClass.PERFORMANCE));
            case 7 -> sim.set(MadFault.refused(MadStatus.INVALID_FIELD).at(node).in(ManagementClass.PERFORMANCE));
            case 8 ->
                sim.set(SubnetFault.duplicateLid(
                        host.port(1), sim.adapters().get(1).port(1)));
            case 9 -> sim.set(SubnetFault.misrouted(oneOf(sim.switches(), random), host.lid(), 1));
            case 10 -> sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
            default ->
                port.setCounter(
                        oneOf(List.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.XMIT_DISCARDS), random), 5000);
        }
    }

    private static <T> T oneOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
