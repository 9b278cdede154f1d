package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;

/**
 * A switch, or one port of an adapter or router: an adapter with two cabled ports has two records.
 *
 * <p>Source: IBA 15.2.5.2.
 */
public final class NodeRecord extends SaRecord<NodeRecord> {
    private static final Layout<NodeRecord> LAYOUT = new Layout<>();

    public static final Field<NodeRecord> LID = LAYOUT.decimal("LID", 0, 16);
    private static final Embedded<NodeRecord, NodeInfo> NODE_INFO = new Embedded<>(LAYOUT, NodeInfo.TYPE, 4);
    private static final Embedded<NodeRecord, NodeDescription> DESCRIPTION =
            new Embedded<>(LAYOUT, NodeDescription.TYPE, 44);

    public static final AttributeType<NodeRecord> TYPE = LAYOUT.type("NodeRecord", 0x0011, 108, NodeRecord::new);

    private NodeRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static NodeRecord of(Lid lid, NodeInfo nodeInfo, NodeDescription description) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(NODE_INFO.whole(), nodeInfo.encode())
                .set(DESCRIPTION.whole(), description.encode())
                .build();
    }

    /** Where a field of the embedded {@link NodeInfo} lies in this record, for a query to set. */
    public static Field<NodeRecord> field(Field<NodeInfo> field) {
        return NODE_INFO.field(field);
    }

    /** Selects the ports of the nodes that have exactly this description. */
    public static SaQuery<NodeRecord> describedAs(String text) {
        return SaQuery.of(TYPE).where(DESCRIPTION.field(NodeDescription.TEXT), text);
    }

    @Override
    public AttributeType<NodeRecord> type() {
        return TYPE;
    }

    /** The base LID of the end port. A query may give any of its LIDs. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The node, with this port's GUID and number. */
    public NodeInfo nodeInfo() {
        return NODE_INFO.decode(this);
    }

    /** The name that the node gives itself. */
    public NodeDescription description() {
        return DESCRIPTION.decode(this);
    }
}
