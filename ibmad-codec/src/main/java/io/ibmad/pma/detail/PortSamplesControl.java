package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * What an agent can sample, and the state of its sampling.
 *
 * <p>Source: IBA 16.1.3.2.
 */
public final class PortSamplesControl extends PmaAttribute<PortSamplesControl> {
    private static final Layout<PortSamplesControl> LAYOUT = new Layout<>();

    public static final Field<PortSamplesControl> OP_CODE = LAYOUT.hex("OpCode", 0, 8);
    public static final Field<PortSamplesControl> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortSamplesControl> TICK = LAYOUT.hex("Tick", 16, 8);
    public static final Field<PortSamplesControl> COUNTER_WIDTH = LAYOUT.decimal("CounterWidth", 29, 3);
    public static final Field<PortSamplesControl> COUNTER_MASK_0 = LAYOUT.hex("CounterMask0", 34, 3);
    public static final Field<PortSamplesControl> COUNTER_MASKS_1_TO_9 = LAYOUT.hex("CounterMasks1to9", 37, 27);
    public static final Field<PortSamplesControl> COUNTER_MASKS_10_TO_14 = LAYOUT.hex("CounterMasks10to14", 65, 15);
    public static final Field<PortSamplesControl> SAMPLE_MECHANISMS = LAYOUT.decimal("SampleMechanisms", 80, 8);
    public static final Field<PortSamplesControl> SAMPLE_STATUS = LAYOUT.decimal("SampleStatus", 94, 2);
    public static final Field<PortSamplesControl> OPTION_MASK = LAYOUT.hex("OptionMask", 96, 64);
    public static final Field<PortSamplesControl> VENDOR_MASK = LAYOUT.hex("VendorMask", 160, 64);
    public static final Field<PortSamplesControl> SAMPLE_START = LAYOUT.decimal("SampleStart", 224, 32);
    public static final Field<PortSamplesControl> SAMPLE_INTERVAL = LAYOUT.decimal("SampleInterval", 256, 32);
    public static final Field<PortSamplesControl> TAG = LAYOUT.hex("Tag", 288, 16);
    public static final List<Field<PortSamplesControl>> QUANTITY =
            LAYOUT.entries("CounterSelect", 304, 16, 15, Format.Plain.HEX);
    public static final Field<PortSamplesControl> SAMPLES_ONLY_OPTION_MASK =
            LAYOUT.hex("SamplesOnlyOptionMask", 576, 64);

    public static final AttributeType<PortSamplesControl> TYPE =
            LAYOUT.type("PortSamplesControl", 0x0010, 80, PortSamplesControl::new);

    private PortSamplesControl(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortSamplesControl> type() {
        return TYPE;
    }

    /** The packet opcode that per-opcode samples count. */
    public int opCode() {
        return getInt(OP_CODE);
    }

    /** The length of a device tick, as a code. */
    public int tick() {
        return getInt(TICK);
    }

    /** The width of the sample counters, as a code. */
    public int counterWidth() {
        return getInt(COUNTER_WIDTH);
    }

    /** What sample counter 0 can count. */
    public int counterMask0() {
        return getInt(COUNTER_MASK_0);
    }

    /** The same for counters 1 to 9, three bits each. */
    public int counterMasks1To9() {
        return getInt(COUNTER_MASKS_1_TO_9);
    }

    /** The same for counters 10 to 14. */
    public int counterMasks10To14() {
        return getInt(COUNTER_MASKS_10_TO_14);
    }

    /** How many samples can run at once, as a code. */
    public int sampleMechanisms() {
        return getInt(SAMPLE_MECHANISMS);
    }

    /** 0 if sampling is done, 1 while it waits to start, 2 while it runs. */
    public int sampleStatus() {
        return getInt(SAMPLE_STATUS);
    }

    /** The optional quantities that the agent counts. */
    public long optionMask() {
        return get(OPTION_MASK);
    }

    /** The vendor's own quantities that it counts. */
    public long vendorMask() {
        return get(VENDOR_MASK);
    }

    /** Device ticks until sampling starts. */
    public long sampleStart() {
        return get(SAMPLE_START);
    }

    /** Device ticks that sampling lasts. */
    public long sampleInterval() {
        return get(SAMPLE_INTERVAL);
    }

    /** Marks the result for whoever asked. */
    public int tag() {
        return getInt(TAG);
    }

    /** What a sample counter counts, from 0 to 14. */
    public int quantity(int counter) {
        return getInt(QUANTITY.get(counter));
    }

    /** The optional quantities that can only be sampled. */
    public long samplesOnlyOptionMask() {
        return get(SAMPLES_ONLY_OPTION_MASK);
    }
}
