package io.ibmad.smp;

import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What a node is, as seen from the port that the request came in by.
 *
 * <p>Source: IBA 14.2.5.3.
 */
public final class NodeInfo extends SmpAttribute<NodeInfo> {

    private static final Layout<NodeInfo> LAYOUT = new Layout<>();

    public static final Field<NodeInfo> BASE_VERSION = LAYOUT.decimal("BaseVersion/BaseVers", 0, 8);
    public static final Field<NodeInfo> CLASS_VERSION = LAYOUT.decimal("ClassVersion/ClassVers", 8, 8);
    public static final Field<NodeInfo> NODE_TYPE = LAYOUT.typed("NodeType", 16, 8, NodeType.class, NodeType::of);
    public static final Field<NodeInfo> NUM_PORTS = LAYOUT.decimal("NumPorts", 24, 8);
    public static final Field<NodeInfo> SYSTEM_IMAGE_GUID = LAYOUT.hex("SystemImageGUID/SystemGuid", 32, 64);
    public static final Field<NodeInfo> NODE_GUID = LAYOUT.hex("NodeGUID/Guid", 96, 64);
    public static final Field<NodeInfo> PORT_GUID = LAYOUT.hex("PortGUID/PortGuid", 160, 64);
    public static final Field<NodeInfo> PARTITION_CAP = LAYOUT.decimal("PartitionCap/PartCap", 224, 16);
    public static final Field<NodeInfo> DEVICE_ID = LAYOUT.hex("DeviceID/DevId", 240, 16);
    public static final Field<NodeInfo> REVISION = LAYOUT.hex("Revision", 256, 32);
    public static final Field<NodeInfo> LOCAL_PORT_NUM = LAYOUT.decimal("LocalPortNum/LocalPort", 288, 8);
    public static final Field<NodeInfo> VENDOR_ID = LAYOUT.hex("VendorID/VendorId", 296, 24);

    public static final AttributeType<NodeInfo> TYPE = LAYOUT.type("NodeInfo", 0x0011, 40, NodeInfo::new);

    private NodeInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<NodeInfo> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** The version of the MAD format that the node speaks. */
    public int baseVersion() {
        return getInt(BASE_VERSION);
    }

    /** The version of subnet management that the node speaks. */
    public int classVersion() {
        return getInt(CLASS_VERSION);
    }

    /** Whether the node is an adapter, a switch or a router. */
    public NodeType nodeType() {
        return NodeType.of(getInt(NODE_TYPE));
    }

    /** The number of physical ports. A switch has port 0 besides. */
    public int numPorts() {
        return getInt(NUM_PORTS);
    }

    /** Shared by the nodes of one chassis or host; may be zero. */
    public Guid systemImageGuid() {
        return new Guid(get(SYSTEM_IMAGE_GUID));
    }

    /** The node's identity. */
    public Guid nodeGuid() {
        return new Guid(get(NODE_GUID));
    }

    /** The GUID of the port that answered; on a switch, of port 0. */
    public Guid portGuid() {
        return new Guid(get(PORT_GUID));
    }

    /** The size of an end port's P_Key table. */
    public int partitionCap() {
        return getInt(PARTITION_CAP);
    }

    /** The model, as its vendor numbers it. */
    public int deviceId() {
        return getInt(DEVICE_ID);
    }

    /** The hardware revision. */
    public long revision() {
        return get(REVISION);
    }

    /** The port that the request came in by. Faulty agents report more than {@link #numPorts()}. */
    public int localPortNum() {
        return getInt(LOCAL_PORT_NUM);
    }

    /** The vendor's IEEE OUI. */
    public int vendorId() {
        return getInt(VENDOR_ID);
    }

    /** Whether the node is a switch, whose port 0 holds the LID and capabilities of all its ports. */
    public boolean isSwitch() {
        return getInt(NODE_TYPE) == NodeType.SWITCH.code();
    }

    /**
     * Whether the node has a port of this number. Only a switch has port 0. A node that claims an impossible number of
     * ports has none.
     */
    public boolean hasPort(int port) {
        return numPorts() >= 1 && numPorts() <= LidPort.MAX_PORT && port >= (isSwitch() ? 0 : 1) && port <= numPorts();
    }
}
