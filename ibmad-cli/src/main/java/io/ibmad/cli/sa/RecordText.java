package io.ibmad.cli.sa;

import static io.ibmad.cli.sa.Dump.after;
import static io.ibmad.cli.sa.Dump.span;

import io.ibmad.attribute.Field;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.notice.InformInfo;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.sa.record.SmInfoRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.text.Text;
import io.ibmad.topology.file.NodeNameMap;
import java.util.List;
import java.util.stream.Stream;

/** The records as saquery prints them. Its labels and number styles differ from record to record. */
final class RecordText {
    private static final int COLUMNS = 24;
    private static final List<Field<PortInfo>> XDR_FIELDS = List.of(
            PortInfo.LINK_SPEED_EXT_ACTIVE_2, PortInfo.LINK_SPEED_EXT_SUPPORTED_2, PortInfo.LINK_SPEED_EXT_ENABLED_2);

    private final NodeNameMap names;
    private final boolean showKeys;

    RecordText(NodeNameMap names, boolean showKeys) {
        this.names = names;
        this.showKeys = showKeys;
    }

    String name(NodeRecord node) {
        return Text.printable(
                names.name(node.nodeInfo().nodeGuid(), node.description().text()));
    }

    Dump<?> node(NodeRecord node) {
        return new Dump<>(node.nodeInfo(), "NodeRecord dump", COLUMNS)
                .value("lid", node.lid())
                .value("reserved", Numbers.hex(node.get(after(NodeRecord.LID, 16)), 1))
                .hex("base_version", NodeInfo.BASE_VERSION)
                .hex("class_version", NodeInfo.CLASS_VERSION)
                .field("node_type", NodeInfo.NODE_TYPE)
                .decimal("num_ports", NodeInfo.NUM_PORTS)
                .field("sys_guid", NodeInfo.SYSTEM_IMAGE_GUID)
                .field("node_guid", NodeInfo.NODE_GUID)
                .field("port_guid", NodeInfo.PORT_GUID)
                .hex("partition_cap", NodeInfo.PARTITION_CAP)
                .hex("device_id", NodeInfo.DEVICE_ID)
                .hex("revision", NodeInfo.REVISION)
                .decimal("port_num", NodeInfo.LOCAL_PORT_NUM)
                .hex("vendor_id", NodeInfo.VENDOR_ID)
                .value("NodeDescription", name(node));
    }

    Dump<?> port(PortInfoRecord port) {
        Dump<PortInfoRecord> dump = new Dump<>(port, "PortInfoRecord dump", COLUMNS)
                .raw("\tRID")
                .decimal("EndPortLid", PortInfoRecord.END_PORT_LID)
                .decimal("PortNum", PortInfoRecord.PORT_NUM)
                .lowerHex("Options", PortInfoRecord.OPTIONS)
                .raw("\tPortInfo dump:");
        PortInfo info = port.portInfo();
        for (Field<PortInfo> field : PortInfo.TYPE.fields()) {
            // saquery has no lines for the XDR speeds, which are zero on all older ports.
            if (info.get(field) != 0 || !XDR_FIELDS.contains(field)) {
                dump.line(info.dump(List.of(field), showKeys).replaceFirst("\n$", ""));
            }
        }
        return dump;
    }

    static Dump<?> portBriefly(PortInfoRecord port) {
        return new Dump<>(port.portInfo(), "PortInfoRecord dump", COLUMNS)
                .value("EndPortLid", port.endPortLid())
                .value("PortNum", port.portNum())
                .decimal("base_lid", PortInfo.LID)
                .decimal("master_sm_base_lid", PortInfo.MASTER_SM_LID)
                .hex("capability_mask", PortInfo.CAPABILITY_MASK);
    }

    static Dump<?> path(PathRecord path) {
        return new Dump<>(path, "PathRecord dump", COLUMNS)
                .field("service_id", PathRecord.SERVICE_ID)
                .field("dgid", PathRecord.DGID)
                .field("sgid", PathRecord.SGID)
                .decimal("dlid", PathRecord.DLID)
                .decimal("slid", PathRecord.SLID)
                .hex("hop_flow_raw", span(PathRecord.RAW_TRAFFIC, PathRecord.HOP_LIMIT))
                .hex("tclass", PathRecord.TRAFFIC_CLASS)
                .hex("num_path_revers", span(PathRecord.REVERSIBLE, PathRecord.NUMB_PATH))
                .hex("pkey", PathRecord.P_KEY)
                .hex("qos_class", PathRecord.QOS_CLASS)
                .hex("sl", PathRecord.SERVICE_LEVEL)
                .hex("mtu", span(PathRecord.MTU_SELECTOR, PathRecord.MTU))
                .hex("rate", span(PathRecord.RATE_SELECTOR, PathRecord.RATE))
                .hex("pkt_life", span(PathRecord.PACKET_LIFETIME_SELECTOR, PathRecord.PACKET_LIFETIME))
                .hex("preference", PathRecord.PREFERENCE)
                .hex("resv2", after(PathRecord.PREFERENCE, 48), 12);
    }

    static Dump<?> link(LinkRecord link) {
        Dump<LinkRecord> dump = new Dump<>(link, "LinkRecord dump", TableText.COLUMNS);
        LinkRecord.TYPE.fields().forEach(field -> dump.decimal(field.name(), field));
        return dump;
    }

    Dump<?> service(ServiceRecord service) {
        Dump<ServiceRecord> dump = new Dump<>(service, "ServiceRecord dump", COLUMNS)
                .field("ServiceID", ServiceRecord.SERVICE_ID)
                .field("ServiceGID", ServiceRecord.SERVICE_GID)
                .hex("ServiceP_Key", ServiceRecord.SERVICE_P_KEY)
                .hex("ServiceLease", ServiceRecord.SERVICE_LEASE)
                .value("ServiceKey", service.print(ServiceRecord.SERVICE_KEY, showKeys))
                .field("ServiceName", ServiceRecord.SERVICE_NAME);
        Stream.of(ServiceRecord.DATA_8, ServiceRecord.DATA_16, ServiceRecord.DATA_32)
                .flatMap(List::stream)
                .forEach(field -> dump.hex(field.name(), field));
        ServiceRecord.DATA_64.forEach(field -> dump.field(field.name(), field));
        return dump;
    }

    Dump<?> manager(SmInfoRecord manager) {
        return new Dump<>(manager.smInfo(), "SMInfoRecord dump", 22)
                .line("RID")
                .value("LID", manager.lid())
                .line("SMInfo dump:")
                .field("GUID", SmInfo.GUID)
                .value("SM_Key", manager.smInfo().print(SmInfo.SM_KEY, showKeys))
                .decimal("ActCount", SmInfo.ACT_COUNT)
                .decimal("Priority", SmInfo.PRIORITY)
                .decimal("SMState", SmInfo.STATE);
    }

    static Dump<?> switchInfo(SwitchInfoRecord record, boolean hasMulticastTop) {
        Dump<SwitchInfo> dump = new Dump<>(record.switchInfo(), "SwitchInfoRecord dump", 40)
                .line("RID")
                .value("LID", record.lid())
                .line("SwitchInfo dump:");
        List.of(
                        SwitchInfo.LINEAR_FDB_CAP,
                        SwitchInfo.RANDOM_FDB_CAP,
                        SwitchInfo.MULTICAST_FDB_CAP,
                        SwitchInfo.LINEAR_FDB_TOP)
                .forEach(field -> dump.hex(field.name(), field));
        List.of(
                        SwitchInfo.DEFAULT_PORT,
                        SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT,
                        SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT)
                .forEach(field -> dump.decimal(field.name(), field));
        dump.hex(
                        "LifeTimeValue/PortStateChange/OpSL2VL",
                        span(SwitchInfo.LIFE_TIME_VALUE, SwitchInfo.OPTIMIZED_SL_TO_VL_MAPPING))
                .hex("LIDsPerPort", SwitchInfo.LIDS_PER_PORT)
                .hex("PartitionEnforcementCap", SwitchInfo.PARTITION_ENFORCEMENT_CAP)
                .hex("flags", after(SwitchInfo.PARTITION_ENFORCEMENT_CAP, 8));
        return hasMulticastTop ? dump.hex("MulticastFDBTop", SwitchInfo.MULTICAST_FDB_TOP) : dump;
    }

    Dump<?> subscription(InformInfoRecord record) {
        InformInfo info = record.informInfo();
        Dump<InformInfo> dump = new Dump<>(info, "InformInfoRecord dump", COLUMNS)
                .line("RID")
                .value("SubscriberGID", record.subscriberGid())
                .value("SubscriberEnum", Numbers.hex(record.subscriberEnum(), 1))
                .line("InformInfo dump:")
                .field("gid", InformInfo.GID)
                .decimal("lid_range_begin", InformInfo.LID_RANGE_BEGIN)
                .decimal("lid_range_end", InformInfo.LID_RANGE_END)
                .hex("is_generic", InformInfo.IS_GENERIC)
                .hex("subscribe", InformInfo.SUBSCRIBE)
                .hex("trap_type", InformInfo.NOTICE_TYPE);
        dump = info.isGeneric()
                ? dump.decimal("trap_num", InformInfo.TRAP_NUMBER)
                : dump.hex("dev_id", InformInfo.TRAP_NUMBER);
        dump = showKeys ? dump.hex("qpn", InformInfo.QPN, 6) : dump.value("qpn", "<not displayed>");
        return dump.hex("resp_time_val", InformInfo.RESP_TIME_VALUE)
                .hex(info.isGeneric() ? "node_type" : "vendor_id", InformInfo.PRODUCER_TYPE, 6);
    }

    static Dump<?> classPortInfo(ClassPortInfo info) {
        return new Dump<>(info, "SA ClassPortInfo", 25)
                .decimal("Base version", ClassPortInfo.BASE_VERSION)
                .decimal("Class version", ClassPortInfo.CLASS_VERSION)
                .hex("Capability mask", ClassPortInfo.CAPABILITY_MASK, 4)
                .hex("Capability mask 2", ClassPortInfo.CAPABILITY_MASK_2, 8)
                .hex("Response time value", ClassPortInfo.RESP_TIME_VALUE, 2)
                .field("Redirect GID", ClassPortInfo.REDIRECT_GID)
                .hex("Redirect TC/SL/FL", span(ClassPortInfo.REDIRECT_TC, ClassPortInfo.REDIRECT_FL), 8)
                .decimal("Redirect LID", ClassPortInfo.REDIRECT_LID)
                .hex("Redirect PKey", ClassPortInfo.REDIRECT_P_KEY, 4)
                .hex("Redirect QP", ClassPortInfo.REDIRECT_QP, 8)
                .hex("Redirect QKey", ClassPortInfo.REDIRECT_Q_KEY, 8)
                .field("Trap GID", ClassPortInfo.TRAP_GID)
                .hex("Trap TC/SL/FL", span(ClassPortInfo.TRAP_TC, ClassPortInfo.TRAP_FL), 8)
                .decimal("Trap LID", ClassPortInfo.TRAP_LID)
                .hex("Trap PKey", ClassPortInfo.TRAP_P_KEY, 4)
                .hex("Trap HL/QP", span(ClassPortInfo.TRAP_HL, ClassPortInfo.TRAP_QP), 8)
                .hex("Trap QKey", ClassPortInfo.TRAP_Q_KEY, 8);
    }
}
