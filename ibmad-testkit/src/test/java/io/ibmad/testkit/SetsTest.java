package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.DirectedRoute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SwitchInfo;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A Set that changes one field is applied or refused. Only a field that cannot be written stays as it was. */
@SuppressWarnings("ByteBufferBackingArray") // every buffer here is a whole array
class SetsTest {
    private static final int DATA = 64;
    private static final int KNOWS_EXTENDED_SPEEDS = 1 << 31;

    /** Those that a device reports, those that a Set only triggers, and those of features that none here announces. */
    private static final Pattern NOT_WRITABLE = Pattern.compile(
            ".*(Cap|Supported2?|Active2?)|CapabilityMask2?|DiagCode|LocalPortNum|InitType|RespTimeValue|LIDsPerPort"
                    + "|MaxCreditHint|LinkRoundTripLatency|EnhancedPort0|OptimizedSLtoVLMappingProgramming"
                    + "|ClientReregister|PortStateChange"
                    + "|FilterRaw.*|MulticastPKeyTrapSuppressionEnabled");

    static Stream<Arguments> fields() {
        return Stream.<AttributeType<?>>of(
                        PortInfo.TYPE,
                        PortInfoExtended.TYPE,
                        MellanoxExtendedPortInfo.TYPE,
                        SwitchInfo.TYPE,
                        SmInfo.TYPE)
                .flatMap(type -> type.fields().stream().map(field -> Arguments.of(type, field)));
    }

    @ParameterizedTest
    @MethodSource("fields")
    void aFieldIsAppliedOrRefused(AttributeType<?> type, Field<?> field) {
        // The manager runs on the only node, so that node has all of these attributes.
        Wire wire = new Wire(SimulatedFabric.builder().addSwitch("leaf", 4).build());
        boolean isPortInfo = type.equals(PortInfo.TYPE);
        ByteBuffer before = wire.smp(DirectedRoute.of(), type.id(), isPortInfo ? KNOWS_EXTENDED_SPEEDS : 0);
        assertThat(status(before)).isZero();
        ByteBuffer set = wire.set(before).put(1, (byte) 0x81).putInt(32, -1);
        if (isPortInfo) {
            PortInfo.PORT_STATE.set(set.array(), DATA, 0);
            PortInfo.PHYSICAL_STATE.set(set.array(), DATA, 0);
        }
        long old = field.get(before.array(), DATA);
        long wanted = old == field.max() ? old - 1 : old + 1;
        field.set(set.array(), DATA, wanted);

        ByteBuffer after = wire.ask(set, 0xffff);

        if (status(after) == 0) {
            assertThat(field.get(after.array(), DATA))
                    .isEqualTo(NOT_WRITABLE.matcher(field.name()).matches() ? old : wanted);
        }
    }
}
