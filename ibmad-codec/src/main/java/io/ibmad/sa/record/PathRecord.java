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
import java.util.BitSet;

/**
 * How one end port reaches another. Give a query at least a source: one with no ends asks for every pair.
 *
 * <p>Source: IBA 15.2.5.16.
 */
public final class PathRecord extends SaRecord<PathRecord> {
    private static final Layout<PathRecord> LAYOUT = new Layout<>();

    public static final Field<PathRecord> SERVICE_ID = LAYOUT.hex("ServiceID", 0, 64);
    public static final Field<PathRecord> DGID = LAYOUT.field("DGID", 64, 128, GID);
    public static final Field<PathRecord> SGID = LAYOUT.field("SGID", 192, 128, GID);
    public static final Field<PathRecord> DLID = LAYOUT.decimal("DLID", 320, 16);
    public static final Field<PathRecord> SLID = LAYOUT.decimal("SLID", 336, 16);
    public static final Field<PathRecord> RAW_TRAFFIC = LAYOUT.decimal("RawTraffic", 352, 1);
    public static final Field<PathRecord> FLOW_LABEL = LAYOUT.hex("FlowLabel", 356, 20);
    public static final Field<PathRecord> HOP_LIMIT = LAYOUT.decimal("HopLimit", 376, 8);
    public static final Field<PathRecord> TRAFFIC_CLASS = LAYOUT.hex("TClass", 384, 8);
    public static final Field<PathRecord> REVERSIBLE = LAYOUT.decimal("Reversible", 392, 1);
    public static final Field<PathRecord> NUMB_PATH = LAYOUT.decimal("NumbPath", 393, 7);
    public static final Field<PathRecord> P_KEY = LAYOUT.hex("P_Key", 400, 16);
    public static final Field<PathRecord> QOS_CLASS = LAYOUT.hex("QoSClass", 416, 12);
    public static final Field<PathRecord> SERVICE_LEVEL = LAYOUT.decimal("SL", 428, 4);
    public static final Field<PathRecord> MTU_SELECTOR =
            LAYOUT.typed("MTUSelector", 432, 2, Selector.class, Selector::of);
    public static final Field<PathRecord> MTU = LAYOUT.typed("MTU", 434, 6, Mtu.class, Mtu::of);
    public static final Field<PathRecord> RATE_SELECTOR =
            LAYOUT.typed("RateSelector", 440, 2, Selector.class, Selector::of);
    public static final Field<PathRecord> RATE = LAYOUT.typed("Rate", 442, 6, Rate.class, Rate::of);
    public static final Field<PathRecord> PACKET_LIFETIME_SELECTOR =
            LAYOUT.typed("PacketLifeTimeSelector", 448, 2, Selector.class, Selector::of);
    public static final Field<PathRecord> PACKET_LIFETIME =
            LAYOUT.typed("PacketLifeTime", 450, 6, PacketLifetime.class, PacketLifetime::of);
    public static final Field<PathRecord> PREFERENCE = LAYOUT.decimal("Preference", 456, 8);

    public static final AttributeType<PathRecord> TYPE = LAYOUT.type("PathRecord", 0x0035, 64, PathRecord::new);

    private PathRecord(byte[] bytes) {
        super(bytes);
    }

    /** Selects the paths between two ports. */
    public static SaQuery<PathRecord> between(Lid source, Lid destination) {
        return SaQuery.of(TYPE).where(SLID, source).where(DLID, destination).where(NUMB_PATH, NUMB_PATH.max());
    }

    /** Selects the paths between two ports. */
    public static SaQuery<PathRecord> between(Gid source, Gid destination) {
        return SaQuery.of(TYPE).where(SGID, source).where(DGID, destination).where(NUMB_PATH, NUMB_PATH.max());
    }

    @Override
    public AttributeType<PathRecord> type() {
        return TYPE;
    }

    /** The service that the path is for, which can select its quality of service. */
    public long serviceId() {
        return get(SERVICE_ID);
    }

    /** The destination. */
    public Gid dgid() {
        return getGid(DGID);
    }

    /** The source. */
    public Gid sgid() {
        return getGid(SGID);
    }

    /** The LID to send to: any of the destination's, not always its base LID. */
    public Lid dlid() {
        return new Lid(getInt(DLID));
    }

    /** The LID to send from. */
    public Lid slid() {
        return new Lid(getInt(SLID));
    }

    /** Whether the path is for raw packets. */
    public boolean isRawTraffic() {
        return getFlag(RAW_TRAFFIC);
    }

    /** The flow label of the global route header. */
    public int flowLabel() {
        return getInt(FLOW_LABEL);
    }

    /** How many routers a packet may cross; 0 or 1 within the subnet. */
    public int hopLimit() {
        return getInt(HOP_LIMIT);
    }

    /** The traffic class of the global route header. */
    public int trafficClass() {
        return getInt(TRAFFIC_CLASS);
    }

    /** Whether the same values also work from the destination to the source. */
    public boolean isReversible() {
        return getFlag(REVERSIBLE);
    }

    /** In a query, the most paths wanted for each pair of ports. */
    public int numbPath() {
        return getInt(NUMB_PATH);
    }

    /** The partition. */
    public PKey pKey() {
        return new PKey(getInt(P_KEY));
    }

    /** The quality-of-service class. */
    public int qosClass() {
        return getInt(QOS_CLASS);
    }

    /** The service level to send on. */
    public int serviceLevel() {
        return getInt(SERVICE_LEVEL);
    }

    /** How a query compares the MTU; {@link Selector#EXACTLY} in a reply. */
    public Selector mtuSelector() {
        return Selector.of(getInt(MTU_SELECTOR));
    }

    /** The largest payload of a packet. */
    public Mtu mtu() {
        return Mtu.of(getInt(MTU));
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

    /** The rank among the paths between the same ports; 0 is best. */
    public int preference() {
        return getInt(PREFERENCE);
    }

    /** ServiceID has two bits in the component mask, because it replaced two reserved fields. */
    @Override
    protected void adjustComponents(BitSet starts) {
        starts.set(SERVICE_ID.width() / 2);
    }
}
