package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * The bins of a port's FEC histogram, each a range of wrong symbols in a codeword.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Pphcr extends Attribute<Pphcr> {
    static final int MOST_BINS = 19;

    private static final Layout<Pphcr> LAYOUT = new Layout<>();

    public static final Field<Pphcr> HISTOGRAM_TYPE = LAYOUT.decimal("active_hist_type", 0, 4);
    public static final Field<Pphcr> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
    public static final Field<Pphcr> BIN_COUNT = LAYOUT.decimal("num_of_bins", 40, 8);
    public static final List<Field<Pphcr>> MOST = Access.series(LAYOUT, "high_val", 138, 6, MOST_BINS, 32);
    public static final List<Field<Pphcr>> FEWEST = Access.series(LAYOUT, "low_val", 154, 6, MOST_BINS, 32);

    public static final AttributeType<Pphcr> TYPE = LAYOUT.type("PPHCR", 0x503e, 92, Pphcr::new);
    public static final Access<Pphcr> ACCESS = Access.of(TYPE, LOCAL_PORT);

    private Pphcr(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Pphcr> type() {
        return TYPE;
    }
}
