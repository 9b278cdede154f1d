package io.ibmad.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Guid;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkTest {
    private final TopologyBuilder builder = Topology.builder();
    private final NodeBuilder host = builder.add(NodeType.CHANNEL_ADAPTER, new Guid(1), 1);
    private final NodeBuilder leaf = builder.add(NodeType.SWITCH, new Guid(2), 1);

    @ParameterizedTest
    @CsvSource(textBlock = """
            # active, host supports, host enables, switch supports and enables, best, wider, faster
            4x HDR, 1x 4x EDR HDR,   1x 4x EDR HDR,   1x 4x EDR HDR,   4x HDR,   false, false
            1x HDR, 1x 4x EDR HDR,   1x 4x EDR HDR,   1x 4x EDR HDR,   4x HDR,   true,  false
            4x EDR, 1x 4x EDR HDR,   1x 4x EDR HDR,   1x 4x EDR HDR,   4x HDR,   false, true
            4x EDR, 1x 4x EDR,       1x 4x EDR,       1x 4x EDR HDR,   4x EDR,   false, false
            4x EDR, 1x 4x EDR,       1x 4x EDR HDR,   1x 4x EDR HDR,   4x EDR,   false, false
            2x EDR, 2x 4x EDR HDR,   2x EDR,          2x 4x EDR HDR,   2x EDR,   false, false
            1x EDR, 1x 4x EDR,       1x EDR,          1x 4x EDR,       4x EDR,   true,  false
            4x QDR, 4x QDR FDR10,    4x QDR FDR10,    4x QDR FDR10,    4x FDR10, false, true
            4x QDR, 4x QDR,          4x QDR,          4x QDR FDR10,    4x QDR,   false, false
            """)
    void isDegradedBelowWhatBothEndsAllow(
            String active, String supports, String enables, String peer, String best, boolean wider, boolean faster) {
        describe(host.port(1), active, supports, enables).connect(describe(leaf.port(1), active, peer, peer));
        Link link = builder.build().links().getFirst();

        assertThat(link.bestWidth().orElseThrow() + " " + link.bestSpeed().orElseThrow())
                .isEqualTo(best);
        assertThat(List.of(link.couldBeWider(), link.couldBeFaster(), link.isDegraded()))
                .containsExactly(wider, faster, wider || faster);
    }

    @Test
    void hasNoBestModeUnlessBothEndsWereRead() {
        describe(host.port(1), "1x SDR", "1x 4x SDR EDR", "1x 4x SDR EDR").connect(leaf.port(1));
        Link link = builder.build().links().getFirst();

        assertThat(link.bestWidth()).isEmpty();
        assertThat(link.bestSpeed()).isEmpty();
        assertThat(link.isDegraded()).isFalse();
    }

    @Test
    void theLinkToAnAggregationNodeIsNeverDegraded() {
        String modes = "1x 4x EDR HDR";
        host.description("Mellanox Technologies Aggregation Node");
        describe(host.port(1), "1x EDR", modes, modes).connect(describe(leaf.port(1), "1x EDR", modes, modes));

        assertThat(builder.build().links().getFirst().isDegraded()).isFalse();
    }

    private static PortBuilder describe(PortBuilder port, String active, String supported, String enabled) {
        LinkModes mode = modes(active);
        return port.portInfo(
                PortInfo.TYPE.builder().build(),
                new LinkStatus(
                        PortState.ACTIVE,
                        PhysicalState.LINK_UP,
                        mode.widest(),
                        mode.fastest(),
                        modes(supported),
                        modes(enabled)));
    }

    private static LinkModes modes(String names) {
        return LinkModes.of(
                Stream.of(names.split(" "))
                        .filter(name -> name.endsWith("x"))
                        .map(LinkWidth::parse)
                        .toList(),
                Stream.of(names.split(" "))
                        .filter(name -> !name.endsWith("x"))
                        .map(LinkSpeed::parse)
                        .toList());
    }
}
