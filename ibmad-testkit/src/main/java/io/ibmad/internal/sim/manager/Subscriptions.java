package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.transport.MadAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Who has asked for which traps, and the Reports that tell them. */
public final class Subscriptions {
    private static final int ATTEMPTS = 4;
    private static final long RETRY_NANOS = 200_000_000;

    private final Network network;
    private final Set<Subscription> all = new LinkedHashSet<>();
    private long transaction;

    private record Subscription(Port subscriber, InformInfo wanted) {}

    Subscriptions(Network network) {
        this.network = network;
        transaction = network.newRequester();
    }

    public int count() {
        return all.size();
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void clear() {
        all.clear();
    }

    void drop(Port subscriber) {
        all.removeIf(subscription -> subscription.subscriber.equals(subscriber));
    }

    /** Subscribes or unsubscribes. Only a trusted port may ask for a security trap by its number. */
    void set(Port subscriber, InformInfo info, boolean trusted) throws Refusal {
        Subscription subscription = new Subscription(
                subscriber, info.toBuilder().set(InformInfo.SUBSCRIBE, 1).build());
        boolean security = info.isGeneric()
                && info.trapNumber() >= Trap.BAD_M_KEY.number()
                && info.trapNumber() <= Trap.BAD_P_KEY_AT_SWITCH.number();
        if ((security && !trusted) || (!info.isSubscribe() && !all.remove(subscription))) {
            throw new Refusal(SaStatus.INVALID_REQUEST.status());
        }
        if (info.isSubscribe()) {
            all.add(subscription);
        }
    }

    Stream<InformInfoRecord> records(boolean trusted) {
        return all.stream()
                .map(each -> InformInfoRecord.of(
                        each.subscriber.gid(),
                        0,
                        trusted
                                ? each.wanted
                                : each.wanted.toBuilder().set(InformInfo.QPN, 0).build()));
    }

    void report(Port master, Notice notice) {
        for (Subscription subscription : all) {
            if (subscription.wanted.covers(notice)) {
                byte[] mad = new byte[MadHeader.MAD_SIZE];
                Headers.write(mad, ManagementClass.ADMINISTRATION, Method.REPORT, Notice.TYPE.id(), 0);
                MadHeader.TRANSACTION_ID.set(mad, 0, ++transaction);
                notice.encode(mad, SaHeader.SIZE);
                send(master, subscription.subscriber, mad, ATTEMPTS);
            }
        }
    }

    private void send(Port master, Port subscriber, byte[] mad, int attempts) {
        Timeline time = network.scheduler.timeline();
        Timeline.Event retry = time.after(RETRY_NANOS, () -> {
            if (attempts > 1) {
                send(master, subscriber, mad, attempts - 1);
            }
        });
        MadAddress to = MadAddress.generalServices(new Lid(subscriber.lid()), 0, MadAddress.DEFAULT_P_KEY);
        network.send(master, mad.clone(), to, _ -> time.cancel(retry));
    }
}
