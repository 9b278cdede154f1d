package io.ibmad.sa.record;

import static io.ibmad.attribute.Format.Plain.GID;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.link.Mtu;
import io.ibmad.sa.PacketLifetime;
import io.ibmad.sa.Rate;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.Selector;

/**
 * A port's membership of a multicast group. Without the SM_Key, a query gets one record for each group, with the port
 * and the join state blanked.
 *
 * <p>Source: IBA 15.2.5.17.
 */
public final class McMemberRecord extends SaRecord<McMemberRecord> {
    /** Sends and receives, and keeps the group alive. */
    public static final int FULL_MEMBER = 1;

    /** Sends and receives, but does not keep the group alive. */
    public static final int NON_MEMBER = 2;

    /** Only sends, and does not keep the group alive. */
    public static final int SEND_ONLY_NON_MEMBER = 4;

    /** Only sends, and keeps the group alive. */
    public static final int SEND_ONLY_FULL_MEMBER = 8;

    private static final Layout<McMemberRecord> LAYOUT = new Layout<>();

    public static final Field<McMemberRecord> MGID = LAYOUT.field("MGID", 0, 128, GID);
    public static final Field<McMemberRecord> PORT_GID = LAYOUT.field("PortGID", 128, 128, GID);
    public static final Field<McMemberRecord> Q_KEY = LAYOUT.hex("Q_Key", 256, 32);
    public static final Field<McMemberRecord> MLID = LAYOUT.hex("MLID", 288, 16);
    public static final Field<McMemberRecord> MTU_SELECTOR =
            LAYOUT.typed("MTUSelector", 304, 2, Selector.class, Selector::of);
    public static final Field<McMemberRecord> MTU = LAYOUT.typed("MTU", 306, 6, Mtu.class, Mtu::of);
    public static final Field<McMemberRecord> TRAFFIC_CLASS = LAYOUT.hex("TClass", 312, 8);
    public static final Field<McMemberRecord> P_KEY = LAYOUT.hex("P_Key", 320, 16);
    public static final Field<McMemberRecord> RATE_SELECTOR =
            LAYOUT.typed("RateSelector", 336, 2, Selector.class, Selector::of);
    public static final Field<McMemberRecord> RATE = LAYOUT.typed("Rate", 338, 6, Rate.class, Rate::of);
    public static final Field<McMemberRecord> PACKET_LIFETIME_SELECTOR =
            LAYOUT.typed("PacketLifeTimeSelector", 344, 2, Selector.class, Selector::of);
    public static final Field<McMemberRecord> PACKET_LIFETIME =
            LAYOUT.typed("PacketLifeTime", 346, 6, PacketLifetime.class, PacketLifetime::of);
    public static final Field<McMemberRecord> SERVICE_LEVEL = LAYOUT.decimal("SL", 352, 4);
    public static final Field<McMemberRecord> FLOW_LABEL = LAYOUT.hex("FlowLabel", 356, 20);
    public static final Field<McMemberRecord> HOP_LIMIT = LAYOUT.decimal("HopLimit", 376, 8);
    public static final Field<McMemberRecord> SCOPE = LAYOUT.hex("Scope", 384, 4);
    public static final Field<McMemberRecord> JOIN_STATE = LAYOUT.hex("JoinState", 388, 4);
    public static final Field<McMemberRecord> PROXY_JOIN = LAYOUT.decimal("ProxyJoin", 392, 1);

    public static final AttributeType<McMemberRecord> TYPE =
            LAYOUT.type("MCMemberRecord", 0x0038, 52, McMemberRecord::new);

    private McMemberRecord(byte[] bytes) {
        super(bytes);
    }

    /** Describes a port's full membership of a group, to join or leave with. */
    public static SaQuery<McMemberRecord> membership(Gid group, Gid port) {
        return SaQuery.of(TYPE).where(MGID, group).where(PORT_GID, port).where(JOIN_STATE, FULL_MEMBER);
    }

    @Override
    public AttributeType<McMemberRecord> type() {
        return TYPE;
    }

    /** The group. */
    public Gid mgid() {
        return getGid(MGID);
    }

    /** The member. */
    public Gid portGid() {
        return getGid(PORT_GID);
    }

    /** The Q_Key of the group's packets. */
    public long qKey() {
        return get(Q_KEY);
    }

    /** The group's multicast LID. */
    public Lid mlid() {
        return new Lid(getInt(MLID));
    }

    /** How a query compares the MTU; {@link Selector#EXACTLY} in a reply. */
    public Selector mtuSelector() {
        return Selector.of(getInt(MTU_SELECTOR));
    }

    /** The largest payload of a packet. */
    public Mtu mtu() {
        return Mtu.of(getInt(MTU));
    }

    /** The traffic class of the global route header. */
    public int trafficClass() {
        return getInt(TRAFFIC_CLASS);
    }

    /** The partition. */
    public PKey pKey() {
        return new PKey(getInt(P_KEY));
    }

    /** How a query compares the rate; {@link Selector#EXACTLY} in a reply. */
    public Selector rateSelector() {
        return Selector.of(getInt(RATE_SELECTOR));
    }

    /** The fastest that a port may send. */
    public Rate rate() {
        return Rate.of(getInt(RATE));
    }

    /** How a query compares the lifetime; {@link Selector#EXACTLY} in a reply. */
    public Selector packetLifetimeSelector() {
        return Selector.of(getInt(PACKET_LIFETIME_SELECTOR));
    }

    /** The longest that a packet can take to arrive. */
    public PacketLifetime packetLifetime() {
        return PacketLifetime.of(getInt(PACKET_LIFETIME));
    }

    /** The service level to send on. */
    public int serviceLevel() {
        return getInt(SERVICE_LEVEL);
    }

    /** The flow label of the global route header. */
    public int flowLabel() {
        return getInt(FLOW_LABEL);
    }

    /** How many routers a packet may cross. */
    public int hopLimit() {
        return getInt(HOP_LIMIT);
    }

    /** The scope of the MGID; 2 is the subnet. */
    public int scope() {
        return getInt(SCOPE);
    }

    /** The kinds of membership: a sum of {@link #FULL_MEMBER} and the constants after it. */
    public int joinState() {
        return getInt(JOIN_STATE);
    }

    /** Whether another, trusted port joined on the member's behalf. */
    public boolean isProxyJoin() {
        return getFlag(PROXY_JOIN);
    }
}
