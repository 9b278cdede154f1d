package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.link.LinkSpeed;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.pma.detail.PortXmitDataSl;
import io.ibmad.testkit.device.DeviceProfile;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PerformanceAgentTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(64);
    private final Wire wire = new Wire(sim);
    private final SimulatedPort port = sim.node(64).port(1);

    @Test
    void narrowCountersSaturateWhileWideOnesGoOn() {
        port.setCounter(Counter.XMIT_DATA_WORDS, 5_000_000_000L);
        port.setCounter(Counter.SYMBOL_ERRORS, 65_000);
        port.addToCounter(Counter.SYMBOL_ERRORS, 1_000);

        ByteBuffer narrow = wire.counters(64, 1);
        ByteBuffer wide = wire.extendedCounters(64, 1);

        assertThat(narrow.get(3)).isEqualTo((byte) 0x81);
        assertThat(narrow.getInt(64 + 24)).isEqualTo(-1);
        assertThat(narrow.getShort(64 + 4)).isEqualTo((short) -1);
        assertThat(wide.getLong(64 + 8)).isEqualTo(5_000_000_000L);
        assertThat(wide.getLong(64 + 72)).isEqualTo(66_000);
    }

    @Test
    void aSetResetsOnlyTheSelectedCountersOfItsOwnAttribute() {
        port.setCounter(Counter.SYMBOL_ERRORS, 3);
        port.setCounter(Counter.RCV_ERRORS, 4);
        port.setCounter(Counter.XMIT_WAIT, 5);

        ByteBuffer reply =
                wire.ask(wire.pma(Method.SET, 0x12, 1).putShort(66, (short) 1).put(64 + 18, (byte) 1), 64);

        assertThat(reply.getShort(64 + 4)).isZero();
        assertThat(reply.getShort(64 + 8)).isEqualTo((short) 4);
        assertThat(reply.getInt(64 + 40)).isZero();
        assertThat(port.counter(Counter.SYMBOL_ERRORS)).isEqualTo(3);
    }

    @Test
    void anOldDeviceOffersOnlyWhatItAnnounces() {
        port.node().setProfile(DeviceProfile.SDR.withGarbage());

        assertThat(wire.ask(wire.pma(Method.GET, 0x01, 0), 64).getShort(66)).isZero();
        assertThat(status(wire.extendedCounters(64, 1))).isEqualTo(0x0c);
        assertThat(status(wire.counters(64, 0xff))).isEqualTo(0x1c);
        assertThat(wire.counters(64, 1).getInt(64 + 40)).isNotZero();
    }

    @Test
    void allPortSelectSumsASwitch() {
        SimulatedNode leaf = sim.node("leaf0002");
        leaf.setProfile(DeviceProfile.HDR.withPma(PmaCapability.ALL_PORT_SELECT));
        leaf.port(1).setCounter(Counter.RCV_ERRORS, 10);
        leaf.port(40).setCounter(Counter.RCV_ERRORS, 7);

        assertThat(wire.counters(leaf.lid().value(), 0xff).getShort(64 + 8)).isEqualTo((short) 17);
        assertThat(status(wire.counters(leaf.lid().value(), 41))).isEqualTo(0x1c);
    }

    @ParameterizedTest
    @ValueSource(
            ints = {0x15, 0x16, 0x17, 0x18, 0x19, 0x1a, 0x1b, 0x1c, 0x1f, 0x30, 0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37
            })
    void onlyTheOldestDevicesLackDetails(int attribute) {
        assertThat(status(wire.ask(wire.pma(Method.GET, attribute, 1), 64))).isZero();
        port.node().setProfile(DeviceProfile.SDR);
        assertThat(status(wire.ask(wire.pma(Method.GET, attribute, 1), 64))).isEqualTo(0x0c);
    }

    @Test
    void detailsFollowTheTrafficAndResetOneByOne() {
        port.addToCounter(Counter.XMIT_DATA_WORDS, 100);
        port.setCounter(PortXmitDataSl.DATA_WORDS.get(1), 7);
        port.resetCounters();
        assertThat(wire.ask(wire.pma(Method.GET, 0x36, 1), 64).getLong(64 + 4)).isEqualTo(100L << 32 | 7);

        wire.ask(wire.pma(Method.SET, 0x36, 1).putShort(66, (short) 1), 64);
        port.addToCounter(Counter.XMIT_DATA_WORDS, 5);

        assertThat(wire.ask(wire.pma(Method.GET, 0x36, 1), 64).getLong(64 + 4)).isEqualTo(5L << 32 | 7);
    }

    @Test
    void theFecCountersChangeLayoutWithTheLink() {
        port.setCounter(PortRsFecCounters.CORRECTABLE_BLOCKS, 9);
        assertThat(wire.ask(wire.pma(Method.GET, 0x1f, 1), 64).getInt(64 + 140)).isEqualTo(9);

        sim.set(CableFault.degraded(port, LinkSpeed.FDR));

        assertThat(wire.ask(wire.pma(Method.GET, 0x1f, 1), 64).getInt(64 + 140)).isZero();
    }

    @Test
    void theDemoHasCountedTraffic() {
        assertThat(new Wire(SimulatedFabric.demo()).extendedCounters(2, 1).getLong(64 + 8))
                .isPositive();
    }
}
