package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.notice.TrapEvent;
import io.ibmad.notice.TrapEvent.GidInService;
import io.ibmad.notice.TrapEvent.GidOutOfService;
import io.ibmad.notice.TrapEvent.PortStateChanged;
import io.ibmad.sa.SaHeader;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TrapSubscriptionTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);
    private final BlockingQueue<TrapEvent> events = new LinkedBlockingQueue<>();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.node(2).open());

    private final SubnetAdministration administration = fabric.administration();

    @Test
    void eachSubscriberHearsItsKindOfACablePull() throws InterruptedException {
        BlockingQueue<GidInService> returns = new LinkedBlockingQueue<>();
        administration.subscribe(events::add);
        administration.subscribe(GidInService.class, returns::add);
        SimulatedPort port = sim.node(7).port(1);
        Lid leaf = port.peer().orElseThrow().node().lid();
        CableFault pull = CableFault.pulled(port);

        sim.set(pull);
        sim.advance(Duration.ofSeconds(1));
        assertThat(events.take())
                .isInstanceOfSatisfying(
                        PortStateChanged.class,
                        event -> assertThat(event.switchLid()).isEqualTo(leaf));
        assertThat(events.take())
                .isInstanceOfSatisfying(
                        GidOutOfService.class, event -> assertThat(event.gid()).isEqualTo(port.gid()));
        sim.clear(pull);
        sim.advance(Duration.ofSeconds(1));
        assertThat(returns.take().gid()).isEqualTo(port.gid());
    }

    @Test
    void aRepeatedReportIsAcknowledgedAgainAndDeliveredOnce() throws InterruptedException {
        administration.subscribe(events::add);
        try (MadTransport manager = sim.node(1).open()) {
            assertThat(isAcknowledged(manager, 1, 7)).isTrue();
            assertThat(isAcknowledged(manager, 1, 7)).isTrue();
            assertThat(isAcknowledged(manager, 2, 7)).isTrue();
            assertThat(isAcknowledged(manager, 3, 8)).isTrue();
        }
        assertThat(new int[] {nextSwitch(), nextSwitch(), nextSwitch()}).containsExactly(7, 7, 8);
    }

    @Test
    void aReportFromAnotherPortIsIgnored() throws InterruptedException {
        administration.subscribe(events::add);
        try (MadTransport stranger = sim.node(5).open()) {
            isAcknowledged(stranger, 1, 7);
        }
        raise(8);
        assertThat(nextSwitch()).isEqualTo(8);
    }

    @Test
    void isRenewedSoonAfterAFailoverAndLaterAfterARestart() throws InterruptedException {
        administration.subscribe(events::add);
        for (int seconds : new int[] {8, 35}) {
            sim.subnetManager().failOverTo(sim.node(5).port(1));
            assertThat(sim.subnetManager().subscriptionCount()).isZero();
            sim.advance(Duration.ofSeconds(seconds));
            raise(seconds);
            assertThat(nextSwitch()).isEqualTo(seconds);
        }
    }

    @Test
    void saysWhileItCannotBeRenewed() {
        TrapSubscription subscription = administration.subscribe(events::add);
        SubnetFault failure = SubnetFault.managerFailed(Duration.ofHours(1));
        sim.set(failure);
        sim.advance(Duration.ofSeconds(40));
        assertThat(subscription.isActive()).isFalse();
        sim.clear(failure);
        sim.advance(Duration.ofSeconds(10));
        assertThat(subscription.isActive()).isTrue();
        assertThat(sim.subnetManager().subscriptionCount()).isOne();
    }

    @Test
    void endsWithTheLastSubscriberEvenIfInterrupted() {
        TrapSubscription first = administration.subscribe(events::add);
        TrapSubscription second = administration.subscribe(events::add);
        first.close();
        first.close();
        assertThat(first.isActive()).isFalse();
        assertThat(sim.subnetManager().subscriptionCount()).isOne();
        Thread.currentThread().interrupt();
        second.close();
        assertThat(Thread.interrupted()).isTrue();
        sim.advance(Duration.ofMinutes(2));
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
    }

    @Test
    void aListenerMayFailUseTheFabricAndCloseIt() {
        CompletableFuture<EndPort> resolved = new CompletableFuture<>();
        administration.subscribe(PortStateChanged.class, event -> {
            EndPort port = administration.resolve(event.switchLid());
            fabric.close();
            resolved.complete(port);
        });
        raise(999);
        raise(3);
        assertThat(resolved.join().lid()).isEqualTo(new Lid(3));
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
        assertThatThrownBy(() -> administration.subscribe(events::add)).isInstanceOf(FabricClosedException.class);
    }

    @Test
    void aFailedSubscriptionLeavesNothingBehind() throws InterruptedException {
        sim.set(MadFault.lost().times(3));
        assertThatThrownBy(() -> administration.subscribe(events::add)).isInstanceOf(MadTimeoutException.class);
        administration.subscribe(events::add);
        raise(1);
        raise(2);
        assertThat(new int[] {nextSwitch(), nextSwitch()}).containsExactly(1, 2);
    }

    @Test
    void aBlockedListenerHoldsUpNoOther() throws InterruptedException {
        CompletableFuture<Void> released = new CompletableFuture<>();
        administration.subscribe(_ -> released.join());
        administration.subscribe(events::add);
        raise(1);
        raise(2);
        assertThat(new int[] {nextSwitch(), nextSwitch()}).containsExactly(1, 2);
        released.complete(null);
    }

    private void raise(int switchLid) {
        sim.subnetManager().raise(sim.node(3).port(1), notice(switchLid));
        sim.advance(Duration.ofMillis(1));
    }

    private int nextSwitch() throws InterruptedException {
        TrapEvent event = events.take();
        return event instanceof PortStateChanged changed ? changed.switchLid().value() : nextSwitch();
    }

    private static boolean isAcknowledged(MadTransport sender, int transactionId, int switchLid) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, ManagementClass.ADMINISTRATION, Method.REPORT, Notice.TYPE.id(), 0);
        MadHeader.TRANSACTION_ID.set(mad, 0, transactionId);
        notice(switchLid).encode(mad, SaHeader.SIZE);
        sender.send(mad, mad.length, MadAddress.generalServices(new Lid(2), 0, MadAddress.DEFAULT_P_KEY), 1000);
        Delivery reply = new Delivery();
        while (!sender.receive(reply, Timekeeper.NEVER)) {}
        return !reply.isTimeout() && MadHeader.METHOD.get(reply.bytes(), 0) == 0x86;
    }

    private static Notice notice(int switchLid) {
        return Trap.PORT_STATE_CHANGED
                .notice(2, new Lid(3))
                .set(TrapDetails.SWITCH_LID, switchLid)
                .build();
    }
}
