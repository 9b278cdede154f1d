package io.ibmad.cli.sa;

import static io.ibmad.cli.sa.Dump.span;
import static io.ibmad.sa.record.McMemberRecord.FLOW_LABEL;
import static io.ibmad.sa.record.McMemberRecord.HOP_LIMIT;
import static io.ibmad.sa.record.McMemberRecord.JOIN_STATE;
import static io.ibmad.sa.record.McMemberRecord.MGID;
import static io.ibmad.sa.record.McMemberRecord.MLID;
import static io.ibmad.sa.record.McMemberRecord.MTU;
import static io.ibmad.sa.record.McMemberRecord.MTU_SELECTOR;
import static io.ibmad.sa.record.McMemberRecord.PACKET_LIFETIME;
import static io.ibmad.sa.record.McMemberRecord.PACKET_LIFETIME_SELECTOR;
import static io.ibmad.sa.record.McMemberRecord.PORT_GID;
import static io.ibmad.sa.record.McMemberRecord.PROXY_JOIN;
import static io.ibmad.sa.record.McMemberRecord.P_KEY;
import static io.ibmad.sa.record.McMemberRecord.Q_KEY;
import static io.ibmad.sa.record.McMemberRecord.RATE;
import static io.ibmad.sa.record.McMemberRecord.RATE_SELECTOR;
import static io.ibmad.sa.record.McMemberRecord.SCOPE;
import static io.ibmad.sa.record.McMemberRecord.SERVICE_LEVEL;
import static io.ibmad.sa.record.McMemberRecord.TRAFFIC_CLASS;

import io.ibmad.sa.record.McMemberRecord;

/** The ways in which saquery prints an MCMemberRecord. */
final class MulticastText {
    private static final int COLUMNS = 24;

    private MulticastText() {}

    static Dump<?> whole(McMemberRecord record) {
        return new Dump<>(record, "MCMember Record dump", COLUMNS)
                .field("MGID", MGID)
                .field("PortGid", PORT_GID)
                .lowerHex("qkey", Q_KEY)
                .lowerHex("mlid", MLID)
                .lowerHex("mtu", span(MTU_SELECTOR, MTU))
                .lowerHex("TClass", TRAFFIC_CLASS)
                .lowerHex("pkey", P_KEY)
                .lowerHex("rate", span(RATE_SELECTOR, RATE))
                .lowerHex("pkt_life", span(PACKET_LIFETIME_SELECTOR, PACKET_LIFETIME))
                .lowerHex("SL", SERVICE_LEVEL)
                .lowerHex("FlowLabel", FLOW_LABEL)
                .lowerHex("HopLimit", HOP_LIMIT)
                .lowerHex("Scope", SCOPE)
                .lowerHex("JoinState", JOIN_STATE)
                .lowerHex("ProxyJoin", PROXY_JOIN);
    }

    static Dump<?> group(McMemberRecord record) {
        return new Dump<>(record, "MCMemberRecord group dump", COLUMNS)
                .field("MGID", MGID)
                .hex("Mlid", MLID)
                .hex("Mtu", span(MTU_SELECTOR, MTU))
                .hex("pkey", P_KEY)
                .hex("Rate", span(RATE_SELECTOR, RATE))
                .hex("SL", SERVICE_LEVEL);
    }

    static String portGid(McMemberRecord record, String name) {
        return "\t\tPortGid................." + record.portGid() + " (" + name + ")\n";
    }

    static Dump<?> member(McMemberRecord record, String name) {
        return new Dump<>(record, "MCMemberRecord member dump", COLUMNS)
                .field("MGID", MGID)
                .hex("Mlid", MLID)
                .field("PortGid", PORT_GID)
                .hex("ScopeState", span(SCOPE, JOIN_STATE))
                .hex("ProxyJoin", PROXY_JOIN)
                .value("NodeDescription", name);
    }
}
