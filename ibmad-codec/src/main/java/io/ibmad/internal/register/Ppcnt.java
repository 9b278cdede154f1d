package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import java.util.List;

/** The register of a port's counters, in which a field selects one group. */
public final class Ppcnt {
    public static final int ID = 0x5008;

    /** Where the counters of a group start, in bits. */
    private static final int DATA = 64;

    private Ppcnt() {}

    /**
     * Bits and bit errors. Firmware gives each rate as coefficient x 10<sup>-magnitude</sup>.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class Statistics extends Attribute<Statistics> {
        private static final Layout<Statistics> LAYOUT = new Layout<>();

        public static final Field<Statistics> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<Statistics> GROUP = LAYOUT.decimal("grp", 26, 6);
        public static final Field<Statistics> MILLISECONDS = LAYOUT.decimal("time_since_last_clear", DATA, 64);
        public static final Field<Statistics> RECEIVED_BITS = LAYOUT.decimal("phy_received_bits", DATA + 64, 64);
        public static final Field<Statistics> SYMBOL_ERRORS = LAYOUT.decimal("phy_symbol_errors", DATA + 128, 64);
        public static final Field<Statistics> CORRECTED_BITS = LAYOUT.decimal("phy_corrected_bits", DATA + 192, 64);
        public static final List<Field<Statistics>> LANE_ERRORS =
                Access.series(LAYOUT, "phy_raw_errors_lane", DATA + 256, 64, 8, 64);
        public static final Field<Statistics> RAW_MAGNITUDE = LAYOUT.decimal("raw_ber_magnitude", DATA + 784, 8);
        public static final Field<Statistics> RAW_COEFFICIENT = LAYOUT.decimal("raw_ber_coef", DATA + 796, 4);
        public static final Field<Statistics> EFFECTIVE_MAGNITUDE =
                LAYOUT.decimal("effective_ber_magnitude", DATA + 816, 8);
        public static final Field<Statistics> EFFECTIVE_COEFFICIENT =
                LAYOUT.decimal("effective_ber_coef", DATA + 828, 4);
        public static final Field<Statistics> SYMBOL_MAGNITUDE = LAYOUT.decimal("symbol_ber_magnitude", DATA + 848, 8);
        public static final Field<Statistics> SYMBOL_COEFFICIENT = LAYOUT.decimal("symbol_ber_coef", DATA + 860, 4);
        public static final Field<Statistics> EFFECTIVE_ERRORS = LAYOUT.decimal("phy_effective_errors", DATA + 992, 64);

        public static final AttributeType<Statistics> TYPE =
                LAYOUT.type("PPCNT statistics", ID, Access.BLOCK_SIZE, Statistics::new);
        public static final Access<Statistics> ACCESS =
                Access.of(TYPE, LOCAL_PORT).where(GROUP, 0x16);

        private Statistics(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Statistics> type() {
            return TYPE;
        }
    }

    /**
     * What became of the Reed-Solomon blocks, and how often the link fell.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class Blocks extends Attribute<Blocks> {
        private static final Layout<Blocks> LAYOUT = new Layout<>();

        public static final Field<Blocks> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<Blocks> GROUP = LAYOUT.decimal("grp", 26, 6);
        public static final Field<Blocks> UNCORRECTABLE =
                LAYOUT.decimal("rs_fec_uncorrectable_blocks", DATA + 1024, 64);
        public static final Field<Blocks> LINK_DOWN_EVENTS = LAYOUT.decimal("link_down_events", DATA + 1536, 32);

        public static final AttributeType<Blocks> TYPE =
                LAYOUT.type("PPCNT physical layer", ID, Access.BLOCK_SIZE, Blocks::new);
        public static final Access<Blocks> ACCESS = Access.of(TYPE, LOCAL_PORT).where(GROUP, 0x12);

        private Blocks(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Blocks> type() {
            return TYPE;
        }
    }

    /**
     * The codewords in each of the bins that {@link Pphcr} describes.
     *
     * <p>Source: mstflint's {@code register_access_table.adb}.
     */
    public static final class Histogram extends Attribute<Histogram> {
        private static final Layout<Histogram> LAYOUT = new Layout<>();

        public static final Field<Histogram> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
        public static final Field<Histogram> GROUP = LAYOUT.decimal("grp", 26, 6);
        public static final List<Field<Histogram>> BINS = Access.series(LAYOUT, "hist", DATA, 64, Pphcr.MOST_BINS, 64);

        public static final AttributeType<Histogram> TYPE =
                LAYOUT.type("PPCNT histogram", ID, Access.BLOCK_SIZE, Histogram::new);
        public static final Access<Histogram> ACCESS =
                Access.of(TYPE, LOCAL_PORT).where(GROUP, 0x23);

        private Histogram(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Histogram> type() {
            return TYPE;
        }
    }
}
