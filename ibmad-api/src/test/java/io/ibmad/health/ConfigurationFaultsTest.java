package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.Mtu;
import io.ibmad.sa.Rate;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.vendor.GeneralInfo;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Faults of partitions, IPoIB groups and firmware. */
class ConfigurationFaultsTest extends Checkup {
    private static final long Q_KEY = 0xb1b;

    @Test
    void partitionsAreListedWithTheirMembers() {
        sim.subnetManager().setPartition(0x12, List.of(host(1)), List.of(host(2), host(3)));
        HealthReport report = check();

        assertThat(faults(report)).isEmpty();
        assertThat(report.findings().getFirst().evidence())
                .containsExactly("0x0012 has 1 full and 2 limited members", "0x7fff has 24 full and 0 limited members");
    }

    @Test
    void limitedMembersAloneCannotTalk() {
        sim.subnetManager().setPartition(0x12, List.of(), List.of(host(2), host(3)));
        assertThat(ids(only(Problem.PARTITION_MEMBERS, check()))).containsExactly(id(host(2)), id(host(3)));
    }

    @Test
    void aPortOutsideTheDefaultPartitionIsOneFinding() {
        sim.subnetManager()
                .setPartition(
                        0x7fff, IntStream.range(0, 15).mapToObj(this::host).toList(), List.of());
        assertAtCable(only(Problem.PARTITION_MEMBERS, check()), host(15));
    }

    @Test
    void aGroupRateBelowTheSlowestPortIsANoteAndAboveAPortAWarning() {
        host(6).node().setProfile(DeviceProfile.FDR);
        assertThat(check().findings(Severity.NOTE).getFirst().summary()).contains("10 Gb/s", "56 Gb/s");

        sim.subnetManager().setIpoibGroup(0x7fff, Q_KEY, Mtu.ofBytes(2048), Rate.ofGbps(56), 0);
        assertThat(check().findings()).isEmpty();

        sim.subnetManager().setIpoibGroup(0x7fff, Q_KEY, Mtu.ofBytes(2048), Rate.ofGbps(100), 0);
        assertAtCable(only(Problem.IPOIB_GROUP, check()), host(6));
    }

    @Test
    void aGroupIsComparedOnlyWithItsPartitionsSoundPorts() {
        host(6).node().setProfile(DeviceProfile.FDR);
        sim.subnetManager().setPartition(0x12, List.of(host(0), host(1)), List.of());
        sim.subnetManager().setIpoibGroup(0x12, Q_KEY, Mtu.ofBytes(2048), Rate.ofGbps(200), 0);
        sim.set(CableFault.degraded(host(1), LinkWidth.X1));
        only(Problem.DEGRADED_LINK, check());
    }

    @Test
    void aGroupMtuAboveAPortsIsAWarning() {
        sim.set(MadFault.rewritten(mad -> {
                    PortInfo.NEIGHBOR_MTU.set(mad, 64, Mtu.ofBytes(1024).code());
                    return mad;
                })
                .at(host(6).node())
                .matching(mad -> mad.attributeId() == PortInfo.TYPE.id()));
        Finding finding = only(Problem.IPOIB_GROUP, check());

        assertAtCable(finding, host(6));
        assertThat(finding.summary()).contains("MTU of 2048");
    }

    @Test
    void aGroupWithAnotherQKeyThanItsBroadcastGroupIsAWarning() {
        sim.subnetManager()
                .setGroup(McMemberRecord.TYPE
                        .builder()
                        .set(McMemberRecord.MGID, Gid.parse("ff12:601b:ffff::1"))
                        .set(McMemberRecord.P_KEY, 0xffff)
                        .set(McMemberRecord.Q_KEY, 0x1234)
                        .build());
        assertThat(only(Problem.IPOIB_GROUP, check()).evidence()).anyMatch(line -> line.contains("Q_Key 0x1234"));
    }

    @Test
    void mixedFirmwareIsOneFindingAtTheOlderDevices() {
        host(2).node().setProfile(DeviceProfile.HDR.withFirmware("20.9.1000"));
        host(9).node().setProfile(DeviceProfile.HDR.withFirmware("20.10.1000"));
        assertThat(ids(only(Problem.MIXED_FIRMWARE, check()))).containsExactly(id(host(2)), id(host(9)));
    }

    @Test
    void devicesThatIgnoreTheQuestionAboutFirmwareAreNoFaultAndNoPass() {
        sim.set(MadFault.lost().in(GeneralInfo.CLASS));
        HealthReport report = watch(() -> {});

        assertThat(faults(report)).isEmpty();
        assertThat(report.isHealthy()).isFalse();
        assertThat(report.stages())
                .filteredOn(stage -> stage.coverage() != Stage.Coverage.COMPLETE)
                .extracting(Stage::name)
                .containsExactly("phy", "pattern", "firmware");
    }

    @Test
    void oneDeviceThatKeepsItsFirmwareBackIsUnread() {
        sim.set(MadFault.lost().in(GeneralInfo.CLASS).at(host(4).node()));
        assertThat(stage("firmware", check()).coverage()).isEqualTo(Stage.Coverage.PARTIAL);
    }

    @Test
    void aSwitchPortThatEnforcesPartitionsNeedsItsHostsKeys() {
        sim.subnetManager().setPartition(0x12, List.of(host(1), host(6)), List.of());
        SimulatedNode leaf = host(6).peer().orElseThrow().node();
        sim.set(MadFault.rewritten(mad -> {
                    PortInfo.PARTITION_ENFORCEMENT_INBOUND.set(mad, 64, 1);
                    return mad;
                })
                .at(leaf)
                .matching(mad -> mad.attributeId() == PortInfo.TYPE.id()));
        assertThat(check().isHealthy()).isTrue();

        sim.set(MadFault.rewritten(mad -> {
                    Arrays.fill(mad, 66, 128, (byte) 0);
                    return mad;
                })
                .at(leaf)
                .matching(mad -> mad.route().isPresent() && mad.attributeId() == PKeyBlock.TYPE.id()));
        assertAtCable(only(Problem.PARTITION_MEMBERS, check()), host(6));
    }
}
