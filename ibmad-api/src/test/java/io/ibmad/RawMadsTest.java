package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.ping.Ping;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RawMadsTest {
    private static final ManagementClass VENDOR = new ManagementClass(0x40, 1, 0x123456);
    private static final Mad GET = Mad.request(VENDOR, Method.GET, 0x10, 7);
    private static final Lid PEER = new Lid(2);

    /** Responders run on threads of their own, which simulated time would not wait for. */
    private final SimulatedFabric sim =
            SimulatedFabric.builder().fatTree(4).realTime().build();

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.port());

    @AutoClose
    private final Fabric peer = Fabric.open(sim.node(2).open());

    @Test
    void carriesDataToAnyClassAndReturnsAnyStatus() {
        sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, 9);
        Mad counters = Mad.request(ManagementClass.PERFORMANCE, Method.GET, PortCounters.TYPE.id(), 0)
                .withData(new byte[] {0, 1});

        assertThat(fabric.raw().call(PEER, counters).data(PortCounters.TYPE).dump())
                .containsPattern("SymbolErrorCounter:\\.+9\n");
        assertThat(fabric.raw().callAsync(PEER, GET).join().header().status())
                .isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
    }

    @Test
    void anSmpGoesByLidOrByRoute() {
        Mad request = Mad.request(ManagementClass.SUBNET, Method.GET, NodeInfo.TYPE.id(), 0);

        assertThat(fabric.raw().call(PEER, request).data(NodeInfo.TYPE).nodeGuid())
                .isEqualTo(sim.node(2).guid());
        assertThat(fabric.raw()
                        .call(DirectedRoute.LOCAL, request)
                        .data(NodeInfo.TYPE)
                        .nodeGuid())
                .isEqualTo(sim.node(1).guid());
    }

    @Test
    void whatMayChangeADeviceOrIsNoRequestIsNeverSent() {
        for (Method method : List.of(Method.SET, Method.of(0x03))) {
            assertThatThrownBy(() -> fabric.raw().call(PEER, Mad.request(VENDOR, method, 0x10, 0)))
                    .isInstanceOf(ReadOnlyException.class);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> fabric.raw().call(PEER, GET.response(MadStatus.OK)));
        assertThatIllegalArgumentException().isThrownBy(() -> fabric.raw().call(PEER, GET.withData(new byte[217])));
        assertThatIllegalArgumentException().isThrownBy(() -> fabric.raw().callAsync(DirectedRoute.LOCAL, GET));
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Mad.request(ManagementClass.SUBNET, Method.SET, 0x10, 0).withData(new byte[65]));
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void aResponderMayUseTheFabricAndAnswerAtLength() {
        byte[] data = new byte[5000];
        new Random(1).nextBytes(data);
        peer.raw().serve(VENDOR, Set.of(Method.GET), (request, source) -> {
            peer.perfCounters(source.lid(), 1); // would never return on the reader
            return request.response(MadStatus.OK).withData(data);
        });

        Mad response = fabric.raw().call(PEER, GET);

        assertThat(response.header().attributeModifier()).isEqualTo(7);
        assertThat(response.data()).isEqualTo(data);
    }

    @Test
    void onlyVendorClassesCanBeServed() {
        for (ManagementClass other : List.of(ManagementClass.ADMINISTRATION, new ManagementClass(0x30, 1, 0))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> peer.raw().serve(other, Set.of(Method.GET), (request, _) -> request));
        }
    }

    @Test
    void aPingIsAnsweredWhileItsOneServerRuns() {
        try (Responder _ = new Ping(peer).serve("node2.example")) {
            assertThat(new Ping(fabric).send(PEER).hostName()).isEqualTo("node2.example");
            assertThatThrownBy(() -> new Ping(peer).serve("second")).isInstanceOf(TransportException.class);
        }
        assertThatThrownBy(() -> new Ping(fabric).send(PEER))
                .isInstanceOf(MadStatusException.class)
                .hasMessageContaining("Start ibping -S");
    }

    @Test
    void aLostPingIsNotRepeatedAndASilentNodeSpoilsOnlyItsOwnGeneralInfo() {
        SimulatedFabric virtual = SimulatedFabric.fatTree(4);
        virtual.set(NodeFault.silent(virtual.node(2)));
        try (Fabric near = Fabric.builder().timeout(Duration.ofSeconds(5)).open(virtual.port())) {
            assertThatThrownBy(() -> new Ping(near).send(PEER)).isInstanceOf(MadTimeoutException.class);
            assertThat(virtual.log().count()).isEqualTo(1);

            List<Outcome<GeneralInfo>> outcomes = near.raw().generalInfo(List.of(PEER, new Lid(3)));
            assertThatThrownBy(outcomes.get(0)::orElseThrow).isInstanceOf(MadTimeoutException.class);
            assertThat(outcomes.get(1).orElseThrow().psid()).startsWith("MT_");
        }
    }

    @Test
    void aMessageCannotBeLongerThanItsBytes() {
        assertThatIllegalArgumentException().isThrownBy(() -> Mad.of(new byte[10], 256));
    }
}
