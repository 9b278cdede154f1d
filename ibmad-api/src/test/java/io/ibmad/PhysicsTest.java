package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Pcam;
import io.ibmad.internal.register.Pddr;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BitErrorRate.Verdict;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.CableModule;
import io.ibmad.phy.LinkDown;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.phy.Sensor;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhysicsTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private SimulatedFabric sim;
    private Fabric fabric;
    private Topology topology;
    private Physics physics;

    private void open(SimulationBuilder builder) {
        sim = builder.build();
        fabric = Fabric.builder().open(sim.port());
        topology = fabric.discover();
        physics = fabric.survey(topology).physics();
    }

    private void open(DeviceProfile devices) {
        open(SimulatedFabric.builder().devices(devices).fatTree(8, 4));
    }

    @AfterEach
    void close() {
        fabric.close();
    }

    private Port port(SimulatedPort port) {
        return topology.port(new PortId(port.node().guid(), port.number())).orElseThrow();
    }

    private SimulatedPort host() {
        return sim.adapters().get(5).port(1);
    }

    private SimulatedPort socket() {
        return host().peer().orElseThrow();
    }

    private PortPhysics read(SimulatedPort port) {
        return physics.ports(List.of(port(port))).get(port(port)).orElseThrow();
    }

    private BitErrors errors(SimulatedPort port) {
        return physics.bitErrors(List.of(port(port))).get(port(port)).orElseThrow();
    }

    private NodePhysics read(SimulatedNode node) {
        Port end = port(node.port(1)).endPort();
        return physics.nodes(List.of(end)).get(end).orElseThrow();
    }

    /** Has replies about one register rewritten. */
    private <R extends Attribute<R>> void rewrite(Access<R> register, UnaryOperator<AttributeBuilder<R>> change) {
        sim.set(MadFault.rewritten(mad -> {
                    change.apply(register.type().decode(mad, Access.OFFSET).toBuilder())
                            .build()
                            .encode(mad, Access.OFFSET);
                    return mad;
                })
                .matching(sent -> asksFor(register, sent)));
    }

    private static boolean asksFor(Access<?> register, SentMad sent) {
        return sent.attributeId() == Access.ATTRIBUTE_ID && register.isSelectedBy(sent.bytes());
    }

    @ParameterizedTest
    @CsvSource({"HDR, 'RS(544,514)'", "NDR, 'RS(544,514)+PLR'", "XDR, 'RS(544,514)+PLR'"})
    void noiseShowsAtItsOwnPortAndAllCountsAgree(String generation, String fec) {
        open(DeviceProfile.of(LinkSpeed.parse(generation)));
        sim.set(PhysicalFault.noise(socket(), 3e-5));
        sim.advance(HOUR);

        Readings<BitErrors> all = physics.bitErrors();
        assertThat(all.answered()).hasSize(2 * topology.links().size());
        all.answered()
                .forEach((port, errors) -> assertThat(errors.raw().value() > 1.1e-7)
                        .as("%s", port)
                        .isEqualTo(port.equals(port(socket()))));
        PortPhysics noisy = read(socket());
        BitErrors errors = noisy.errors().orElseThrow();
        assertThat(noisy.fec().orElseThrow()).hasToString(fec);
        assertThat(errors.raw().value()).isCloseTo(3e-5, withinPercentage(1));
        assertThat(errors.lanes())
                .hasSize(4)
                .allSatisfy(lane -> assertThat(lane.value()).isCloseTo(3e-5, withinPercentage(1)));
        assertThat(noisy.histogram().orElseThrow().rawBitErrorRate().value()).isCloseTo(3e-5, withinPercentage(1));
        assertThat(noisy.histogram().orElseThrow().marginSymbols()).isZero();
        assertThat(noisy.uncorrectableBlocks().orElseThrow() * 16.0)
                .isCloseTo(errors.effective().orElseThrow().errors(), withinPercentage(1));
        assertThat(noisy.diagnosis().orElseThrow()).hasToString("Bad signal integrity (opcode 15)");
        assertThat(read(host()).diagnosis().orElseThrow().isProblem()).isFalse();
        assertThat(read(host()).histogram().orElseThrow().marginSymbols()).isGreaterThan(7);
    }

    @Test
    void twoReadingsGiveTheRateBetweenThemUnlessTheCountsWereCleared() {
        open(DeviceProfile.NDR);
        sim.advance(Duration.ofDays(10));
        BitErrors before = errors(host());
        sim.set(PhysicalFault.noise(host(), 1e-4));
        sim.advance(Duration.ofMinutes(1));
        BitErrors after = errors(host());

        assertThat(after.raw().against(1e-5)).isEqualTo(Verdict.WITHIN_LIMIT);
        assertThat(after.since(before).raw().value()).isCloseTo(1e-4, withinPercentage(1));
        assertThat(after.since(before).elapsed().toSeconds()).isEqualTo(60);

        host().node().reboot();
        sim.advance(Duration.ofMinutes(1));
        BitErrors restarted = errors(host());
        assertThat(restarted.since(after)).isEqualTo(restarted);
    }

    @Test
    void aCountOfBitsThatHasOverflowedDoesNotSpoilTheRate() {
        open(DeviceProfile.NDR);
        sim.set(PhysicalFault.noise(host(), 5e-6));
        for (int days : new int[] {300, 203, 600}) {
            sim.advance(Duration.ofDays(days));
            assertThat(errors(host()).raw().value()).isCloseTo(5e-6, withinPercentage(3));
        }
    }

    @Test
    void aNewCableInAPortThatWasLongEmptyIsNotTakenForAnOverflow() {
        open(DeviceProfile.NDR);
        sim.set(PhysicalFault.noise(socket(), 5e-5));
        sim.advance(HOUR);
        rewrite(
                Ppcnt.Statistics.ACCESS,
                counts -> counts.set(
                        Ppcnt.Statistics.MILLISECONDS, Duration.ofDays(600).toMillis()));

        assertThat(errors(socket()).raw().value()).isCloseTo(5e-5, withinPercentage(3));
    }

    @Test
    void aDyingLaserShowsAtItsOwnEndAndItsErrorsAtTheOther() {
        open(DeviceProfile.NDR);
        SimulatedPort second = sim.switches().getFirst().port(2);
        SimulatedPort far = second.peer().orElseThrow();
        sim.set(PhysicalFault.dyingLaser(second, 1));
        sim.advance(HOUR);

        List<CableModule.Lane> lanes = read(second).module().orElseThrow().lanes();
        assertThat(lanes).extracting(CableModule.Lane::number).containsExactly(4, 5, 6, 7);
        assertThat(lanes)
                .extracting(lane -> lane.txPowerDbm().orElseThrow().isLow())
                .containsExactly(false, true, false, false);
        assertThat(lanes.get(1).txPowerDbm().orElseThrow().value()).isCloseTo(-8, within(0.05));
        assertThat(lanes.get(1).biasMilliamps().orElseThrow().value()).isEqualTo(12);
        assertThat(errors(far).lanes())
                .extracting(lane -> lane.value() > 1e-5)
                .containsExactly(false, true, false, false);
        assertThat(read(second.node().port(1)).module().orElseThrow().lanes())
                .noneMatch(lane -> lane.txPowerDbm().orElseThrow().isLow());
    }

    @ParameterizedTest
    @CsvSource({
        "HDR, 40, 7, 7",
        "HDR, 80, 7, 4/1",
        "HDR, 80, 80, 40/2",
        "NDR, 64, 3, 2/1",
        "NDR, 65, 64, 32/2",
        "NDR, 128, 7, 2/2/1",
        "NDR, 129, 2, 1/1/2",
        "XDR, 144, 144, 72/2"
    })
    void labelsFollowTheFrontPanel(String generation, int ports, int number, String label) {
        open(SimulatedFabric.builder()
                .devices(DeviceProfile.of(LinkSpeed.parse(generation)))
                .addAdapter("host")
                .addSwitch("leaf", ports)
                .cable("host", 1, "leaf", number));
        assertThat(physics.labels(topology.ports()).answered())
                .containsEntry(port(sim.node("leaf").port(number)), label);
    }

    @Test
    void aSwitchSaysWhyAPortIsDown() {
        open(SimulatedFabric.builder()
                .addAdapter("a")
                .addAdapter("b")
                .addSwitch("leaf", 3)
                .cable("a", 1, "leaf", 1)
                .cable("b", 1, "leaf", 2));
        SimulatedNode leaf = sim.node("leaf");
        assertThat(read(leaf.port(2)).lastDown()).isEmpty();
        sim.set(NodeFault.switchedOff(sim.node("b")));

        PortPhysics down = read(leaf.port(2));
        assertThat(down.lastDown().orElseThrow().causedBy()).isEqualTo(LinkDown.End.REMOTE);
        assertThat(down.lastDown().orElseThrow().reason()).isEqualTo("reset");
        assertThat(down.histogram()).isEmpty();
        assertThat(down.module()
                        .orElseThrow()
                        .lanes()
                        .getFirst()
                        .rxPowerDbm()
                        .orElseThrow()
                        .value())
                .isEqualTo(-40);
        assertThat(read(leaf.port(3)).diagnosis().orElseThrow().opcode()).isEqualTo(1024);
        assertThat(read(leaf.port(3)).module()).isEmpty();
    }

    @Test
    void readsHeatFansAndPcie() {
        open(DeviceProfile.NDR);
        sim.set(PhysicalFault.hotChip(socket().node(), 110.5));
        sim.set(PhysicalFault.stoppedFan(socket().node(), 4));
        sim.set(PhysicalFault.badPcieSlot(host().node(), 8, 3));

        NodePhysics leaf = read(socket().node());
        assertThat(leaf.chipCelsius()).contains(new Sensor(110.5, OptionalDouble.empty(), OptionalDouble.of(105)));
        assertThat(leaf.fans())
                .hasSize(6)
                .filteredOn(NodePhysics.Fan::isTooSlow)
                .containsExactly(new NodePhysics.Fan(4, 0, true));
        assertThat(leaf.pcie()).isEmpty();
        assertThat(read(host().node()).pcie()).contains(new NodePhysics.Pcie(8, 3, 16, 5));
        assertThat(read(host().node()).pcie().orElseThrow().gbps()).isCloseTo(63, within(0.1));
    }

    @Test
    void olderFirmwareGivesWholeDbmAndNoSymbolErrors() {
        open(DeviceProfile.HDR);
        byte[] statisticsAndDiagnostics = new byte[16];
        statisticsAndDiagnostics[15] = 1;
        statisticsAndDiagnostics[10] = 8;
        rewrite(Pcam.ACCESS, features -> features.set(Pcam.FEATURES, statisticsAndDiagnostics));
        rewrite(Ppcnt.Statistics.ACCESS, counts -> counts.set(Ppcnt.Statistics.SYMBOL_ERRORS, 77));
        sim.set(MadFault.refused(MadStatus.INVALID_FIELD).matching(sent -> asksFor(Ppcnt.Histogram.ACCESS, sent)));

        PortPhysics old = read(host());
        assertThat(old.errors().orElseThrow().effective().orElseThrow().errors())
                .isEqualTo(77);
        assertThat(old.errors().orElseThrow().symbol()).isEmpty();
        assertThat(old.histogram()).isEmpty();
        assertThat(old.module().orElseThrow().lanes().get(1).rxPowerDbm())
                .contains(new Sensor(-1, OptionalDouble.of(-8), OptionalDouble.of(5)));
    }

    @Test
    void passiveCopperHasNoSensors() {
        open(DeviceProfile.HDR);
        rewrite(
                Pddr.ModuleInfo.ACCESS,
                page -> page.set(Pddr.ModuleInfo.KIND, 3).set(Pddr.ModuleInfo.LENGTH, 15));
        CableModule copper = read(host()).module().orElseThrow();
        assertThat(copper.lengthMetres()).isEqualTo(1.5);
        assertThat(copper.temperatureCelsius()).isEmpty();
        assertThat(copper.lanes())
                .isNotEmpty()
                .allMatch(lane -> lane.rxPowerDbm().isEmpty());
    }

    @Test
    void aDeviceWithoutRegistersIsNotApplicableAndAnOldOrForeignOneIsNotAsked() {
        open(DeviceProfile.EDR);
        assertThat(physics.bitErrors().values())
                .isNotEmpty()
                .allMatch(outcome -> outcome.kind() == Outcome.Kind.NOT_APPLICABLE);
        for (DeviceProfile other : List.of(DeviceProfile.FDR, DeviceProfile.HDR.withDevice(0x1175, 0x7322))) {
            fabric.close();
            open(other);
            sim.log().clear();
            assertThat(physics.bitErrors().values())
                    .isNotEmpty()
                    .allMatch(outcome -> outcome.kind() == Outcome.Kind.NOT_APPLICABLE);
            assertThat(sim.log().count()).isZero();
        }
    }

    @Test
    void aPortFailsWholeIfOneRegisterIsLostRefusedOrAboutAnotherPort() {
        open(DeviceProfile.HDR);
        List<Port> asked = List.of(port(socket()));
        for (MadFault fault : List.of(MadFault.lost(), MadFault.refused(MadStatus.INVALID_FIELD))) {
            try (var _ = sim.set(fault.matching(sent -> asksFor(Pddr.ModuleInfo.ACCESS, sent)))) {
                assertThat(physics.ports(asked).failures(Outcome.Kind.FAILED)).containsOnlyKeys(asked);
            }
        }
        rewrite(Ppcnt.Statistics.ACCESS, counts -> counts.set(Ppcnt.Statistics.LOCAL_PORT, 200));
        assertThat(physics.bitErrors(asked).failures(Outcome.Kind.FAILED)).containsOnlyKeys(asked);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 8})
    void theLivingAreReadWhenHalfTheFabricDiesBeforeOrDuringTheCall(int afterMillis) {
        open(SimulatedFabric.builder().fatTree(64, 16).latency(Duration.ofNanos(200_000)));
        List<SimulatedNode> dying = sim.nodes().stream()
                .filter(node -> node.lid().value() % 2 == 0
                        && !node.equals(sim.localPort().node()))
                .toList();
        sim.clock()
                .after(
                        Duration.ofMillis(afterMillis).plusNanos(1),
                        () -> dying.forEach(node -> sim.set(NodeFault.silent(node))));

        Readings<PortPhysics> all =
                physics.ports(topology.ports().stream().filter(Port::isUp).toList());
        all.forEach((port, outcome) -> assertThat(outcome.kind())
                .as("%s", port)
                .isEqualTo(dying.contains(sim.node(port.node().guid())) ? Outcome.Kind.FAILED : Outcome.Kind.VALUE));
    }

    @Test
    void aMovedLidGivesNoReadingAndTeachesNothing() {
        open(DeviceProfile.HDR);
        List<Port> asked = List.of(port(socket()));
        try (var _ = sim.set(SubnetFault.lidsSwapped(socket().node().port(0), host()))) {
            assertThat(physics.bitErrors(asked).failures(Outcome.Kind.NOT_ASKED))
                    .containsOnlyKeys(asked);
        }
        assertThat(physics.bitErrors(asked).answered()).containsOnlyKeys(asked);
    }

    @Test
    void aSecondReadingAsksEachPortOnce() {
        open(DeviceProfile.NDR);
        physics.bitErrors();
        sim.log().clear();
        int ports = physics.bitErrors().size();
        assertThat(sim.log().mads())
                .filteredOn(sent -> sent.managementClass().equals(GeneralInfo.CLASS))
                .hasSize(ports);
    }
}
