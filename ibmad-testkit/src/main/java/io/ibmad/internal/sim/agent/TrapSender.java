package io.ibmad.internal.sim.agent;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.notice.Notice;
import io.ibmad.transport.MadAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * Sends each notice as a Trap to the LID of its port's subnet manager, and repeats it until a TrapRepress comes. A real
 * agent never gives up. This one does after 1.5 seconds, so that a fabric without a manager comes to rest.
 */
public final class TrapSender {
    private static final long FIRST_PAUSE_NANOS = 100_000_000;
    private static final int REPEATS = 4;

    private final Network network;
    private final Timeline time;

    /** Only the newest trap of each kind is repeated. */
    private final Map<Kind, Timeline.Event> repeats = new HashMap<>();

    private int transaction;

    private record Kind(Port issuer, long trapNumber) {}

    public TrapSender(Network network, Timeline time) {
        this.network = network;
        this.time = time;
    }

    public void raise(Port issuer, Notice notice) {
        if (issuer.smLid() == 0) {
            return;
        }
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, ManagementClass.SUBNET, Method.TRAP, Notice.TYPE.id(), 0);
        // The upper half stays 0, which no requester has.
        MadHeader.TRANSACTION_ID.set(mad, 0, Integer.toUnsignedLong(++transaction));
        SmpHeader.M_KEY.set(mad, 0, issuer.mKey.key());
        // An SMP has no room for the issuer's GID at the end of a notice. The manager fills that in.
        System.arraycopy(notice.encode(), 0, mad, ManagementClass.SUBNET.dataOffset(), SmpHeader.DATA_SIZE);
        Kind kind = new Kind(issuer, notice.get(Notice.TRAP_NUMBER));
        stopRepeating(kind);
        send(kind, mad, 0);
    }

    private void send(Kind kind, byte[] mad, int repeat) {
        if (repeat < REPEATS) {
            repeats.put(kind, time.after(FIRST_PAUSE_NANOS << repeat, () -> send(kind, mad, repeat + 1)));
        } else {
            repeats.remove(kind);
        }
        MadAddress manager = new MadAddress(new Lid(kind.issuer.smLid()), 0, 0, 0, MadAddress.DEFAULT_P_KEY, null);
        network.sendTrap(kind.issuer, mad.clone(), manager, _ -> stopRepeating(kind));
    }

    private void stopRepeating(Kind kind) {
        Timeline.Event next = repeats.remove(kind);
        if (next != null) {
            time.cancel(next);
        }
    }
}
