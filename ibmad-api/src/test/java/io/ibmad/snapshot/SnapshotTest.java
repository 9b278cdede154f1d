package io.ibmad.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PortCounters;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmState;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import io.ibmad.transport.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final SimulatedNode host = sim.adapters().get(5);

    @TempDir
    Path folder;

    @AutoClose
    Fabric live = Fabric.open(sim.port());

    /** Goes through a file, so that every test also covers the format. */
    private Fabric reopen(Snapshot snapshot) throws IOException {
        Path file = folder.resolve("fabric.snap");
        snapshot.write(file);
        return Fabric.open(file);
    }

    private static Outcome<PerfCounters> counters(Fabric fabric, SimulatedNode node) {
        Topology topology = fabric.discover();
        return fabric.survey(topology)
                .counters()
                .get(topology.node(node.guid()).orElseThrow().port(1));
    }

    @Test
    void itAnswersQuestionsThatNobodyAskedWhenItWasTaken() throws IOException {
        host.port(1).setCounter(Counter.SYMBOL_ERRORS, 77);
        try (Fabric saved = reopen(Snapshot.take(live))) {
            assertThat(saved.perfCounters(host.port(1).guid(), 1)
                            .get(Counter.SYMBOL_ERRORS)
                            .exact())
                    .hasValue(77);
            for (NodeAddress address : List.of(
                    DirectedRoute.of(1, 3),
                    DirectedRoute.of(1, 4, 2, 3),
                    DirectedRoute.of(1, 3, 2),
                    sim.switches().getLast().lid(),
                    host.lid())) {
                assertThat(saved.subnet().get(NodeInfo.TYPE, address))
                        .isEqualTo(live.subnet().get(NodeInfo.TYPE, address));
                assertThat(saved.subnet().port(address, 1))
                        .isEqualTo(live.subnet().port(address, 1));
            }
            SaQuery<NodeRecord> named = NodeRecord.describedAs(host.description());
            assertThat(saved.administration().get(named))
                    .isEqualTo(live.administration().get(named));
            assertThat(saved.source())
                    .isEqualTo(new Source(
                            Source.Kind.SNAPSHOT,
                            folder.resolve("fabric.snap").toString(),
                            Optional.of(Instant.parse("2026-01-01T00:00:00Z")),
                            true));
        }
    }

    @Test
    void itHoldsThePhysicalData() throws IOException {
        sim.set(PhysicalFault.hotModule(host.port(1), 81));
        try (Fabric saved = reopen(Snapshot.take(live))) {
            Topology topology = saved.discover();
            Port port = topology.node(host.guid()).orElseThrow().port(1);
            Physics physics = saved.survey(topology).physics();
            assertThat(physics.ports(topology.ports()).answered()).hasSameSizeAs(topology.ports());
            assertThat(physics.modules(List.of(port)))
                    .isEqualTo(live.survey(topology).physics().modules(List.of(port)));
            assertThat(physics.nodes(List.of(port)).answered()).hasSize(1);
        }
    }

    @Test
    void whatItLacksIsNotApplicableAndAnUnknownAddressIsNotAsked() throws IOException {
        try (Fabric saved = reopen(Snapshot.take(live))) {
            assertThatThrownBy(() -> saved.subnet().slToVl(host.lid(), 1))
                    .isInstanceOf(NotSupportedException.class)
                    .hasMessage("Cannot get SLtoVLMappingTable of LID 6: the file does not hold that.");
            assertThatThrownBy(() -> saved.administration().paths(host.lid(), new Lid(2)))
                    .isInstanceOf(NotSupportedException.class);
            assertThatThrownBy(() -> saved.perfCounters(999, 1)).isInstanceOf(NotFoundException.class);
        }
    }

    @Test
    void itOnlyReadsAndCannotBeWrittenTo() {
        try (Fabric writer = Fabric.builder().allowWrites().open(sim.port());
                Fabric saved = Fabric.builder()
                        .allowWrites()
                        .open(Snapshot.take(writer).port())) {
            assertThat(sim.log().mads().stream().map(SentMad::method)).containsOnly(Method.GET, Method.GET_TABLE);
            assertThatThrownBy(() -> saved.performance().reset(host.lid(), 1, Set.of(Counter.SYMBOL_ERRORS)))
                    .isInstanceOf(ReadOnlyException.class);
        }
    }

    @Test
    void itHoldsNoKey() throws IOException {
        long key = 0x5ec2e75ec2e75ec2L;
        sim.nodes().forEach(node -> sim.set(NodeFault.mKeyProtected(node, key, 2)));
        sim.subnetManager().setKey(key);
        try (Fabric keyed =
                Fabric.builder().mKey(key).smKey(key).pmKey(key).vsKey(key).open(sim.port())) {
            assertThat(keyed.subnet().get(PortInfo.TYPE, host.lid()).mKey()).isEqualTo(key);
            Snapshot snapshot = Snapshot.take(keyed);
            assertThat(snapshot.missed()).isEmpty();
            snapshot.write(folder.resolve("keyed"));
        }
        for (byte[] section :
                Sections.unpack(Files.readAllBytes(folder.resolve("keyed"))).values()) {
            assertThat(HexFormat.of().formatHex(section)).isNotEmpty().doesNotContain(Long.toHexString(key));
        }
    }

    @Test
    void withMuchOfTheFabricDeadWhatFailedFailsAgainInNoTime() throws IOException {
        sim.adapters().subList(1, 5).forEach(node -> sim.set(NodeFault.silent(node)));
        sim.set(MadFault.lost().at(host).in(ManagementClass.PERFORMANCE));
        sim.set(MadFault.busy().at(sim.adapters().get(6)).in(ManagementClass.PERFORMANCE));
        Snapshot snapshot = Snapshot.take(live);
        assertThat(snapshot.missed()).hasSize(2);
        try (Fabric saved = reopen(snapshot)) {
            assertThat(saved.discover().gaps().toString())
                    .isEqualTo(live.discover().gaps().toString());
            for (SimulatedNode node : List.of(host, sim.adapters().get(6))) {
                assertThat(counters(saved, node).kind()).isEqualTo(Outcome.Kind.FAILED);
                assertThat(counters(saved, node).failure().orElseThrow())
                        .hasMessage(counters(live, node).failure().orElseThrow().getMessage());
            }
            // This was never asked, because the agent had not answered the question before it.
            assertThatThrownBy(() -> saved.performance().get(PortCounters.TYPE, host.lid(), 1))
                    .isInstanceOf(MadTimeoutException.class);
            assertThat(saved.clock().nanos()).isZero();
        }
    }

    @Test
    void aSwitchThatDiesMeanwhileKeepsItsCountersAndHasNoTable() throws IOException {
        SimulatedNode spine = sim.switches().getLast();
        Snapshot snapshot = takeWhile("forwarding tables", () -> sim.set(NodeFault.silent(spine)));
        assertThat(snapshot.missed())
                .anyMatch(line -> line.startsWith("The forwarding tables of 1 port could not be read"));
        try (Fabric saved = reopen(snapshot)) {
            assertThat(counters(saved, spine).kind()).isEqualTo(Outcome.Kind.VALUE);
            TableSweep tables = new TableReader(saved).unicast(saved.discover());
            assertThat(tables.missed()).containsOnlyKeys(spine.guid());
            assertThat(tables.missed().get(spine.guid())).isInstanceOf(MadTimeoutException.class);
        }
    }

    @Test
    void countersThatWereReadAtALidThatHadMovedAreNotKept() throws IOException {
        SimulatedNode other = sim.adapters().get(6);
        other.port(1).setCounter(Counter.SYMBOL_ERRORS, 77);
        try (Fabric saved =
                reopen(takeWhile("firmware", () -> sim.set(SubnetFault.lidsSwapped(host.port(1), other.port(1)))))) {
            assertThat(counters(saved, host).kind()).isEqualTo(Outcome.Kind.NOT_ASKED);
            assertThatThrownBy(() -> saved.perfCounters(6, 1)).hasMessageContaining("now leads to");
        }
    }

    @Test
    void whatALostLocalLinkLeftUnaskedIsNeverNotApplicable() throws IOException {
        Snapshot snapshot = takeWhile("firmware", () -> sim.set(CableFault.pulled(sim.localPort())));
        try (Fabric saved = reopen(snapshot)) {
            Topology topology = saved.discover();
            assertThat(saved.survey(topology).counters().values())
                    .allMatch(outcome -> outcome.kind() == Outcome.Kind.NOT_ASKED);
            assertThat(saved.survey(topology)
                            .pKeys(List.of(topology.switches().getFirst().port(0)))
                            .isComplete())
                    .isFalse();
            assertThatThrownBy(() -> saved.administration().getTable(NodeRecord.TYPE))
                    .isInstanceOf(PortUnavailableException.class);
            assertThat(new Health(saved).run().isComplete()).isFalse();
        }
    }

    private Snapshot takeWhile(String part, Runnable event) {
        AtomicBoolean happened = new AtomicBoolean();
        return Snapshot.take(live, 1, Duration.ofSeconds(1), progress -> {
            if (progress.part().equals(part) && !happened.getAndSet(true)) {
                event.run();
            }
        });
    }

    @Test
    void eachSleepLeadsToTheNextSampleAndNoneIsInvented() throws Exception {
        sim.set(CounterFault.growing(host.port(1), Counter.SYMBOL_ERRORS, 1));
        try (Fabric saved = reopen(Snapshot.take(live, 2, Duration.ofMinutes(10), _ -> {}))) {
            PerfCounters first = counters(saved, host).orElseThrow();
            saved.clock().sleepUntil(1);
            assertThat(Duration.ofNanos(saved.clock().nanos()).toSeconds()).isEqualTo(600);
            assertThat(CounterDeltas.between(first, counters(saved, host).orElseThrow())
                            .get(Counter.SYMBOL_ERRORS)
                            .exact())
                    .hasValue(600);
            saved.clock().sleepUntil(saved.clock().nanos() + 1);
            assertThat(counters(saved, host).kind()).isEqualTo(Outcome.Kind.NOT_APPLICABLE);
            assertThat(saved.survey(saved.discover()).physics().bitErrors().answered())
                    .isEmpty();
            assertThat(saved.subnet().smInfo().state()).isEqualTo(SmState.MASTER);
        }
    }

    @Test
    void healthSeesGrowthInTheSamplesThatThereAre() throws IOException {
        sim.set(CounterFault.growing(host.port(1), Counter.SYMBOL_ERRORS, 1));
        try (Fabric saved = reopen(Snapshot.take(live, 3, Duration.ofMinutes(10), _ -> {}))) {
            HealthReport report = new Health(saved)
                    .only("growth", "routes")
                    .samples(5, Duration.ofSeconds(1))
                    .run();
            assertThat(report.isComplete()).isTrue();
            assertThat(report.stages().getFirst().summary()).endsWith("over 3 samples");
            assertThat(report.findings())
                    .flatExtracting(Finding::evidence)
                    .first()
                    .asString()
                    .endsWith("SymbolErrorCounter +1,200 in 1200.0 s");
        }
    }

    @Test
    void itCanBeTakenWhereSmpsAreBlocked() throws IOException {
        host.port(1).setCounter(Counter.SYMBOL_ERRORS, 77);
        sim.nodes().stream()
                .filter(node -> !node.equals(sim.localPort().node()))
                .forEach(node -> sim.set(MadFault.lost()
                        .at(node)
                        .matching(mad -> mad.managementClass().isSubnetManagement())));
        try (Fabric saved = reopen(Snapshot.take(live))) {
            Topology topology = saved.discover();
            assertThat(topology.withoutSmps()).isPresent();
            assertThat(topology.links()).hasSameSizeAs(sim.topology().links());
            assertThat(counters(saved, host)
                            .orElseThrow()
                            .get(Counter.SYMBOL_ERRORS)
                            .exact())
                    .hasValue(77);
            assertThat(saved.survey(topology).counters().unconfirmed()).isEmpty();
            assertThatThrownBy(() -> saved.subnet()
                            .get(SwitchInfo.TYPE, sim.switches().getFirst().lid()))
                    .isInstanceOf(MadTimeoutException.class);
        }
    }

    @Test
    void whereTheAdministratorGivesNoTablesAddressesStillResolveAndTablesStillFail() throws IOException {
        sim.set(MadFault.lost().matching(mad -> mad.method().equals(Method.GET_TABLE)));
        try (Fabric saved = reopen(Snapshot.take(live))) {
            assertThat(saved.administration().resolve(host.port(1).guid()))
                    .isEqualTo(live.administration().resolve(host.port(1).guid()));
            assertThatThrownBy(() -> saved.administration().getTable(NodeRecord.TYPE))
                    .isInstanceOf(MadTimeoutException.class);
            assertThatThrownBy(() -> saved.administration().lid(new Guid(5))).isInstanceOf(MadTimeoutException.class);
        }
    }

    @Test
    void itCanBeTakenBeforeThereIsASubnetManager() throws IOException {
        try (Fabric bare = Fabric.open(SimulatedFabric.builder()
                        .devices(DeviceProfile.FDR10)
                        .fatTree(8, 4)
                        .withoutSubnetManager()
                        .build()
                        .port());
                Fabric saved = reopen(Snapshot.take(bare))) {
            assertThat(TopologyText.full(saved.discover()))
                    .contains("FDR10")
                    .isEqualTo(TopologyText.full(bare.discover()));
            assertThat(new Health(saved).run().findings().toString())
                    .isEqualTo(new Health(bare).run().findings().toString());
        }
    }

    @Test
    void eachPlaneKeepsItsOwnCounters() throws IOException {
        TopologyBuilder builder = Topology.builder();
        NodeBuilder leaf = builder.add(NodeType.SWITCH, new Guid(0x10), 8).description("leaf");
        NodeBuilder here =
                builder.add(NodeType.CHANNEL_ADAPTER, new Guid(0x20), 1).description("here");
        NodeBuilder gpu =
                builder.add(NodeType.CHANNEL_ADAPTER, new Guid(0x30), 2).description("gpu");
        leaf.port(0).lid(new Lid(3), 0);
        builder.origin(here.port(1).guid(new Guid(0x21)).lid(new Lid(1), 0).connect(leaf.port(8)));
        IntStream.of(1, 2)
                .forEach(plane ->
                        gpu.port(plane).guid(new Guid(0x31)).lid(new Lid(2), 0).connect(leaf.port(plane)));
        SimulatedFabric planes = SimulatedFabric.twinOf(builder.build());
        planes.node("gpu").port(2).setCounter(Counter.SYMBOL_ERRORS, 77);
        try (Fabric fabric = Fabric.open(planes.port());
                Fabric saved = reopen(Snapshot.take(fabric))) {
            Topology topology = saved.discover();
            List<Port> both = topology.port(new Lid(2)).orElseThrow().planes();
            assertThat(saved.perfCounters(topology, both).answered().values())
                    .extracting(counters -> counters.get(Counter.SYMBOL_ERRORS).toString())
                    .containsExactly("0", "77");
        }
    }

    @Test
    void aTopologyFileHasItsLinksCheckedAndSaysThatItHasNoCounters() throws IOException {
        SimulatedFabric larger = SimulatedFabric.builder()
                .devices(DeviceProfile.NDR)
                .fatTree(16, 8)
                .build();
        larger.set(CableFault.degraded(larger.adapters().get(3).port(1), LinkWidth.X2));
        larger.set(CableFault.degraded(larger.switches().getLast().port(1), LinkSpeed.HDR));
        Path file = folder.resolve("cluster.topo");
        TopologyFile.write(larger.topology(), file);
        try (Fabric saved = Fabric.open(file)) {
            HealthReport report = new Health(saved).routes().run();
            assertThat(report.findings())
                    .extracting(Finding::summary)
                    .containsExactlyInAnyOrder(
                            "Link runs at 2x NDR instead of 4x NDR", "Link runs at 4x HDR instead of 4x NDR");
            assertThat(report.isComplete()).isTrue();
            assertThat(report.stages())
                    .filteredOn(stage -> stage.coverage() == Stage.Coverage.COMPLETE)
                    .extracting(Stage::name)
                    .containsExactly("nodes", "guids", "lids", "links", "pattern");
            assertThat(report.stages()).extracting(Stage::summary).contains("the file has no counters");
        }
    }

    @Test
    void aCaptureAnswersWhatItRecordedAndNoLaterReading() throws Exception {
        sim.set(NodeFault.silent(sim.switches().getLast()));
        Path file = folder.resolve("capture");
        HealthReport recorded;
        try (Fabric fabric = Fabric.builder().capture(file).open(sim.port())) {
            recorded = new Health(fabric).run();
        }
        try (Fabric saved = Fabric.open(file)) {
            assertThat(saved.source().toString()).isEqualTo("capture " + file + ", 2026-01-01 00:00:00 UTC, simulated");
            HealthReport replayed = new Health(saved).run();
            assertThat(replayed.findings().toString())
                    .isEqualTo(recorded.findings().toString());
            assertThat(replayed.stages()).isEqualTo(recorded.stages());
            assertThatThrownBy(() -> saved.subnet().guids(host.lid())).isInstanceOf(NotSupportedException.class);
            saved.clock().sleepUntil(saved.clock().nanos() + 1);
            assertThatThrownBy(() -> saved.perfCounters(1, 1))
                    .hasMessageEndingWith("the capture holds no later reading.");
        }
    }

    @Test
    void healthSinceASnapshotForgetsOlderErrors() {
        host.port(1).setCounter(Counter.SYMBOL_ERRORS, 5000);
        SimulatedPort later = sim.adapters().get(6).port(1);
        later.setCounter(Counter.RCV_ERRORS, 9000);
        Snapshot snapshot = Snapshot.take(live);
        assertThat(new Health(live).only("errors").run().findings()).hasSize(2);
        assertThat(new Health(live).only("errors").since(snapshot).run().isHealthy())
                .isTrue();

        host.port(1).addToCounter(Counter.SYMBOL_ERRORS, 11);
        later.resetCounters();
        later.addToCounter(Counter.RCV_ERRORS, 40);
        assertThat(new Health(live).only("errors").since(snapshot).run().findings())
                .flatExtracting(Finding::evidence)
                .containsExactly(
                        "node00006 mlx5_0 port 1: PortRcvErrors +40 (threshold 10)",
                        "node00005 mlx5_0 port 1: SymbolErrorCounter +11 (threshold 10)");
    }

    @Test
    void healthSinceASnapshotTellsOfAReset() {
        host.port(1).setCounter(Counter.SYMBOL_ERRORS, 5000);
        Snapshot snapshot = Snapshot.take(live);
        host.port(1).resetCounters();
        assertThat(new Health(live).only("errors").since(snapshot).run().stages())
                .anyMatch(stage -> stage.summary().contains("1 reset since then"));
    }

    @Test
    void aSnapshotOfAFileHasNoMoreSamplesThanTheFile(@TempDir Path folder) throws IOException {
        Path topology = folder.resolve("cluster.topo");
        TopologyFile.write(live.discover(), topology);
        try (Fabric withoutCounters = Fabric.open(topology);
                Fabric withTwo = Fabric.open(
                        Snapshot.take(live, 2, Duration.ofSeconds(1), _ -> {}).port())) {
            assertThat(Snapshot.take(withoutCounters).sampleCount()).isZero();
            assertThat(Snapshot.take(withTwo, 5, Duration.ofSeconds(1), _ -> {}).sampleCount())
                    .isEqualTo(2);
        }
    }

    @Test
    void healthSinceASnapshotJudgesTheBitErrorsOfTheTimeBetween() {
        Fault noise = PhysicalFault.noise(host.port(1), 1e-4);
        sim.set(noise);
        sim.advance(Duration.ofDays(1));
        sim.clear(noise);
        Snapshot snapshot = Snapshot.take(live);
        sim.advance(Duration.ofHours(1));
        assertThat(new Health(live).only("phy").run().hasFaults()).isTrue();
        assertThat(new Health(live).only("phy").since(snapshot).run().findings())
                .isEmpty();
    }

    @Test
    void healthSeesTheBitErrorsBetweenTheSamples() {
        sim.advance(Duration.ofDays(300));
        sim.set(PhysicalFault.noise(host.port(1), 2e-5));
        try (Fabric saved = Fabric.open(
                Snapshot.take(live, 2, Duration.ofMinutes(1), _ -> {}).port())) {
            assertThat(new Health(saved)
                            .only("phy")
                            .samples(2, Duration.ofSeconds(1))
                            .run()
                            .findings())
                    .flatExtracting(Finding::evidence)
                    .anyMatch(line -> line.contains("2e-5"));
        }
    }
}
