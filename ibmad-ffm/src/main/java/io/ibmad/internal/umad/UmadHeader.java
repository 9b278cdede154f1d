package io.ibmad.internal.umad;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.mad.ManagementClass;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadAddress.GlobalRoute;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Linux's {@code ib_user_mad_hdr}, which precedes every MAD. It mixes the host's byte order with the network's. */
final class UmadHeader {
    static final int SIZE = 64;

    private static final int AGENT = 0;
    private static final int STATUS = 4;
    private static final int TIMEOUT = 8;
    private static final int LENGTH = 16;
    private static final int QUEUE_PAIR = 20; // The Q_Key follows it.
    private static final int LID = 28;
    private static final int SERVICE_LEVEL = 30;
    private static final int PATH_BITS = 31;
    private static final int HAS_GRH = 32;
    private static final int GID_INDEX = 33;
    private static final int HOP_LIMIT = 34;
    private static final int TRAFFIC_CLASS = 35;
    private static final int GID = 36;
    private static final int FLOW_LABEL = 52;
    private static final int P_KEY_INDEX = 56;

    private final ByteBuffer host;
    private final ByteBuffer network;

    /** Views the start of a buffer that has the host's byte order. */
    UmadHeader(ByteBuffer bytes) {
        host = bytes;
        network = bytes.duplicate().order(ByteOrder.BIG_ENDIAN);
    }

    /** Addresses a MAD. The kernel is asked for no retries, since the engine makes its own. */
    void write(int agent, int timeoutMillis, MadAddress to, @Nullable GlobalRoute route, int pKeyIndex) {
        // Status, retries and length are still zero, because a buffer for sending is never used for receiving.
        host.putInt(AGENT, agent).putInt(TIMEOUT, timeoutMillis).putShort(P_KEY_INDEX, (short) pKeyIndex);
        long queuePairAndKey =
                (long) to.queuePair() << 32 | (to.queuePair() == 0 ? 0 : ManagementClass.GENERAL_SERVICES_Q_KEY);
        long pathAndNoGrh = (long) to.lid().value() << 48 | (long) to.serviceLevel() << 40 | (long) to.pathBits() << 32;
        network.putLong(QUEUE_PAIR, queuePairAndKey).putLong(LID, pathAndNoGrh);
        if (route != null) {
            network.put(HAS_GRH, (byte) 1)
                    .put(GID_INDEX, (byte) route.gidIndex())
                    .put(HOP_LIMIT, (byte) route.hopLimit())
                    .put(TRAFFIC_CLASS, (byte) route.trafficClass())
                    .putLong(GID, route.gid().prefix())
                    .putLong(GID + Long.BYTES, route.gid().interfaceId())
                    .putInt(FLOW_LABEL, route.flowLabel());
        }
    }

    /** Whether the kernel is returning one of our own requests because nobody answered it. */
    boolean isTimeout() {
        return host.getInt(STATUS) != 0;
    }

    /** After a read that found the buffer too small: the size that it needs, this header included. */
    long neededLength() {
        return Integer.toUnsignedLong(host.getInt(LENGTH));
    }

    int pKeyIndex() {
        return Short.toUnsignedInt(host.getShort(P_KEY_INDEX));
    }

    /** The sender of a received MAD. */
    MadAddress source(int pKey) {
        return new MadAddress(
                new Lid(Short.toUnsignedInt(network.getShort(LID))),
                network.getInt(QUEUE_PAIR) & 0xffffff,
                network.get(SERVICE_LEVEL) & 0xf,
                network.get(PATH_BITS) & 0x7f,
                pKey,
                network.get(HAS_GRH) == 0 ? null : globalRoute());
    }

    private GlobalRoute globalRoute() {
        return new GlobalRoute(
                new Gid(network.getLong(GID), network.getLong(GID + Long.BYTES)),
                Byte.toUnsignedInt(network.get(GID_INDEX)),
                Byte.toUnsignedInt(network.get(HOP_LIMIT)),
                Byte.toUnsignedInt(network.get(TRAFFIC_CLASS)),
                network.getInt(FLOW_LABEL) & 0xfffff);
    }
}
