package io.ibmad.smp.table;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.SmpAttribute;
import java.util.List;

/**
 * The virtual lane that each service level leaves a port on. A switch has one for each pair of ports.
 *
 * <p>Source: IBA 14.2.5.8.
 */
public final class SlToVlTable extends SmpAttribute<SlToVlTable> {

    private static final Layout<SlToVlTable> LAYOUT = new Layout<>();

    public static final List<Field<SlToVlTable>> LANES = LAYOUT.entries("SLtoVL", 0, 4, 16, Format.Plain.DECIMAL);

    public static final AttributeType<SlToVlTable> TYPE =
            LAYOUT.type("SLtoVLMappingTable", 0x0017, 8, SlToVlTable::new);

    private SlToVlTable(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SlToVlTable> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return modifier(0, port);
    }

    /** The table with these lanes, from service level 0 on. */
    public static SlToVlTable of(List<Integer> lanes) {
        return Entries.fill(TYPE, lanes, lane -> lane);
    }

    /** The lane of each of the 16 service levels. Lane 15 drops the packet. */
    public List<Integer> lanes() {
        return Entries.of(this, lane -> (int) lane);
    }

    /** The attribute modifier for a way through a switch. Other nodes take 0. */
    public static int modifier(int inputPort, int outputPort) {
        return Numbers.checkPort(inputPort) << 8 | Numbers.checkPort(outputPort);
    }

    /** The input port that a modifier selects. */
    public static int inputPortOf(int modifier) {
        return (modifier >>> 8) & 0xff;
    }

    /** The output port that a modifier selects. */
    public static int outputPortOf(int modifier) {
        return modifier & 0xff;
    }
}
