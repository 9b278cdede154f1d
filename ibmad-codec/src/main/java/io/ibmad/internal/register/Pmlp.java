package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * The module that a local port is wired to, and the module's lane for each of the port's lanes.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Pmlp extends Attribute<Pmlp> {
    private static final Layout<Pmlp> LAYOUT = new Layout<>();

    public static final Field<Pmlp> HAS_RX_LANES = LAYOUT.decimal("rxtx", 0, 1);
    public static final Field<Pmlp> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
    public static final Field<Pmlp> WIDTH = LAYOUT.decimal("width", 24, 8);
    public static final List<Field<Pmlp>> RX_LANES = Access.series(LAYOUT, "rx_lane", 36, 4, 8, 32);
    public static final List<Field<Pmlp>> TX_LANES = Access.series(LAYOUT, "tx_lane", 44, 4, 8, 32);
    public static final List<Field<Pmlp>> MODULES = Access.series(LAYOUT, "module", 56, 8, 8, 32);

    public static final AttributeType<Pmlp> TYPE = LAYOUT.type("PMLP", 0x5002, 64, Pmlp::new);
    public static final Access<Pmlp> ACCESS = Access.of(TYPE, LOCAL_PORT);

    private Pmlp(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Pmlp> type() {
        return TYPE;
    }
}
