package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;

/**
 * The name that a node gives itself. It is neither unique nor stable.
 *
 * <p>Source: IBA 14.2.5.2.
 */
public final class NodeDescription extends SmpAttribute<NodeDescription> {

    private static final Layout<NodeDescription> LAYOUT = new Layout<>();

    public static final Field<NodeDescription> TEXT = LAYOUT.field("NodeString/NodeDesc", 0, 512, Format.Plain.TEXT);

    public static final AttributeType<NodeDescription> TYPE =
            LAYOUT.type("NodeDescription", 0x0010, 64, NodeDescription::new);

    private NodeDescription(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<NodeDescription> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** Up to 64 bytes of text, chosen by the remote host: escape it before you show it. */
    public String text() {
        return getText(TEXT);
    }

    /** The description with this text, which must fit 64 bytes of UTF-8. */
    public static NodeDescription of(String text) {
        return TYPE.builder().set(TEXT, text).build();
    }
}
