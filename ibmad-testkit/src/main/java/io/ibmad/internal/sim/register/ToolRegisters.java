package io.ibmad.internal.sim.register;

import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Ppcnt;
import io.ibmad.internal.sim.model.CounterBank;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.PhysicalState;
import io.ibmad.mad.MadHeader;
import io.ibmad.pma.Counter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The registers that mstlink cannot do without, and that the library never reads.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
final class ToolRegisters {
    private static final int PTYS = 0x5004;
    private static final int PAOS = 0x5006;
    private static final int PMAOS = 0x5012;
    private static final int SLTP = 0x5027;
    private static final int MGIR = 0x9020;
    private static final int UP = 1;
    private static final int DOWN = 2;

    /** The group of PPCNT that repeats the performance agent's counters. */
    private static final int PORT_COUNTERS = 0x20;

    /** The port that a request is about. */
    interface PortLookup {
        PortRegisters find() throws Refusal;
    }

    private final byte[] register;

    private ToolRegisters(byte[] mad) {
        register = Arrays.copyOfRange(mad, Access.OFFSET, mad.length);
    }

    /** Fills in a register, or returns null if it is none of these. */
    static byte @Nullable [] read(byte[] mad, Node node, PortLookup port) throws Refusal {
        ToolRegisters answer = new ToolRegisters(mad);
        boolean sevenNanometres = node.reaches(LinkSpeed.NDR);
        switch ((int) MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0)) {
            case PTYS -> answer.describeModes(port.find());
            case PAOS ->
                answer.describeStatus(
                        port.find().port().physicalState() != PhysicalState.DISABLED,
                        port.find().port().link() != null);
            case PMAOS -> answer.describeStatus(true, true);
            case SLTP -> answer.set("version", 4, 4, sevenNanometres ? 4 : 3);
            case MGIR -> answer.describeDevice(node, sevenNanometres);
            case Ppcnt.ID -> {
                if (Ppcnt.Statistics.GROUP.get(mad, Access.OFFSET) != PORT_COUNTERS) {
                    return null;
                }
                answer.describeCounters(port.find());
            }
            default -> {
                return null;
            }
        }
        return answer.register;
    }

    private void describeModes(PortRegisters source) {
        Port port = source.port();
        int speeds = (2 << LinkSpeed.KNOWN.indexOf(port.node.profile().speed())) - 1;
        set("proto_mask", 29, 3, 1);
        set("ib_link_width_capability", 128, 16, 7);
        set("ib_proto_capability", 144, 16, speeds);
        set("ib_link_width_admin", 224, 16, 7);
        set("ib_proto_admin", 240, 16, speeds);
        if (port.link() != null) {
            set("ib_link_width_oper", 320, 16, port.mode().width().lanes());
            set("ib_proto_oper", 336, 16, source.speedBit());
        }
    }

    private void describeStatus(boolean enabled, boolean up) {
        set("admin_status", 20, 4, enabled ? UP : DOWN);
        set("oper_status", 28, 4, up ? UP : DOWN);
    }

    private void describeDevice(Node node, boolean sevenNanometres) {
        String[] firmware = node.profile().model().firmware().split("\\.", -1);
        set("device_id", 0, 16, node.deviceId());
        set("technology", 43, 5, sevenNanometres ? 4 : 3);
        for (int part = 0; part < firmware.length; part++) {
            set("extended_version", 544 + 32 * part, 32, Long.parseLong(firmware[part]));
        }
    }

    private void describeCounters(PortRegisters source) {
        CounterBank counters = source.port().counters;
        set("link_downed_counter", 88, 8, counters.read(Counter.LINK_DOWNED, false, source.now()));
        set("link_error_recovery_counter", 80, 8, counters.read(Counter.LINK_ERROR_RECOVERIES, false, source.now()));
    }

    private void set(String name, int offset, int width, long value) {
        new Field<>(name, name, offset, width, Format.Plain.DECIMAL).set(register, 0, value);
    }
}
