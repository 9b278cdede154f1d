package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatedTransportTest {
    private static final ManagementClass PING = new ManagementClass(0x32, 1, 0x001405);

    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);
    private final Wire wire = new Wire(sim);

    @Test
    void aTimeoutIsTheRequestsHeaderWithTheUpperTransactionIdReplaced() {
        wire.send(wire.pma(Method.GET, 0x12, 1).putLong(8, 0x7777_7777_0000_002aL), 999);

        Delivery timeout = wire.next();

        assertThat(timeout.isTimeout()).isTrue();
        assertThat(timeout.length()).isEqualTo(24);
        assertThat(Wire.bytes(timeout).getInt(8)).isNotEqualTo(0x7777_7777);
        assertThat(Wire.bytes(timeout).getInt(12)).isEqualTo(42);
    }

    @Test
    void itRefusesWhatLinuxRefuses() {
        ByteBuffer request = wire.pma(Method.GET, 0x12, 1);
        wire.send(request, 2);

        assertThatThrownBy(() -> wire.send(request, 3))
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("transaction ID");
        assertThatThrownBy(() -> wire.send(ByteBuffer.allocate(35), 2)).hasMessageContaining("shorter");
        assertThatThrownBy(() -> wire.send(ByteBuffer.allocate(257), 2)).hasMessageContaining("not RMPP");
        assertThatThrownBy(() -> wire.smp(DirectedRoute.of(2), 0x11, 0))
                .hasMessageContaining("does not leave by this port");
    }

    @Test
    void portsOpenAtOnceKeepTheirResponsesApart() {
        Wire second = new Wire(sim);
        wire.send(wire.pma(Method.GET, 0x12, 1), 2);
        second.send(second.pma(Method.GET, 0x1d, 1), 2);

        assertThat(Wire.bytes(second.next()).getShort(16)).isEqualTo((short) 0x1d);
        assertThat(Wire.bytes(wire.next()).getShort(16)).isEqualTo((short) 0x12);
    }

    @Test
    void anAgentAnswersOneRequestAfterAnother() {
        for (int i = 0; i < 3; i++) {
            wire.send(wire.pma(Method.GET, 0x12, 1), 2);
        }
        wire.send(wire.pma(Method.SET, 0x12, 1), 3);
        IntStream.range(0, 4).forEach(_ -> wire.next());

        assertThat(sim.clock().nanos()).isEqualTo(150_000);
        assertThat(sim.node(2).deepestQueue()).isEqualTo(3);
        assertThat(sim.node(3).deepestQueue()).isOne();
        assertThat(sim.log().mostInFlight()).isEqualTo(4);
        assertThat(sim.log().mostSmpsInFlight()).isZero();
        assertThat(sim.log().count(Method.SET)).isOne();
        assertThat(sim.log().mads().getLast().to().lid()).isEqualTo(new Lid(3));
    }

    @Test
    void aFullLogSaysSoRatherThanShowPartOfIt() {
        for (int i = 0; i <= 200_000; i++) {
            wire.counters(2, 1);
        }

        assertThat(sim.log().count(Method.GET)).isEqualTo(200_001);
        assertThatThrownBy(sim.log()::mads).isInstanceOf(IllegalStateException.class);
        sim.log().clear();
        assertThat(sim.log().mads()).isEmpty();
    }

    @Test
    void aResponderOnAnotherThreadIsWaitedFor() {
        Wire server = new Wire(sim.node(3).open());
        assertThat(status(wire.ask(ping(), 3))).isEqualTo(0x0c);
        MadTransport.Claim claim = server.transport.claim(PING, Set.of(Method.GET));
        assertThatThrownBy(() -> sim.node(3).open().claim(PING, Set.of(Method.GET)))
                .isInstanceOf(TransportException.class);

        CompletableFuture<Lid> caller = sim.clock().start(() -> {
            Delivery request = server.next();
            request.bytes()[3] = (byte) 0x81;
            request.bytes()[40] = 'x';
            server.transport.send(request.bytes(), 256, request.source().orElseThrow(), MadTransport.NO_RESPONSE);
            return request.source().orElseThrow().lid();
        });

        assertThat(wire.ask(ping(), 3).get(40)).isEqualTo((byte) 'x');
        assertThat(caller.join()).isEqualTo(new Lid(1));
        claim.close();
        assertThat(status(wire.ask(ping(), 3))).isEqualTo(0x0c);
    }

    @Test
    void aRemovedAdapterFailsItsOpenPortsForGood() {
        Fault removal = NodeFault.adapterRemoved(sim.node(1));
        sim.set(removal);
        assertThat(sim.host().adapters()).isEmpty();
        sim.clear(removal);
        sim.advance(Duration.ofSeconds(1));

        assertThatThrownBy(() -> wire.counters(2, 1))
                .isInstanceOf(PortUnavailableException.class)
                .hasMessageContaining("removed");
        assertThat(new Wire(sim).counters(2, 1)).isNotNull();
    }

    @Test
    void aMixedHostLeadsToItsInfiniBandPort() {
        Host host = SimulatedHost.builder()
                .iWarp("cxgb3_0")
                .broken("mlx4_0")
                .roce("mlx5_0")
                .infiniBand("mlx5_1", sim.node(2))
                .denied("mlx5_1")
                .multiPlane("mlx5_2", "smi0", sim.node(3))
                .build();

        LocalPort chosen = PortChoice.open(host).localPort();

        assertThat(host.adapters()).hasSize(6);
        assertThat(chosen.name()).isEqualTo("mlx5_2 port 1");
        assertThat(chosen.lid()).isEqualTo(new Lid(3));
        assertThat(chosen.rate()).isEqualTo("200 Gb/sec (4X HDR)");
        assertThatThrownBy(() -> new Wire(host.open("mlx5_0", 1)).smp(1, 0x11, 0))
                .isInstanceOf(PortUnavailableException.class);
    }

    private ByteBuffer ping() {
        return wire.mad(PING, Method.GET, 0, 0).putInt(36, PING.oui());
    }
}
