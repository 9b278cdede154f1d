package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format.Plain;
import io.ibmad.attribute.Layout;
import java.util.List;

/** The register of a port's diagnostics, in which a field selects one page. */
public final class Pddr {
    public static final int ID = 0x5031;

    /** Where a page starts, in bits. */
    private static final int DATA = 64;

    private Pddr() {}

    /**
     * The state of the link.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class Operation extends Attribute<Operation> {
        private static final Layout<Operation> LAYOUT = new Layout<>();

        public static final Field<Operation> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<Operation> PAGE = LAYOUT.decimal("page_select", 56, 8);
        public static final Field<Operation> PROTOCOL = LAYOUT.decimal("proto_active", DATA + 8, 4);
        public static final Field<Operation> MANAGER_STATE = LAYOUT.decimal("phy_mngr_fsm_state", DATA + 32, 8);
        public static final Field<Operation> PHYSICAL_STATE = LAYOUT.decimal("ib_phy_fsm_state", DATA + 48, 8);
        public static final Field<Operation> WIDTH = LAYOUT.decimal("link_width_active", DATA + 160, 16);
        public static final Field<Operation> SPEED = LAYOUT.decimal("link_speed_active", DATA + 176, 16);
        public static final Field<Operation> FEC_MODE = LAYOUT.decimal("fec_mode_active", DATA + 224, 16);

        public static final AttributeType<Operation> TYPE =
                LAYOUT.type("PDDR operation", ID, Access.BLOCK_SIZE, Operation::new);
        public static final Access<Operation> ACCESS =
                Access.of(TYPE, LOCAL_PORT).where(PAGE, 0);

        private Operation(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Operation> type() {
            return TYPE;
        }
    }

    /**
     * Firmware's diagnosis. Its advice is cut where the first block ends.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class Troubleshooting extends Attribute<Troubleshooting> {
        private static final Layout<Troubleshooting> LAYOUT = new Layout<>();

        public static final Field<Troubleshooting> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<Troubleshooting> PAGE = LAYOUT.decimal("page_select", 56, 8);
        public static final Field<Troubleshooting> OPCODE = LAYOUT.decimal("monitor_opcode", DATA + 48, 16);
        public static final Field<Troubleshooting> ADVICE = LAYOUT.field("status_message", DATA + 96, 1600, Plain.TEXT);

        public static final AttributeType<Troubleshooting> TYPE =
                LAYOUT.type("PDDR troubleshooting", ID, Access.BLOCK_SIZE, Troubleshooting::new);
        public static final Access<Troubleshooting> ACCESS =
                Access.of(TYPE, LOCAL_PORT).where(PAGE, 1);

        private Troubleshooting(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Troubleshooting> type() {
            return TYPE;
        }

        public String advice() {
            return getText(ADVICE).strip();
        }
    }

    /**
     * The module, as firmware has decoded it from either standard's memory.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class ModuleInfo extends Attribute<ModuleInfo> {
        private static final Layout<ModuleInfo> LAYOUT = new Layout<>();

        public static final Field<ModuleInfo> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);

        /** With 1, firmware that is able to gives power in microwatts. Otherwise it is in whole dBm, and signed. */
        public static final Field<ModuleInfo> IN_MICROWATTS = LAYOUT.decimal("module_info_ext", 33, 2);

        public static final Field<ModuleInfo> PAGE = LAYOUT.decimal("page_select", 56, 8);
        public static final Field<ModuleInfo> KIND = LAYOUT.decimal("cable_type", DATA + 32, 4);
        public static final Field<ModuleInfo> LENGTH = LAYOUT.decimal("cable_length", DATA + 40, 8);
        public static final Field<ModuleInfo> FORM = LAYOUT.decimal("cable_identifier", DATA + 48, 8);
        public static final Field<ModuleInfo> VENDOR = LAYOUT.field("vendor_name", DATA + 160, 128, Plain.TEXT);
        public static final Field<ModuleInfo> PART_NUMBER = LAYOUT.field("vendor_pn", DATA + 288, 128, Plain.TEXT);
        public static final Field<ModuleInfo> SERIAL_NUMBER = LAYOUT.field("vendor_sn", DATA + 480, 128, Plain.TEXT);
        public static final Field<ModuleInfo> TEMPERATURE = LAYOUT.decimal("temperature", DATA + 608, 16);
        public static final Field<ModuleInfo> VOLTAGE = LAYOUT.decimal("voltage", DATA + 624, 16);
        public static final List<Field<ModuleInfo>> RX_POWER =
                Access.series(LAYOUT, "rx_power_lane", DATA + 640, 16, 8, 16);
        public static final List<Field<ModuleInfo>> TX_POWER =
                Access.series(LAYOUT, "tx_power_lane", DATA + 768, 16, 8, 16);
        public static final List<Field<ModuleInfo>> BIAS = Access.series(LAYOUT, "tx_bias_lane", DATA + 896, 16, 8, 16);
        public static final Field<ModuleInfo> TEMPERATURE_HIGH = LAYOUT.decimal("temperature_high_th", DATA + 1024, 16);
        public static final Field<ModuleInfo> TEMPERATURE_LOW = LAYOUT.decimal("temperature_low_th", DATA + 1040, 16);
        public static final Field<ModuleInfo> VOLTAGE_HIGH = LAYOUT.decimal("voltage_high_th", DATA + 1056, 16);
        public static final Field<ModuleInfo> VOLTAGE_LOW = LAYOUT.decimal("voltage_low_th", DATA + 1072, 16);
        public static final Field<ModuleInfo> RX_POWER_HIGH = LAYOUT.decimal("rx_power_high_th", DATA + 1088, 16);
        public static final Field<ModuleInfo> RX_POWER_LOW = LAYOUT.decimal("rx_power_low_th", DATA + 1104, 16);
        public static final Field<ModuleInfo> TX_POWER_HIGH = LAYOUT.decimal("tx_power_high_th", DATA + 1120, 16);
        public static final Field<ModuleInfo> TX_POWER_LOW = LAYOUT.decimal("tx_power_low_th", DATA + 1136, 16);
        public static final Field<ModuleInfo> BIAS_HIGH = LAYOUT.decimal("tx_bias_high_th", DATA + 1152, 16);
        public static final Field<ModuleInfo> BIAS_LOW = LAYOUT.decimal("tx_bias_low_th", DATA + 1168, 16);
        public static final Field<ModuleInfo> BIAS_SCALE = LAYOUT.decimal("tx_bias_scaling_factor", DATA + 1236, 2);
        public static final Field<ModuleInfo> MONITORS = LAYOUT.decimal("monitor_cap_mask", DATA + 1264, 8);

        public static final AttributeType<ModuleInfo> TYPE =
                LAYOUT.type("PDDR module", ID, Access.BLOCK_SIZE, ModuleInfo::new);
        public static final Access<ModuleInfo> ACCESS =
                Access.of(TYPE, LOCAL_PORT, IN_MICROWATTS).where(PAGE, 3);

        private ModuleInfo(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<ModuleInfo> type() {
            return TYPE;
        }

        public String vendor() {
            return getText(VENDOR).strip();
        }

        public String partNumber() {
            return getText(PART_NUMBER).strip();
        }

        public String serialNumber() {
            return getText(SERIAL_NUMBER).strip();
        }
    }

    /**
     * Why the link last went down.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class LinkDownInfo extends Attribute<LinkDownInfo> {
        private static final Layout<LinkDownInfo> LAYOUT = new Layout<>();

        public static final Field<LinkDownInfo> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<LinkDownInfo> PAGE = LAYOUT.decimal("page_select", 56, 8);
        public static final Field<LinkDownInfo> BLAME = LAYOUT.decimal("down_blame", DATA + 28, 4);
        public static final Field<LinkDownInfo> LOCAL_REASON = LAYOUT.decimal("local_reason_opcode", DATA + 56, 8);
        public static final Field<LinkDownInfo> REMOTE_REASON = LAYOUT.decimal("remote_reason_opcode", DATA + 88, 8);

        public static final AttributeType<LinkDownInfo> TYPE =
                LAYOUT.type("PDDR link down", ID, Access.BLOCK_SIZE, LinkDownInfo::new);
        public static final Access<LinkDownInfo> ACCESS =
                Access.of(TYPE, LOCAL_PORT).where(PAGE, 6);

        private LinkDownInfo(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<LinkDownInfo> type() {
            return TYPE;
        }
    }
}
