package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Pddr;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.phy.BerLimits;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.PhysicalFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhysicalFaultsTest extends Checkup {
    private static final Duration HOUR = Duration.ofHours(1);

    private void use(String generation) {
        sim = SimulatedFabric.builder()
                .devices(DeviceProfile.of(LinkSpeed.parse(generation)))
                .fatTree(16, 8)
                .build();
    }

    private HealthReport checkAfter(Fault fault, UnaryOperator<Health> options) {
        sim.set(fault);
        sim.advance(HOUR);
        return check(options);
    }

    private static String serial(SimulatedPort end, int module) {
        return "serial S%08XM%02d".formatted((int) end.node().guid().value(), module);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SDR", "DDR", "QDR", "FDR10", "FDR", "EDR", "HDR", "NDR", "XDR"})
    void aHealthyFabricRaisesNothingWhenYoungOrOld(String generation) {
        use(generation);
        for (Duration age : List.of(Duration.ZERO, Duration.ofDays(700))) {
            sim.advance(age);
            HealthReport report = check(Health::phy);
            assertThat(report.isHealthy())
                    .as("%s %s", report.findings(), report.stages())
                    .isTrue();
            assertThat(report.findings(Problem.CABLE_ENDS)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"HDR", "NDR", "XDR"})
    void aDirtyConnectorIsFoundAtItsEnd(String generation) {
        use(generation);
        SimulatedPort dirty = uplink(1, 2);
        Finding finding =
                only(Problem.MODULE_LIMITS, checkAfter(PhysicalFault.dirtyConnector(dirty), health -> health));
        assertThat(ids(finding)).containsExactly(id(dirty));
        assertThat(finding.shows(Problem.BIT_ERRORS)).isTrue();
        assertThat(finding.nextStep())
                .startsWith("Clean and reseat the connector at leaf0001 port 7 (front panel "
                        + (generation.equals("HDR") ? "7, " + serial(dirty, 7) : "4/1, " + serial(dirty, 4)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"HDR", "NDR", "XDR"})
    void aDyingLaserIsFoundAtItsOwnEndThoughTheErrorsArriveAtTheOther(String generation) {
        use(generation);
        Finding finding =
                only(Problem.MODULE_LIMITS, checkAfter(PhysicalFault.dyingLaser(host(5), 2), health -> health));
        assertThat(ids(finding)).containsExactly(id(host(5)));
        assertThat(finding.nextStep()).startsWith("Replace the module").contains(serial(host(5), 1));
        assertThat(finding.symptoms())
                .filteredOn(symptom -> symptom.problem().equals(Problem.BAD_LANE))
                .singleElement()
                .satisfies(lane ->
                        assertThat(ids(lane)).containsExactly(id(host(5).peer().orElseThrow())));
    }

    @Test
    void byDefaultOnlyASuspectsModuleIsRead() {
        assertThat(checkAfter(PhysicalFault.hotModule(uplink(2, 0), 86), health -> health)
                        .isHealthy())
                .isTrue();
        assertThat(sim.log().mads())
                .filteredOn(sent -> sent.managementClass().equals(GeneralInfo.CLASS)
                        && Pddr.ModuleInfo.ACCESS.isSelectedBy(sent.bytes()))
                .as("one spine is asked whether its four unused ports have cables")
                .hasSize(4);

        Finding finding = only(Problem.MODULE_LIMITS, check(Health::phy));
        assertThat(ids(finding)).containsExactly(id(uplink(2, 0)));
        assertThat(finding.evidence()).containsExactly("leaf0002 port 5: the module is at 86.0 C (limit 80.0)");
    }

    @Test
    void theLimitsSuitTheLinkAndCanBeSet() {
        assertThat(checkAfter(PhysicalFault.noise(host(3), 1e-6), health -> health)
                        .isHealthy())
                .isTrue();
        Finding finding =
                only(Problem.BIT_ERRORS, check(health -> health.berLimits((_, _) -> new BerLimits(5e-7, 1, 1))));
        assertThat(ids(finding)).containsExactly(id(host(3)));
        assertThat(finding.evidence().getFirst()).endsWith("raw BER 1e-6 (limit 5e-7)");
        Finding narrow =
                only(Problem.BIT_ERRORS, check(health -> health.berLimits((_, _) -> new BerLimits(9.6e-7, 1, 1))));
        assertThat(narrow.evidence().getFirst()).endsWith("raw BER just over 1e-6 (limit 1e-6)");
    }

    @Test
    void aThinMarginIsAFaultUnlessTheLinkRetransmits() {
        assertThat(ids(only(Problem.FEC_MARGIN, checkAfter(PhysicalFault.noise(host(3), 6e-6), health -> health))))
                .containsExactly(id(host(3)));
        use("NDR");
        assertThat(checkAfter(PhysicalFault.noise(host(3), 6e-6), health -> health)
                        .isHealthy())
                .isTrue();
    }

    @Test
    void samplingFindsAFaultThatALongCountHides() {
        use("NDR");
        sim.advance(Duration.ofDays(100));
        sim.set(PhysicalFault.noise(host(3), 2e-5));
        assertThat(check().isHealthy()).isTrue();
        assertThat(ids(only(Problem.BIT_ERRORS, watch(() -> {})))).containsExactly(id(host(3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"EDR", "HDR", "NDR"})
    void aMillionUncorrectableBlocksAreFoundWithOrWithoutRegisters(String generation) {
        use(generation);
        sim.advance(HOUR);
        host(9).setCounter(PortRsFecCounters.UNCORRECTABLE_BLOCKS, 1_000_000);
        Finding finding = only(Problem.BIT_ERRORS, check());
        assertThat(ids(finding)).containsExactly(id(host(9)));
        assertThat(finding.evidence()).anyMatch(line -> line.contains("1,000,000 uncorrectable blocks"));
    }

    @Test
    void anotherChecksFindingGetsTheLabelsAndSerialNumbers() {
        Finding finding = only(
                Problem.DEGRADED_LINK, checkAfter(CableFault.degraded(uplink(0, 1), LinkWidth.X1), health -> health));
        assertThat(finding.symptoms())
                .singleElement()
                .satisfies(ends -> assertThat(ends.evidence())
                        .contains("leaf0000 port 6 (front panel 6, " + serial(uplink(0, 1), 6) + ")"));
    }

    @Test
    void findsAHotChipAStoppedFanAndABadSlot() {
        SimulatedNode leaf = sim.node("leaf0003");
        Map.of(
                        PhysicalFault.hotChip(leaf, 108), Map.entry(Problem.HOT_CHIP, leaf.port(0)),
                        PhysicalFault.stoppedFan(leaf, 2), Map.entry(Problem.SLOW_FAN, leaf.port(0)),
                        PhysicalFault.badPcieSlot(host(4).node(), 8, 4), Map.entry(Problem.DEGRADED_PCIE, host(4)),
                        PhysicalFault.badPcieSlot(host(6).node(), 16, 3), Map.entry(Problem.DEGRADED_PCIE, host(6)))
                .forEach((fault, expected) -> {
                    try (var _ = sim.set(fault)) {
                        assertThat(ids(only(expected.getKey(), check(Health::phy))))
                                .containsExactly(id(expected.getValue()));
                    }
                });
    }

    @Test
    void aBadCableIsFoundWhileHalfTheDevicesStopAnsweringForRegisters() {
        sim.set(PhysicalFault.dirtyConnector(host(1)));
        sim.advance(HOUR);
        for (int i = 0; i < 16; i += 2) {
            sim.set(MadFault.lost().at(host(i).node()).matching(sent -> sent.attributeId() == Access.ATTRIBUTE_ID));
        }
        sim.set(MadFault.lost()
                .at(host(1).node())
                .matching(sent -> sent.managementClass().equals(GeneralInfo.CLASS)
                        && Pddr.ModuleInfo.ACCESS.isSelectedBy(sent.bytes())));

        HealthReport report = check();
        assertThat(ids(only(Problem.BIT_ERRORS, report))).containsExactly(id(host(1)));
        assertThat(report.isComplete()).isFalse();
        assertThat(stage("phy", report).toString()).contains("8 ports not read", "1 port not read");
    }
}
