package io.ibmad;

import static io.ibmad.pma.Counter.LINK_DOWNED;
import static io.ibmad.pma.Counter.QP1_DROPPED;
import static io.ibmad.pma.Counter.SYMBOL_ERRORS;
import static io.ibmad.pma.Counter.UNICAST_XMIT_PACKETS;
import static io.ibmad.pma.Counter.XMIT_DATA_WORDS;
import static io.ibmad.pma.Counter.XMIT_WAIT;
import static io.ibmad.pma.PmaAttribute.ALL_PORTS;
import static io.ibmad.pma.PmaCapability.ALL_PORT_SELECT;
import static io.ibmad.pma.PmaCapability.EXTENDED_ERRORS;
import static io.ibmad.pma.PmaCapability.EXTENDED_WIDTH;
import static io.ibmad.pma.PmaCapability.EXTENDED_WIDTH_NO_IETF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Method;
import io.ibmad.pma.CounterValue.Exact;
import io.ibmad.pma.CounterValue.Saturated;
import io.ibmad.pma.CounterValue.Unsupported;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PerformanceTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(64);
    private final Fabric fabric = Fabric.open(sim.port());
    private final SimulatedNode leaf = sim.switches().getFirst();
    private final Lid lid = leaf.lid();

    @AfterEach
    void close() {
        fabric.close();
    }

    private void offer(PmaCapability... capabilities) {
        leaf.setProfile(DeviceProfile.HDR.withPma(capabilities).withGarbage());
    }

    private long capabilityQueries() {
        return sim.log().mads().stream()
                .filter(mad -> mad.attributeId() == ClassPortInfo.TYPE.id())
                .count();
    }

    @Test
    void unsupportedSaturatedAndZeroAreDistinct() {
        offer();
        leaf.port(3).setCounter(XMIT_DATA_WORDS, 1L << 40);
        PerfCounters counters = fabric.perfCounters(lid, 3);
        assertThat(counters.get(XMIT_DATA_WORDS)).isEqualTo(new Saturated(0xffff_ffffL));
        assertThat(counters.xmitBytes()).isEqualTo(new Saturated(4 * 0xffff_ffffL));
        assertThat(counters.get(SYMBOL_ERRORS)).isEqualTo(new Exact(0));
        assertThat(counters.get(XMIT_WAIT)).isEqualTo(new Unsupported());
        assertThat(counters.get(QP1_DROPPED)).isEqualTo(new Unsupported());
    }

    @Test
    void trafficIsWideAndErrorsAreNarrowWithoutTheExtendedErrors() {
        offer(EXTENDED_WIDTH_NO_IETF);
        leaf.port(3).setCounter(XMIT_DATA_WORDS, 1L << 40);
        leaf.port(3).setCounter(LINK_DOWNED, 1000);
        PerfCounters counters = fabric.perfCounters(lid, 3);
        assertThat(counters.xmitBytes()).isEqualTo(new Exact(1L << 42));
        assertThat(counters.get(LINK_DOWNED)).isEqualTo(new Saturated(255));
        assertThat(counters.get(UNICAST_XMIT_PACKETS)).isEqualTo(new Unsupported());
    }

    @Test
    void wideCountersAreUnsignedAndOutliveTheNarrowOnes() {
        offer(EXTENDED_WIDTH, EXTENDED_ERRORS, PmaCapability.XMIT_WAIT);
        leaf.port(3).setCounter(LINK_DOWNED, 1000);
        leaf.port(3).setCounter(XMIT_DATA_WORDS, Long.MIN_VALUE);
        PerfCounters counters = fabric.perfCounters(lid, 3);
        assertThat(counters.get(LINK_DOWNED)).isEqualTo(new Exact(1000));
        assertThat(counters.get(XMIT_DATA_WORDS)).hasToString("9223372036854775808");
        assertThat(counters.xmitBytes()).as("bytes past 64 bits").isEqualTo(new Saturated(-1));
    }

    @Test
    void errorsThatADeviceCountsOnlyNarrowlyAreNotLost() {
        offer(EXTENDED_WIDTH, EXTENDED_ERRORS);
        leaf.port(3).setNarrowCounter(LINK_DOWNED, 55);
        leaf.port(3).setNarrowCounter(SYMBOL_ERRORS, 65535);
        PerfCounters counters = fabric.perfCounters(lid, 3);
        assertThat(counters.get(LINK_DOWNED)).isEqualTo(new Exact(55));
        assertThat(counters.get(SYMBOL_ERRORS)).isEqualTo(new Saturated(65535));
    }

    @Test
    void anErrorCounterThatRanBelowZeroIsNoCount() {
        offer(EXTENDED_WIDTH, EXTENDED_ERRORS);
        for (long impossible : new long[] {-1, -40, Long.MIN_VALUE}) {
            leaf.port(3).setCounter(SYMBOL_ERRORS, impossible);
            assertThat(fabric.perfCounters(lid, 3).get(SYMBOL_ERRORS)).isEqualTo(new Saturated(65535));
        }
        leaf.port(3).setCounter(SYMBOL_ERRORS, Long.MAX_VALUE);
        assertThat(fabric.perfCounters(lid, 3).get(SYMBOL_ERRORS)).isEqualTo(new Exact(Long.MAX_VALUE));
    }

    @Test
    void capabilitiesAreKeptForAMinuteOrUntilAFailure() {
        fabric.perfCounters(lid, 1);
        sim.advance(Duration.ofSeconds(59));
        fabric.perfCounters(lid, 2);
        assertThat(capabilityQueries()).isEqualTo(1);
        sim.advance(Duration.ofSeconds(1));
        fabric.perfCounters(lid, 1);
        assertThat(capabilityQueries()).isEqualTo(2);
        assertThatThrownBy(() -> fabric.perfCounters(lid, 200))
                .isInstanceOf(MadStatusException.class)
                .hasMessageContaining("port 200");
        fabric.perfCounters(lid, 1);
        assertThat(capabilityQueries()).isEqualTo(3);
    }

    @Test
    void aLidThatPassesToAnOlderDeviceYieldsNoGarbage() {
        fabric.perfCounters(lid, 3);
        offer();
        leaf.port(3).setCounter(XMIT_DATA_WORDS, 5);
        PerfCounters counters = fabric.perfCounters(lid, 3);
        assertThat(counters.xmitBytes()).isEqualTo(new Exact(20));
        assertThat(counters.get(XMIT_WAIT)).isEqualTo(new Unsupported());
    }

    @Test
    void allPortsAreSummedByTheAgentOrElseByLooping() {
        leaf.port(1).setCounter(SYMBOL_ERRORS, 5);
        leaf.port(40).setCounter(SYMBOL_ERRORS, 7);
        offer(ALL_PORT_SELECT);
        assertThat(fabric.perfCounters(lid, ALL_PORTS).get(SYMBOL_ERRORS)).isEqualTo(new Exact(12));
        assertThat(sim.log().count()).isEqualTo(2);

        offer();
        sim.advance(Duration.ofMinutes(1));
        assertThat(fabric.perfCounters(lid, ALL_PORTS).get(SYMBOL_ERRORS)).isEqualTo(new Exact(12));
        assertThatThrownBy(() -> fabric.performance().get(PortCounters.TYPE, lid, ALL_PORTS))
                .isInstanceOf(NotSupportedException.class);
    }

    @Test
    void aResetNeedsWritesAndClearsOnlyWhatItNames() {
        leaf.port(3).setCounter(SYMBOL_ERRORS, 5);
        leaf.port(3).setCounter(LINK_DOWNED, 6);
        leaf.port(4).setCounter(SYMBOL_ERRORS, 7);
        assertThatThrownBy(() -> fabric.performance().reset(lid, 3, Set.of(SYMBOL_ERRORS)))
                .isInstanceOf(ReadOnlyException.class);
        assertThat(sim.log().count(Method.SET)).isZero();

        try (Fabric writer = Fabric.builder().allowWrites().open(sim.port())) {
            writer.performance().reset(lid, 3, Set.of());
            assertThat(sim.log().count(Method.SET)).isZero();
            writer.performance().reset(lid, 3, Set.of(SYMBOL_ERRORS));
        }
        assertThat(fabric.performance().get(PortCounters.TYPE, lid, 3).symbolErrors())
                .isZero();
        assertThat(fabric.perfCounters(lid, 3).get(SYMBOL_ERRORS)).isEqualTo(new Exact(0));
        assertThat(fabric.perfCounters(lid, 3).get(LINK_DOWNED)).isEqualTo(new Exact(6));
        assertThat(fabric.perfCounters(lid, 4).get(SYMBOL_ERRORS)).isEqualTo(new Exact(7));
    }

    @Test
    void anAttributeBehindACapabilityIsNotAskedForWithoutIt() {
        offer();
        assertThatThrownBy(() -> fabric.performance().get(PortCountersExtended.TYPE, lid, 1))
                .isInstanceOf(NotSupportedException.class);
        assertThatThrownBy(() -> fabric.performance().get(PortRsFecCounters.TYPE, lid, 1))
                .isInstanceOf(NotSupportedException.class);
        assertThat(sim.log().count()).isEqualTo(capabilityQueries());
    }

    @Test
    void anotherPortsCountersAreNeverPassedOff() {
        fabric.perfCounters(lid, 3);
        sim.set(MadFault.rewritten(PortCounters.TYPE, reply -> reply.set(PortCounters.PORT_SELECT, 4)));
        sim.set(MadFault.rewritten(PortCountersExtended.TYPE, reply -> reply.set(PortCountersExtended.PORT_SELECT, 4)));
        assertThatThrownBy(() -> fabric.perfCounters(lid, 3)).isInstanceOf(MalformedMadException.class);
        assertThatThrownBy(() -> fabric.performance().get(PortCounters.TYPE, lid, 3))
                .isInstanceOf(MalformedMadException.class);
    }
}
