package io.ibmad.internal.sim.agent;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.sim.model.MulticastTable;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.wire.Capabilities;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.PhysicalState;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.GuidInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The subnet management attributes as the model has them now. The agents and the administrator both report these. */
public final class Attributes {
    public static final int ARBITRATION_ENTRIES = 8;
    /** The code for eight data lanes. */
    static final int VL_CAP = 4;

    private static final int SWITCH_PORT_KEYS = 32;
    private static final long SUBNET_TIMEOUT = 18;

    private Attributes() {}

    /** The start of any class's ClassPortInfo. */
    public static AttributeBuilder<ClassPortInfo> classPortInfo(int classVersion) {
        return ClassPortInfo.TYPE
                .builder()
                .set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, classVersion);
    }

    public static NodeDescription description(Node node) {
        byte[] text = node.description().getBytes(StandardCharsets.UTF_8);
        return NodeDescription.TYPE.decode(Arrays.copyOf(text, NodeDescription.TYPE.size()));
    }

    public static NodeInfo nodeInfo(Port arrival) {
        Node node = arrival.node;
        return NodeInfo.TYPE
                .builder()
                .set(NodeInfo.BASE_VERSION, 1)
                .set(NodeInfo.CLASS_VERSION, 1)
                .set(NodeInfo.NODE_TYPE, node.type.code())
                .set(NodeInfo.NUM_PORTS, node.portCount())
                .set(NodeInfo.SYSTEM_IMAGE_GUID, node.systemImageGuid())
                .set(NodeInfo.NODE_GUID, node.guid())
                .set(NodeInfo.PORT_GUID, arrival.endPort().guid())
                .set(NodeInfo.PARTITION_CAP, keyCapacity(arrival.endPort()))
                .set(NodeInfo.DEVICE_ID, node.deviceId())
                .set(NodeInfo.REVISION, node.isSwitch() ? 0xa0 : 0)
                .set(NodeInfo.LOCAL_PORT_NUM, arrival.number)
                .set(NodeInfo.VENDOR_ID, node.profile().model().vendorId())
                .build();
    }

    public static SwitchInfo switchInfo(Node node) {
        SwitchInfo written = node.written(SwitchInfo.TYPE, 0);
        AttributeBuilder<SwitchInfo> info = written != null
                ? written.toBuilder()
                : SwitchInfo.TYPE
                        .builder()
                        .set(SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT, 0xff)
                        .set(SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT, 0xff)
                        .set(SwitchInfo.LIFE_TIME_VALUE, 19);
        return info.set(SwitchInfo.LINEAR_FDB_CAP, Lid.FIRST_MULTICAST.value())
                .set(SwitchInfo.MULTICAST_FDB_CAP, MulticastTable.CAPACITY)
                .set(SwitchInfo.LINEAR_FDB_TOP, node.linearTable().top())
                .set(SwitchInfo.MULTICAST_FDB_TOP, node.multicastTable().top())
                .set(SwitchInfo.PORT_STATE_CHANGE, node.portStateChanged())
                .set(SwitchInfo.PARTITION_ENFORCEMENT_CAP, SWITCH_PORT_KEYS)
                .set(SwitchInfo.INBOUND_ENFORCEMENT_CAP, true)
                .set(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP, true)
                .set(SwitchInfo.ENHANCED_PORT_0, node.profile().enhancedPort0())
                .build();
    }

    /** As on real switches, a port other than 0 has no LID, key or capabilities. */
    public static PortInfo portInfo(Port port, int arrival) {
        PortInfo written = port.node.written(PortInfo.TYPE, port.number);
        AttributeBuilder<PortInfo> info = (written != null ? written.toBuilder() : settings(port))
                .set(PortInfo.LOCAL_PORT_NUM, arrival)
                .set(PortInfo.PORT_STATE, port.state().code())
                .set(PortInfo.PHYSICAL_STATE, port.physicalState().code())
                .set(PortInfo.MTU_CAP, port.node.mtuCode())
                .set(PortInfo.NEIGHBOR_MTU, port.mtuCode())
                .set(PortInfo.VL_CAP, VL_CAP)
                .set(PortInfo.VL_ARBITRATION_HIGH_CAP, hasArbiter(port) ? ARBITRATION_ENTRIES : 0)
                .set(PortInfo.VL_ARBITRATION_LOW_CAP, hasArbiter(port) ? ARBITRATION_ENTRIES : 0);
        LinkFields.write(port, info);
        if (port.isEndPort()) {
            Capabilities.announce(info, capabilities(port))
                    .set(PortInfo.GID_PREFIX, port.gid().prefix())
                    .set(PortInfo.M_KEY, port.mKey.key())
                    .set(PortInfo.M_KEY_PROTECT_BITS, port.mKey.level())
                    .set(PortInfo.M_KEY_VIOLATIONS, port.mKey.violations())
                    .set(PortInfo.LID, port.lid())
                    .set(PortInfo.LMC, port.lmc())
                    .set(PortInfo.MASTER_SM_LID, port.smLid())
                    .set(PortInfo.GUID_CAP, port.node.isSwitch() ? 1 : GuidInfo.ENTRIES)
                    .set(PortInfo.RESP_TIME_VALUE, 16);
        }
        return info.build();
    }

    public static boolean hasArbiter(Port port) {
        return port.number != 0 || port.node.profile().enhancedPort0();
    }

    public static PortInfoExtended portInfoExtended(Port port) {
        PortInfoExtended written = port.node.written(PortInfoExtended.TYPE, port.number);
        AttributeBuilder<PortInfoExtended> info = written != null
                ? written.toBuilder()
                : PortInfoExtended.TYPE
                        .builder()
                        .set(PortInfoExtended.EDR_FEC_MODE_SUPPORTED, 7)
                        .set(PortInfoExtended.EDR_FEC_MODE_ENABLED, 7);
        return info.set(PortInfoExtended.CAPABILITY_MASK, 1)
                .set(PortInfoExtended.FEC_MODE_ACTIVE, port.signal.usesFec() ? 2 : 0)
                .build();
    }

    public static int keyCapacity(Port port) {
        return !port.node.isSwitch() ? 128 : port.number == 0 ? 8 : SWITCH_PORT_KEYS;
    }

    public static PKeyBlock pKeys(Port port, int block) {
        List<PKey> keys = port.pKeys();
        int first = Math.min(keys.size(), block * PKeyBlock.ENTRIES);
        return PKeyBlock.of(keys.subList(first, Math.min(keys.size(), first + PKeyBlock.ENTRIES)));
    }

    public static GuidInfo guidInfo(Port port) {
        return port.node.writtenOrZero(GuidInfo.TYPE, port.number).toBuilder()
                .set(GuidInfo.GUIDS.getFirst(), port.guid())
                .build();
    }

    public static SlToVlTable slToVl(Node node, int input, int output) {
        return stored(
                node,
                SlToVlTable.TYPE,
                SlToVlTable.modifier(input, output),
                () -> SlToVlTable.of(
                        IntStream.range(0, 16).mapToObj(level -> level % 8).toList()));
    }

    /** Lane 0 has the high-priority table to itself, and the others share the low one. */
    public static VlArbitrationBlock arbitration(Port port, int block) {
        boolean high = block >= VlArbitrationBlock.FIRST_HIGH_BLOCK;
        return stored(
                port.node,
                VlArbitrationBlock.TYPE,
                VlArbitrationBlock.modifier(port.number, block),
                () -> VlArbitrationBlock.of(IntStream.range(0, ARBITRATION_ENTRIES)
                        .mapToObj(lane -> new VlArbitration.Turn(lane, (lane == 0) == high ? 4 : 0))
                        .toList()));
    }

    public static LinearForwardingBlock linearBlock(Node node, int block) {
        return LinearForwardingBlock.TYPE.decode(node.linearTable().read(block));
    }

    public static boolean hasMulticastBlock(Node node, int firstLid, int firstPort) {
        return firstLid < Lid.FIRST_MULTICAST.value() + MulticastTable.CAPACITY && firstPort <= node.portCount();
    }

    public static MulticastForwardingBlock multicastBlock(Node node, int firstLid, int firstPort) {
        AttributeBuilder<MulticastForwardingBlock> block = MulticastForwardingBlock.TYPE.builder();
        for (int i = 0; i < MulticastForwardingBlock.ENTRIES; i++) {
            block.set(
                    MulticastForwardingBlock.PORT_MASKS.get(i),
                    node.multicastTable().mask(firstLid + i, firstPort));
        }
        return block.build();
    }

    private static <A extends Attribute<A>> A stored(
            Node node, AttributeType<A> type, int instance, Supplier<A> initial) {
        return Objects.requireNonNullElseGet(node.written(type, instance), initial);
    }

    static Set<PortCapability> capabilities(Port port) {
        Set<PortCapability> all = EnumSet.of(
                PortCapability.TRAP,
                PortCapability.SL_MAPPING,
                PortCapability.LED_INFO,
                PortCapability.SYSTEM_IMAGE_GUID,
                PortCapability.VENDOR_CLASS,
                PortCapability.CAPABILITY_MASK_NOTICE,
                PortCapability.OTHER_LOCAL_CHANGES_NOTICE);
        if (port.node.isSwitch()) {
            all.add(PortCapability.MULTICAST_FDB_TOP);
        } else {
            Collections.addAll(all, PortCapability.COMMUNICATION_MANAGEMENT, PortCapability.CLIENT_REREGISTRATION);
        }
        if (port.hostsManager()) {
            all.add(PortCapability.SM);
        }
        if (port.node.reaches(LinkSpeed.FDR)) {
            all.add(PortCapability.EXTENDED_SPEEDS);
        }
        if (port.node.reaches(LinkSpeed.EDR)) {
            Collections.addAll(all, PortCapability.PORT_INFO_EXTENDED, PortCapability.SET_NODE_DESCRIPTION);
        }
        if (port.node.reaches(LinkSpeed.HDR)) {
            Collections.addAll(all, PortCapability.LINK_WIDTH_2X, PortCapability.LINK_SPEED_HDR);
        }
        if (port.node.reaches(LinkSpeed.NDR)) {
            all.add(PortCapability.LINK_SPEED_NDR);
        }
        if (port.node.reaches(LinkSpeed.XDR)) {
            Collections.addAll(all, PortCapability.EXTENDED_SPEEDS_2, PortCapability.LINK_SPEED_XDR);
        }
        return all;
    }

    /** The fields that a Set may change with no effect on the model, as a subnet manager leaves them. */
    private static AttributeBuilder<PortInfo> settings(Port port) {
        return PortInfo.TYPE
                .builder()
                .set(PortInfo.SUBNET_TIMEOUT, port.isEndPort() ? SUBNET_TIMEOUT : 0)
                .set(PortInfo.HOQ_LIFE, port.isEndPort() ? 0 : 18)
                .set(PortInfo.VL_STALL_COUNT, port.isEndPort() ? 0 : 7)
                .set(PortInfo.LINK_DOWN_DEFAULT_STATE, PhysicalState.POLLING.code())
                .set(PortInfo.OPERATIONAL_VLS, VL_CAP)
                .set(PortInfo.LOCAL_PHY_ERRORS, 8)
                .set(PortInfo.OVERRUN_ERRORS, 8);
    }
}
