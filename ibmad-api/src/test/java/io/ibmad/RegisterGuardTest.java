package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.register.Registers;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A Get of a register can clear counters, so a read-only fabric has to judge more than the method. */
class RegisterGuardTest {
    private static final int CLEAR_BIT = 32;

    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(2, 4).build();
    private final Lid host = sim.adapters().get(1).lid();

    private static byte[] plainRequest(Access<?> register) {
        byte[] mad = Mad.request(
                        GeneralInfo.CLASS,
                        Method.GET,
                        Access.ATTRIBUTE_ID,
                        register.type().id())
                .bytes();
        register.writeRequest(mad, register.index().stream().mapToInt(_ -> 1).toArray());
        return mad;
    }

    private static Mad flipped(Access<?> register, int bitOfRegister) {
        byte[] mad = plainRequest(register);
        int bit = Byte.SIZE * Access.OFFSET + bitOfRegister;
        mad[bit / 8] ^= (byte) (0x80 >> bit % 8);
        return Mad.of(mad, mad.length);
    }

    private Duration counted(Fabric fabric) {
        Topology topology = fabric.discover();
        Port port = topology.port(host).orElseThrow();
        return fabric.survey(topology)
                .physics()
                .bitErrors()
                .answered()
                .get(port)
                .elapsed();
    }

    @Test
    void withWritesAllowedAGetClearsTheCounts() {
        sim.advance(Duration.ofHours(1));
        try (Fabric fabric = Fabric.builder().allowWrites().open(sim.port())) {
            fabric.raw().call(host, flipped(Ppcnt.Statistics.ACCESS, CLEAR_BIT));
            assertThat(counted(fabric)).isLessThan(Duration.ofMinutes(1));
        }
    }

    @Test
    void noBitLeavesButThoseThatSelectAKnownRegister() {
        sim.advance(Duration.ofHours(1));
        try (Fabric fabric = Fabric.builder().open(sim.port())) {
            for (Access<?> register : Registers.ALL) {
                for (int bit = 0; bit < Byte.SIZE * Access.BLOCK_SIZE; bit++) {
                    if (!isRefused(fabric, flipped(register, bit))) {
                        int passed = bit;
                        assertThat(Stream.concat(
                                        register.index().stream(),
                                        Stream.ofNullable(register.page()).map(Access.Page::selector)))
                                .as("bit %d of %s", bit, register.type())
                                .anyMatch(field -> passed >= field.offset() && passed < field.offset() + field.width());
                    }
                }
                assertThat(isRefused(fabric, Mad.of(plainRequest(register), MadHeader.MAD_SIZE)))
                        .isFalse();
            }
            assertThat(counted(fabric)).isGreaterThanOrEqualTo(Duration.ofHours(1));
        }
    }

    @Test
    void noRandomBytesClearTheCounts() {
        sim.advance(Duration.ofHours(1));
        Random random = new Random(1);
        try (Fabric fabric = Fabric.builder().open(sim.port())) {
            for (int round = 0; round < 3000; round++) {
                byte[] mad = plainRequest(Ppcnt.Statistics.ACCESS);
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    mad[16 + random.nextInt(32)] = (byte) random.nextInt();
                }
                try {
                    isRefused(fabric, Mad.of(mad, mad.length));
                } catch (IllegalArgumentException _) {
                    // Some headers cannot be sent at all.
                }
            }
            assertThat(counted(fabric)).isGreaterThanOrEqualTo(Duration.ofHours(1));
        }
    }

    @Test
    void unknownRegistersAndTheOtherWaysIntoAChipAreRefused() {
        int moduleMemory = 0x9014;
        try (Fabric fabric = Fabric.builder().open(sim.port())) {
            for (Mad request : List.of(
                    Mad.request(GeneralInfo.CLASS, Method.GET, Access.ATTRIBUTE_ID, moduleMemory),
                    Mad.request(GeneralInfo.CLASS, Method.GET, 0x0050, 0),
                    Mad.request(GeneralInfo.CLASS, Method.GET, 0xff52, 0),
                    Mad.request(ManagementClass.SUBNET, Method.GET, 0xff50, 0),
                    Mad.request(ManagementClass.SUBNET, Method.GET, 0xff52, 0))) {
                assertThatThrownBy(() -> fabric.raw().call(host, request)).isInstanceOf(ReadOnlyException.class);
            }
            assertThat(sim.log().count()).isZero();
        }
    }

    private boolean isRefused(Fabric fabric, Mad request) {
        try {
            fabric.raw().call(host, request);
            return false;
        } catch (ReadOnlyException _) {
            return true;
        }
    }
}
