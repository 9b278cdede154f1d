package io.ibmad;

import static io.ibmad.SubnetManagementTest.HERE;
import static io.ibmad.SubnetManagementTest.LEAF;
import static io.ibmad.SubnetManagementTest.THERE;
import static io.ibmad.SubnetManagementTest.twoHosts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PhysicalState;
import io.ibmad.mad.Method;
import io.ibmad.smp.LedInfo;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import java.time.Duration;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PortChangesTest {
    private static final long KEY = 0x5ec2e7;
    private static final PortChange HARMLESS = PortChange.NONE.with(PortInfo.SUBNET_TIMEOUT, 9);

    private SimulatedFabric sim = twoHosts(DeviceProfile.HDR).build();

    @AutoClose
    private Fabric fabric = Fabric.builder().allowWrites().open(sim.port());

    private SubnetManagement reopen(FabricBuilder builder) {
        fabric.close();
        fabric = builder.open(sim.port());
        return fabric.subnet();
    }

    private SubnetManagement on(DeviceProfile devices) {
        sim = twoHosts(devices).build();
        return reopen(Fabric.builder().allowWrites());
    }

    private LinkStatus linkToThere() {
        sim.advance(Duration.ofSeconds(10));
        return sim.node("leaf").port(2).link();
    }

    private void assertRefused(ThrowingCallable change, String reason) {
        assertThatThrownBy(change)
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("5ec2e7");
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void aReadOnlyFabricSendsNothing() {
        SubnetManagement subnet = reopen(Fabric.builder());
        assertThatThrownBy(() -> subnet.enable(LEAF, 2)).isInstanceOf(ReadOnlyException.class);
        assertThatThrownBy(() -> subnet.set(LedInfo.TYPE.builder().build(), LEAF, 0))
                .isInstanceOf(ReadOnlyException.class);
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void aPortCanBeDisabledAndEnabledAgain() {
        assertThat(fabric.subnet().disable(LEAF, 2).physicalState()).isEqualTo(PhysicalState.DISABLED);
        assertThat(linkToThere()).hasToString("Down/Disabled");
        fabric.subnet().enable(LEAF, 2);
        assertThat(linkToThere()).hasToString("4x HDR Active/LinkUp");
    }

    @Test
    void enablingALivePortLeavesItAlone() {
        assertThat(fabric.subnet().enable(LEAF, 2).portState().isActive()).isTrue();
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void aChangeKeepsEveryOtherField() {
        PortInfo before = fabric.subnet().port(THERE, 2).info();
        assertThat(fabric.subnet().change(THERE, 2, HARMLESS))
                .isEqualTo(HARMLESS.applyTo(before))
                .isNotEqualTo(before);
    }

    @Test
    void speedsAndWidthsApplyFromTheNextReset() {
        fabric.subnet().setSpeeds(LEAF, 2, Set.of(LinkSpeed.EDR));
        fabric.subnet().setWidths(LEAF, 2, Set.of(LinkWidth.X1, LinkWidth.X2));
        assertThat(linkToThere()).hasToString("4x HDR Active/LinkUp");
        fabric.subnet().reset(LEAF, 2);
        assertThat(linkToThere()).hasToString("2x EDR Active/LinkUp");
    }

    @Test
    void aSlowSpeedDisablesEveryFasterFamily() {
        SubnetManagement subnet = on(DeviceProfile.FDR);
        for (LinkSpeed speed : new LinkSpeed[] {LinkSpeed.FDR10, LinkSpeed.SDR, LinkSpeed.FDR}) {
            subnet.setSpeeds(LEAF, 2, Set.of(speed));
            subnet.reset(LEAF, 2);
            assertThat(linkToThere().speed()).isEqualTo(speed);
        }
    }

    @Test
    void whatAPortCannotDoIsRefused() {
        assertRefused(() -> fabric.subnet().setSpeeds(LEAF, 2, Set.of(LinkSpeed.NDR)), "supports only");
        assertRefused(() -> fabric.subnet().setWidths(LEAF, 2, Set.of(LinkWidth.X12)), "supports only");
        assertRefused(() -> fabric.subnet().reset(LEAF, 0), "no link");
        assertRefused(() -> fabric.subnet().disable(THERE, 1), "enters the adapter by port 2");
        assertRefused(() -> on(DeviceProfile.XDR).setSpeeds(LEAF, 2, Set.of(LinkSpeed.NDR)), "disables XDR");
    }

    @Test
    void thePathOfTheRequestIsNotCut() {
        SubnetManagement subnet = fabric.subnet();
        assertRefused(() -> subnet.disable(LEAF, 1), "enters the node by this port");
        assertRefused(() -> subnet.disable(DirectedRoute.of(1, 2), 0), "enters the node by this port");
        assertRefused(() -> subnet.setWidths(THERE, 2, Set.of(LinkWidth.X1)), "without 4x HDR");
        assertRefused(() -> subnet.setSpeeds(LEAF, 1, Set.of(LinkSpeed.SDR)), "without 4x HDR");
    }

    @Test
    void aForcedChangeCutsIt() {
        // Whether the reply gets out before the link drops is up to the device.
        var _ = catchThrowable(() -> fabric.subnet().change(THERE, 2, PortChange.DISABLE.forced()));
        assertThat(sim.node("there").port(2).link()).hasToString("Down/Disabled");
    }

    @Test
    void theLocalPortStaysWithinReach() {
        fabric.subnet().disable(DirectedRoute.LOCAL, 1);
        assertThat(sim.localPort().link()).hasToString("Down/Disabled");
        fabric.subnet().enable(DirectedRoute.LOCAL, 1);
        sim.advance(Duration.ofSeconds(10));
        assertThat(fabric.subnet().link(HERE, 1).state().isActive()).isTrue();
    }

    @Test
    void theRightKeySurvivesAChange() {
        sim.set(NodeFault.mKeyProtected(sim.node("there"), KEY, 2));
        PortInfo after = reopen(Fabric.builder().allowWrites().mKey(KEY)).change(THERE, 2, HARMLESS);
        assertThat(after.mKey()).isEqualTo(KEY);
        assertThat(after.mKeyProtectBits()).isEqualTo(2);
    }

    @Test
    void aKeyThatThePortShowsIsNotBorrowed() {
        sim.set(NodeFault.mKeyProtected(sim.node("leaf"), KEY, 0));
        assertRefused(() -> fabric.subnet().disable(LEAF, 2), "M_Key is not the one given");
    }

    @Test
    void aHiddenKeyIsNotOverwritten() {
        sim.set(NodeFault.mKeyProtected(sim.node("there"), KEY, 1));
        SubnetManagement subnet = reopen(Fabric.builder().allowWrites().mKey(KEY + 1));
        assertRefused(() -> subnet.change(THERE, 2, HARMLESS), "hides its M_Key");
    }

    @Test
    void aChangeIsAValueThatPrintsWithoutItsKey() {
        assertThat(PortChange.DISABLE.with(PortInfo.M_KEY, 0x5ec4e7))
                .isEqualTo(PortChange.DISABLE.with(PortInfo.M_KEY, 0x5ec4e7))
                .isNotEqualTo(PortChange.DISABLE)
                .hasToString("PortChange[M_Key=<not displayed>, PortPhysicalState=Disabled]");
    }

    @Test
    void aResetWhoseReplyIsLostIsNotRepeated() {
        sim.set(MadFault.responseLost().matching(mad -> mad.method().equals(Method.SET)));
        var _ = catchThrowable(() -> fabric.subnet().reset(LEAF, 2));
        assertThat(sim.log().count(Method.SET)).isOne();
    }

    @Test
    void aPortThatShowsTheChangeMakesUpForALostReply() {
        fabric.subnet().disable(LEAF, 2);
        sim.set(MadFault.responseLost().matching(mad -> mad.method().equals(Method.SET)));
        assertThat(fabric.subnet().enable(LEAF, 2).physicalState()).isNotEqualTo(PhysicalState.DISABLED);
    }

    @Test
    void aLostResetFailsWhileALostSettingIsRepeated() {
        sim.set(MadFault.lost().matching(mad -> mad.method().equals(Method.SET)).times(2));
        assertThatThrownBy(() -> fabric.subnet().reset(LEAF, 2)).isInstanceOf(MadTimeoutException.class);
        assertThat(fabric.subnet().change(LEAF, 2, HARMLESS).get(PortInfo.SUBNET_TIMEOUT))
                .isEqualTo(9);
    }

    @Test
    void aPortWithoutALidIsNotGivenOneThatIsInUse() {
        sim = SimulatedFabric.builder()
                .addAdapter("here")
                .addSwitch("leaf", 4)
                .addAdapter("owner")
                .lid(0x1234)
                .addAdapter("new")
                .cable("here", 1, "leaf", 1)
                .cable("owner", 1, "leaf", 2)
                .cable("new", 1, "leaf", 3)
                .build();
        sim.node("new").reboot();
        assertThat(sim.node("new").lid()).isEqualTo(Lid.NONE);
        PortInfo after = reopen(Fabric.builder().allowWrites()).change(DirectedRoute.of(1, 3), 1, HARMLESS);
        assertThat(after.lid().value()).isGreaterThan(0x1234);
    }
}
