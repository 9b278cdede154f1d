package io.ibmad.pma;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.AgentAttribute;
import io.ibmad.mad.ManagementClass;
import java.util.List;

/**
 * An attribute that a performance management agent keeps for each of its ports. Each has PortSelect in its second
 * byte.
 *
 * @param <A> the attribute class itself
 */
public abstract class PmaAttribute<A extends PmaAttribute<A>> extends AgentAttribute<A> {
    /** The PortSelect that sums, or resets, all ports of an agent with {@link PmaCapability#ALL_PORT_SELECT}. */
    public static final int ALL_PORTS = 0xff;

    private static final Field<?> PORT_SELECT = new Field<>("PortSelect", "PortSelect", 8, 8, Format.Plain.DECIMAL);

    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected PmaAttribute(byte[] bytes) {
        super(bytes);
    }

    /**
     * Makes the attribute that asks for a port and, in a Set, resets the selected counters.
     *
     * @param port 0 to 254, or {@link #ALL_PORTS}
     * @param counterSelect the bits of CounterSelect, and above them those of CounterSelect2 if the attribute has it
     * @throws IllegalArgumentException if the attribute has no such select bits
     */
    public static <A extends PmaAttribute<A>> A selecting(AttributeType<A> type, int port, long counterSelect) {
        byte[] bytes = new byte[type.size()];
        PORT_SELECT.set(bytes, 0, Numbers.checkRange("port", port, 0, ALL_PORTS));
        long rest = counterSelect;
        for (int i = 0; rest != 0 && i < type.fields().size(); i++) {
            Field<A> field = type.fields().get(i);
            if (field.format() == Format.Plain.COUNTER_SELECT) {
                field.set(bytes, 0, rest & field.max());
                rest = field.width() == Long.SIZE ? 0 : rest >>> field.width();
            }
        }
        if (rest != 0) {
            throw new IllegalArgumentException(
                    "reset mask " + Numbers.hex(counterSelect, 1) + " has more bits than " + type + " has counters");
        }
        return type.decode(bytes);
    }

    /**
     * The field whose bits select an attribute's counters for a reset.
     *
     * @throws IllegalArgumentException if the attribute holds no counters, like PortSamplesControl
     */
    public static <A extends PmaAttribute<A>> Field<A> counterSelect(AttributeType<A> type) {
        return type.fields().stream()
                .filter(field -> field.format() == Format.Plain.COUNTER_SELECT)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type + " has no counters to reset or add up"));
    }

    /**
     * Adds up the counters of several ports as an agent would for {@link #ALL_PORTS}, sticking at each one's top.
     *
     * @throws IllegalArgumentException if there is no port, or the attribute holds no counters
     */
    public static <A extends PmaAttribute<A>> A sum(List<A> ports) {
        Numbers.checkRange("the number of ports", ports.size(), 1, Integer.MAX_VALUE);
        var _ = counterSelect(ports.getLast().type());
        byte[] sum = ports.getLast().encode();
        for (Field<A> field : ports.getLast().type().fields()) {
            if (field.format() == Format.Plain.COUNTER) {
                long total = 0;
                for (A port : ports) {
                    boolean fits = Long.compareUnsigned(port.get(field), field.max() - total) <= 0;
                    total = fits ? total + port.get(field) : field.max();
                }
                field.set(sum, 0, total);
            }
        }
        PORT_SELECT.set(sum, 0, ALL_PORTS);
        return ports.getLast().type().decode(sum);
    }

    /** The port that the attribute describes, or {@link #ALL_PORTS}. */
    @SuppressWarnings("unchecked") // The field is at the same place in every attribute of the class.
    public int portSelect() {
        return getInt((Field<A>) PORT_SELECT);
    }

    @Override
    public final ManagementClass managementClass() {
        return ManagementClass.PERFORMANCE;
    }

    @Override
    public final A requestFor(int port) {
        return selecting(type(), port, 0);
    }
}
