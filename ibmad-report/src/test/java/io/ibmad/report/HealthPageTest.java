package io.ibmad.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.link.LinkWidth;
import io.ibmad.report.Drawing.Badge;
import io.ibmad.report.Drawing.Box;
import io.ibmad.report.Drawing.Label;
import io.ibmad.report.Drawing.Line;
import io.ibmad.report.Drawing.Rect;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HealthPageTest {
    /** What is left of a screen of 768 lines inside a browser. */
    private static final int SCREEN_HEIGHT = 640;

    static Stream<SimulationBuilder> shapes() {
        return Stream.of(
                SimulatedFabric.builder().fatTree(1),
                SimulatedFabric.builder().torus(1, 3, 3),
                SimulatedFabric.builder().dragonfly(9, 4, 2),
                SimulatedFabric.builder().railOptimised(16, 4, 16),
                SimulatedFabric.builder().fatTree(1024, 16));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everySwitchIsDrawnOnceOnOneScreen(SimulationBuilder shape) {
        HealthReport report = check(shape, sim -> sim.set(CableFault.degraded(sim.localPort(), LinkWidth.X1)));

        Drawing drawing = Picture.of(report);

        assertThat(boxes(drawing, "switch|cell"))
                .hasSameSizeAs(report.topology().switches())
                .doesNotHaveDuplicates();
        assertThat(drawing.badges).hasSize(1);
        assertFits(drawing);
    }

    @Test
    void aFabricWithoutASwitchHasNoPicture() {
        SimulationBuilder pair =
                SimulatedFabric.builder().addAdapter("a").addAdapter("b").cable("a", 1, "b", 1);

        assertThat(HealthPage.of(check(pair, _ -> {})))
                .contains("0 errors", "simulated")
                .doesNotContain("<svg", "<article");
    }

    @Test
    void aHostThatIsOffIsMarkedAndItsLeavesAreNot() {
        Drawing drawing = Picture.of(check(SimulatedFabric.builder().railOptimised(24, 4, 16), sim -> {
            for (int rail = 0; rail < 4; rail++) {
                sim.set(NodeFault.switchedOff(sim.node("gpu010 mlx5_" + rail)));
            }
        }));

        assertThat(drawing.labels).extracting(Label::text).contains("Host gpu010");
        assertThat(drawing.faults).extracting(Line::style).hasSize(4).containsOnly("warning absent");
        assertThat(boxes(drawing, "at-fault.*")).isEmpty();
    }

    @Test
    void aBadCableJoinsTheCellsOfItsTwoSwitches() {
        HealthReport report = check(
                SimulatedFabric.builder().fatTree(1024, 16),
                sim -> sim.set(CableFault.degraded(sim.node("leaf0017").port(10), LinkWidth.X1)));

        Drawing drawing = Picture.of(report);

        assertThat(drawing.labels).extracting(Label::text).contains("leaf[0016-0031]", "core[0000-0063]", "128 cables");
        assertThat(drawing.faults).hasSize(1);
        assertThat(drawing.faults.getFirst().path())
                .startsWith("M" + cell(drawing, "leaf0017").centre())
                .endsWith(" " + cell(drawing, "spine0017").centre());
    }

    @Test
    void withMuchOfTheFabricBrokenNothingOverlapsAndEveryFindingIsListed() {
        HealthReport report = check(SimulatedFabric.builder().fatTree(256, 16), sim -> {
            for (int i = 1; i < 60; i++) {
                sim.set(CableFault.degraded(sim.adapters().get(i).port(1), LinkWidth.X1));
            }
            sim.switches().stream()
                    .filter(node -> node.description().matches("leaf00[23]."))
                    .forEach(node -> sim.set(NodeFault.silent(node)));
        });

        Drawing drawing = Picture.of(report);

        assertFits(drawing);
        List<Rect> callouts = boxes(drawing, "callout.*");
        assertThat(callouts)
                .hasSizeGreaterThan(6)
                .allMatch(box ->
                        callouts.stream().filter(other -> overlap(box, other)).count() == 1);
        assertThat(drawing.badges.stream().map(Badge::mark).distinct().count() + drawing.leftOut)
                .isEqualTo(report.findings().size());
        assertThat(HealthPage.of(report))
                .containsSubsequence(
                        "<table",
                        "56 more of this kind",
                        "<svg",
                        "id=\"finding-" + report.findings().size() + "\"");
    }

    @Test
    void namesStayTextInAGroupedPicture() {
        String page = HealthPage.of(check(SimulatedFabric.builder().fatTree(64, 8), sim -> {
            sim.nodes().forEach(node -> node.setDescription("\"><b>[{{x}}," + node.guid()));
            sim.set(CableFault.degraded(sim.localPort(), LinkWidth.X1));
        }));

        assertThat(page)
                .contains("class=\"panel\"", "&quot;&gt;&lt;b&gt;[{{x}}")
                .doesNotContain("<b>");
    }

    private static HealthReport check(SimulationBuilder shape, Consumer<SimulatedFabric> faults) {
        SimulatedFabric sim = shape.build();
        Topology before = sim.topology();
        faults.accept(sim);
        sim.advance(Duration.ofSeconds(30));
        try (Fabric fabric = Fabric.open(sim.port())) {
            return new Health(fabric)
                    .only("nodes", "links", "cabling")
                    .expecting(before)
                    .run();
        }
    }

    private static void assertFits(Drawing drawing) {
        assertThat(drawing.height).isLessThanOrEqualTo(SCREEN_HEIGHT);
        assertThat(boxes(drawing, ".*")).allMatch(box -> box.x() >= 0 && box.x() + box.width() <= Drawing.WIDTH);
    }

    private static List<Rect> boxes(Drawing drawing, String style) {
        return drawing.boxes.stream()
                .filter(box -> box.style().matches(style))
                .map(Box::at)
                .toList();
    }

    private static Rect cell(Drawing drawing, String name) {
        return drawing.boxes.stream()
                .filter(box -> box.title().contains(name))
                .findFirst()
                .orElseThrow()
                .at();
    }

    private static boolean overlap(Rect first, Rect second) {
        return Math.abs(first.x() - second.x()) < first.width() && Math.abs(first.y() - second.y()) < first.height();
    }
}
