package io.ibmad.oracles.routing;

import static io.ibmad.oracles.topology.PublishedFabric.LOOPBACK_LAB;
import static io.ibmad.oracles.topology.PublishedFabric.RANGER;
import static io.ibmad.oracles.topology.PublishedFabric.SELENE_STORAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Gid;
import io.ibmad.file.TextFile;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.topology.PublishedFabric;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that OpenSM made, read and traced by the C tools and by ours. */
class RoutesOnIbsimTest {
    /** Joins the local port to the group that OpenSM always has. */
    static final class Join {
        private Join() {}

        public static void main(String[] args) {
            try (Fabric fabric = Fabric.builder().allowWrites().open()) {
                System.out.print(fabric.administration()
                        .join(Gid.parse("ff12:401b:ffff::ffff:ffff"))
                        .mlid());
            }
        }
    }

    @Test
    void aSmallFatTreeInEveryForm() throws IOException {
        try (Ibsim ibsim = Ibsim.fatTree(40, 16, lmc(1))) {
            compare(ibsim, "dump_fts", "dump_fts -a", "dump_fts -n 5 0x20", "dump_fts -M -a", "dump_fts -M -n");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void theLoopbackLab(int lmc) throws IOException {
        compare(LOOPBACK_LAB, lmc, "dump_fts", "dump_fts -M");
    }

    @Test
    void seleneStorage() throws IOException {
        compare(SELENE_STORAGE, 0, "dump_fts", "dump_fts -M 0xc000 0xc01f");
    }

    @Test
    @Tag("slow")
    void seleneStorageWithLmc2() throws IOException {
        compare(SELENE_STORAGE, 2, "dump_fts", "dump_fts -M");
    }

    @Test
    @Tag("slow")
    void ranger() throws IOException {
        compare(RANGER, 0, "dump_fts -n", "dump_fts -M");
    }

    @Test
    @Tag("slow")
    void rangerWithLmc2() throws IOException {
        compare(RANGER, 2, "dump_fts -n", "dump_fts -M 0xc000 0xc01f");
    }

    /** OpenSM enables all lanes of each link for every engine, so only the routes' service levels tell them apart. */
    @ParameterizedTest
    @CsvSource({"'', true", "-R minhop -Q, true", "-R lash, false", "-R lash -Q, false", "-R dfsssp -Q, false"})
    void aRingHasACreditLoopOnlyIfItsRoutesShareALane(String engine, boolean loops) {
        StringBuilder ring = new StringBuilder();
        for (int i = 0; i < 5; i++) {
            ring.append("Hca 1 \"H%d\"\n[1] \"S%1$d\"[1]\n\n".formatted(i));
            ring.append("Switch 3 \"S%d\"\n[1] \"H%1$d\"[1]\n[2] \"S%d\"[3]\n[3] \"S%d\"[2]\n\n"
                    .formatted(i, (i + 1) % 5, (i + 4) % 5));
        }
        try (Ibsim ibsim = Ibsim.ofText(ring.toString(), Map.of("OPENSM_ARGS", engine))) {
            Result routes = ibsim.ibmad("routes");
            assertThat(routes.out())
                    .contains("20 pairs: 0 unreachable, 0 unchecked, 0 routing loops, "
                            + (loops ? "2 credit loops\n" : "0 credit loops, 2 unproved cycles\n"));
            assertThat(routes.status()).isEqualTo(loops ? 1 : 0);
            TextFile dump = TextFile.of("dump_fts", ibsim.tool("dump_fts").output());
            assertThat(RouteAnalysis.of(topology(ibsim), ForwardingFile.read(dump))
                            .creditLoops())
                    .hasSize(2);
        }
    }

    @Test
    void aFatTreeOf2000HasNone() {
        try (Ibsim ibsim = Ibsim.fatTree(2000, 40, Map.of())) {
            assertThat(ibsim.ibmad("routes").output())
                    .contains("3998000 pairs: 0 unreachable, 0 unchecked, 0 routing loops, 0 credit loops");
        }
    }

    private static void compare(PublishedFabric fabric, int lmc, String... dumps) throws IOException {
        try (Ibsim ibsim = fabric.start(lmc(lmc))) {
            compare(ibsim, dumps);
        }
    }

    private static void compare(Ibsim ibsim, String... dumps) throws IOException {
        Topology topology = topology(ibsim);
        List<Port> hosts = topology.adapters().stream()
                .map(node -> node.port(1))
                .filter(Port::isUp)
                .toList();
        List<Port> ends = new ArrayList<>(hosts);
        topology.switches().forEach(node -> ends.add(node.port(0)));
        Port first = hosts.getFirst();
        Port last = hosts.getLast();
        Port leaf = last.peer().orElseThrow();
        join(ibsim, first.node());
        String group = join(ibsim, last.node());
        String trace = "-m " + group + " " + first.lid() + " " + last.lid();
        Await.until(
                "OpenSM has routed the group",
                () -> ibsim.tool("ibtracert", trace.split(" ", -1)).status() == 0);

        List<String> lines = new ArrayList<>(List.of(dumps));
        lines.addAll(List.of("ibtracert " + trace, "ibtracert -n -m " + group + " " + last.lid() + " " + first.lid()));
        lines.add(
                "ibtracert -G " + last.guid().orElseThrow() + " " + leaf.guid().orElseThrow());
        for (String flags : List.of("", "-a ", "-n ", "-M ", "-M -n ", "-M -a ")) {
            lines.add("ibroute " + flags + leaf.lid());
        }
        lines.add("ibroute -n -G " + leaf.guid().orElseThrow() + " 2 9");
        lines.add("ibroute -n -D " + (topology.origin().orElseThrow().node().isSwitch() ? "0" : "0,1"));
        Random random = new Random(4);
        for (int i = 0; i < 24; i++) {
            Port from = ends.get(random.nextInt(ends.size()));
            Port to = ends.get(random.nextInt(ends.size()));
            int lid = to.lid().value() + random.nextInt(1 << to.lmc());
            lines.add("ibtracert " + (i % 4 == 0 ? "-n " : "") + from.lid() + " " + lid);
        }
        SameOutput.assertSameOutput(ibsim, lines);
    }

    private static String join(Ibsim ibsim, Node host) {
        String name = "H-" + HexFormat.of().toHexDigits(host.guid().value());
        return ibsim.attach(Command.java(Join.class))
                .with(Map.of("SIM_HOST", name))
                .run()
                .output();
    }

    private static Topology topology(Ibsim ibsim) {
        return TopologyFile.read(
                TextFile.of("ibnetdiscover", ibsim.tool("ibnetdiscover").output()));
    }

    private static Map<String, String> lmc(int lmc) {
        return Map.of("OPENSM_ARGS", "--lmc " + lmc);
    }
}
