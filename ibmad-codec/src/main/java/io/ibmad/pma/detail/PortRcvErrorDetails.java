package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * The causes behind PortRcvErrors and PortRcvSwitchRelayErrors.
 *
 * <p>Source: IBA 16.1.4.1.
 */
public final class PortRcvErrorDetails extends PmaAttribute<PortRcvErrorDetails> {
    private static final Layout<PortRcvErrorDetails> LAYOUT = new Layout<>();

    public static final Field<PortRcvErrorDetails> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortRcvErrorDetails> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortRcvErrorDetails> LOCAL_PHYSICAL_ERRORS =
            LAYOUT.counter("PortLocalPhysicalErrors", 32, 16);
    public static final Field<PortRcvErrorDetails> MALFORMED_PACKET_ERRORS =
            LAYOUT.counter("PortMalformedPktErrors", 48, 16);
    public static final Field<PortRcvErrorDetails> BUFFER_OVERRUN_ERRORS =
            LAYOUT.counter("PortBufferOverrunErrors", 64, 16);
    public static final Field<PortRcvErrorDetails> DLID_MAPPING_ERRORS =
            LAYOUT.counter("PortDLIDMappingErrors", 80, 16);
    public static final Field<PortRcvErrorDetails> VL_MAPPING_ERRORS = LAYOUT.counter("PortVLMappingErrors", 96, 16);
    public static final Field<PortRcvErrorDetails> LOOPING_ERRORS = LAYOUT.counter("PortLoopingErrors", 112, 16);

    public static final AttributeType<PortRcvErrorDetails> TYPE =
            LAYOUT.type("PortRcvErrorDetails", 0x0015, 16, PortRcvErrorDetails::new);

    private PortRcvErrorDetails(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortRcvErrorDetails> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Packets that were damaged on this link. */
    public int localPhysicalErrors() {
        return getInt(LOCAL_PHYSICAL_ERRORS);
    }

    /** Packets with an invalid length, version or lane. */
    public int malformedPacketErrors() {
        return getInt(MALFORMED_PACKET_ERRORS);
    }

    /** Packets that found no room in the receive buffer. */
    public int bufferOverrunErrors() {
        return getInt(BUFFER_OVERRUN_ERRORS);
    }

    /** Packets for a LID that the switch has no route to. */
    public int dlidMappingErrors() {
        return getInt(DLID_MAPPING_ERRORS);
    }

    /** Packets whose service level maps to no usable lane. */
    public int vlMappingErrors() {
        return getInt(VL_MAPPING_ERRORS);
    }

    /** Packets routed back out of the port that they came in by. */
    public int loopingErrors() {
        return getInt(LOOPING_ERRORS);
    }
}
