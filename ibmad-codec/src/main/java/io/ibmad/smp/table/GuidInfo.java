package io.ibmad.smp.table;

import io.ibmad.address.Guid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.smp.SmpAttribute;
import java.util.List;

/**
 * One block of an end port's GUID table. The modifier is the block's number.
 *
 * <p>Source: IBA 14.2.5.5.
 */
public final class GuidInfo extends SmpAttribute<GuidInfo> {
    /** The GUIDs in a block. */
    public static final int ENTRIES = 8;

    private static final Layout<GuidInfo> LAYOUT = new Layout<>();

    public static final List<Field<GuidInfo>> GUIDS = LAYOUT.entries("GUID", 0, 64, ENTRIES, Format.Plain.HEX);

    public static final AttributeType<GuidInfo> TYPE = LAYOUT.type("GUIDInfo", 0x0014, 64, GuidInfo::new);

    private GuidInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<GuidInfo> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** The block with these GUIDs, and zeros after them. */
    public static GuidInfo of(List<Guid> guids) {
        return Entries.fill(TYPE, guids, Guid::value);
    }

    /** The block's GUIDs. The first of block 0 is the port's own; zero is an unused entry. */
    public List<Guid> guids() {
        return Entries.of(this, Guid::new);
    }
}
