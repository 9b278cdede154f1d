package io.ibmad.topology.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.file.TextFile;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    /** Cables between ports named by a letter and a digit. Capitals are switches. */
    private static final String CABLES = "A1-a1 A2-b1 A7-S1 A8-S2 B1-c1 B2-d1 B7-S3 B8-S4 b2-S8";

    private static final Topology EXPECTED = fabric(CABLES).build();

    private static TopologyBuilder fabric(String cables) {
        TopologyBuilder builder = Topology.builder();
        Map<Character, NodeBuilder> nodes = new HashMap<>();
        for (String cable : cables.trim().split(" +", -1)) {
            port(builder, nodes, cable).connect(port(builder, nodes, cable.substring(3)), LinkWidth.X4, LinkSpeed.EDR);
        }
        return builder;
    }

    private static PortBuilder port(TopologyBuilder builder, Map<Character, NodeBuilder> nodes, String name) {
        boolean isSwitch = Character.isUpperCase(name.charAt(0));
        NodeBuilder node = nodes.computeIfAbsent(
                name.charAt(0),
                letter -> builder.add(isSwitch ? NodeType.SWITCH : NodeType.CHANNEL_ADAPTER, new Guid(letter), 8)
                        .description(letter.toString()));
        int number = name.charAt(1) - '0';
        return isSwitch ? node.port(number) : node.port(number).guid(new Guid(256 * name.charAt(0) + number));
    }

    private static List<String> differences(TopologyBuilder actual) {
        return Difference.between(EXPECTED, actual.build()).stream()
                .map(found ->
                        found.toString().replaceAll("\"(.)\" \\(\\w+\\)", "$1").replace(" port ", ""))
                .toList();
    }

    private static List<String> differences(String cables) {
        return differences(fabric(cables));
    }

    @Test
    void lidsNamesOrderAndFasterLinksAreNoDifference() {
        TopologyBuilder actual =
                fabric(String.join(" ", List.of(CABLES.split(" ", -1)).reversed()));
        actual.node(new Guid('a'))
                .description("renamed")
                .port(1)
                .lid(new Lid(9), 0)
                .speed(LinkSpeed.HDR);
        actual.node(new Guid('A')).port(1).speed(LinkSpeed.HDR);

        assertThat(differences(actual)).isEmpty();
    }

    @Test
    void aPortsReportMatchesByPortGuid() {
        Topology report = TopologyFile.read(TextFile.of("report", TopologyText.portsReport(EXPECTED)));

        assertThat(Difference.between(EXPECTED, report)).isEmpty();
        assertThat(Difference.between(report, EXPECTED)).isEmpty();
    }

    @Test
    void aPulledOrAddedSwitchIsOneFinding() {
        assertThat(differences("A1-a1 A2-b1 A7-S1 A8-S2 b2-S8"))
                .containsExactly("Node missing: B at S3, with 2 more behind it");
        assertThat(differences(CABLES + " C1-e1 C7-S5 C8-S6"))
                .containsExactly("Node added: C at S5, with 1 more behind it");
    }

    @Test
    void aNodeInAnothersPlaceIsAReplacement() {
        assertThat(differences(CABLES.replace('B', 'C'))).containsExactly("Node replaced: B by C");
        assertThat(differences(CABLES.replace('B', 'C').replace('c', 'e')))
                .containsExactly("Node replaced: B by C", "Node replaced: c by e");
        assertThat(differences(CABLES.replace("B1-c1", "B3-e1")))
                .containsExactly("Node missing: c at B1", "Node added: e at B3");
    }

    @Test
    void cablesGoMissingAppearAndMove() {
        assertThat(differences(CABLES.replace("A8-S2", ""))).containsExactly("Cable missing: A8 - S2");
        assertThat(differences(CABLES + " A5-A6")).containsExactly("Cable added: A5 - A6");
        assertThat(differences(CABLES.replace("A1-a1", "B5-a1")))
                .containsExactly("Cable moved: A1 - a1 is now B5 - a1");
        assertThat(differences(CABLES.replace("A8-S2", "A6-S6")))
                .containsExactly("Cable moved: A8 - S2 is now A6 - S6");
    }

    @Test
    void twoSwappedHostsAreTwoMoves() {
        assertThat(differences(CABLES.replace("A1-a1", "A1-c1").replace("B1-c1", "B1-a1")))
                .containsExactly("Cable moved: A1 - a1 is now B1 - a1", "Cable moved: B1 - c1 is now A1 - c1");
    }

    @Test
    void linksNarrowAndSlow() {
        TopologyBuilder actual = fabric(CABLES);
        actual.node(new Guid('a')).port(1).width(LinkWidth.X2).speed(LinkSpeed.FDR10);

        assertThat(differences(actual))
                .containsExactly("Link narrower: A1 - a1 is 2x, not 4x", "Link slower: A1 - a1 is FDR10, not EDR");
    }
}
