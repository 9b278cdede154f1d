package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import java.util.BitSet;

/**
 * A port as the subnet manager last saw it. The M_Key reads as zero unless the query had the SM_Key.
 *
 * <p>Source: IBA 15.2.5.3.
 */
public final class PortInfoRecord extends SaRecord<PortInfoRecord> {
    /** The option that keeps the subnet administrator from adding QDR to the legacy speeds of a faster port. */
    public static final int EXTENDED_SPEEDS = 0x80;

    /** The attribute modifier that makes a capability mask match every port that has at least its bits. */
    public static final int AT_LEAST_THESE_CAPABILITIES = 1 << 31;

    private static final Layout<PortInfoRecord> LAYOUT = new Layout<>();

    public static final Field<PortInfoRecord> END_PORT_LID = LAYOUT.decimal("EndportLID", 0, 16);
    public static final Field<PortInfoRecord> PORT_NUM = LAYOUT.decimal("PortNum", 16, 8);
    public static final Field<PortInfoRecord> OPTIONS = LAYOUT.hex("Options", 24, 8);
    private static final Embedded<PortInfoRecord, PortInfo> PORT_INFO = new Embedded<>(LAYOUT, PortInfo.TYPE, 4);

    public static final AttributeType<PortInfoRecord> TYPE =
            LAYOUT.type("PortInfoRecord", 0x0012, 68, PortInfoRecord::new);

    private PortInfoRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static PortInfoRecord of(Lid endPortLid, int portNum, PortInfo portInfo) {
        return TYPE.builder()
                .set(END_PORT_LID, endPortLid.value())
                .set(PORT_NUM, portNum)
                .set(PORT_INFO.whole(), portInfo.encode())
                .build();
    }

    /** Where a field of the embedded {@link PortInfo} lies in this record, for a query to set. */
    public static Field<PortInfoRecord> field(Field<PortInfo> field) {
        return PORT_INFO.field(field);
    }

    /** Selects the end ports that have a capability, such as {@link PortCapability#SM}. */
    public static SaQuery<PortInfoRecord> withCapability(PortCapability capability) {
        return SaQuery.of(TYPE)
                .where(field(capability.mask()), capability.bit())
                .withModifier(AT_LEAST_THESE_CAPABILITIES);
    }

    @Override
    public AttributeType<PortInfoRecord> type() {
        return TYPE;
    }

    /** The base LID of the port, or of port 0 of its switch. */
    public Lid endPortLid() {
        return new Lid(getInt(END_PORT_LID));
    }

    /** The port number. */
    public int portNum() {
        return getInt(PORT_NUM);
    }

    /** {@link #EXTENDED_SPEEDS} or 0. */
    public int options() {
        return getInt(OPTIONS);
    }

    /** The state and settings of the port. */
    public PortInfo portInfo() {
        return PORT_INFO.decode(this);
    }

    /** The three XDR fields share one bit of the component mask, because their byte used to be one reserved field. */
    @Override
    protected void adjustComponents(BitSet starts) {
        int end = field(PortInfo.LINK_ROUND_TRIP_LATENCY).offset();
        starts.clear(end - Byte.SIZE + 1, end);
    }
}
